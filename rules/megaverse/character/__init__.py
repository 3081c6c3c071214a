"""What follows from a sheet: its figures, body, checks and levels."""

"""A whole server in one file, and the care taken of its data across releases."""

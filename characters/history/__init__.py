"""Who changed what on a sheet, and when."""

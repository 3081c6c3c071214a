"""What is stored: the sheet, the library, and the entries that they share."""

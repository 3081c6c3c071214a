"""A roster as a table, with a character a row."""

"""Pages that the table writes and reads, each with a secret part for the GM."""

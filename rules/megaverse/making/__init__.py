"""Making a character: by the builder, from paper, at random or in one line."""

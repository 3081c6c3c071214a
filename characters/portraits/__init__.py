"""A picture of a character, for those who may read its sheet."""

"""Stat blocks as forums, wikis and PDFs have them."""

from rules.megaverse.imports.statblock.reader import read
from rules.megaverse.imports.statblock.writer import write

__all__ = ["read", "write"]

"""Megaverse: the class-and-level system of the Palladium games."""

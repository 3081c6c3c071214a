"""Universom sheets with known figures, and rulebooks with other ones."""

from rules.universom.rulebook import Universom

STARTER = Universom.starter()
ATTRIBUTES = {"strength": 12, "constitution": 11, "reflexes": 13, "dexterity": 12, "senses": 14}
ATTRIBUTES |= {"intelligence": 10, "memory": 11, "logic": 9, "aura": 8, "beauty": 31}
SWORD = {"name": "Sword", "factor": 7, "skill": "Blades", "reach": "melee"}
PISTOL = {"name": "Pistol", "factor": 8, "skill": "Firearms", "reach": "gun", "ammo": 2}


def rulebook(**figures):
    return Universom(Universom.library_model.read(STARTER | figures).dump(), "classic", {})


BOOK = rulebook()


def crew(**more):
    """Mechanics 52, Blades 55, Brawling 37 (closed) and Firearms 44, with a physique of 23."""
    training = {"Mechanics": 15, "Blades": 15, "Firearms": 5}
    return {"attributes": ATTRIBUTES, "training": training, "earned": {"Blades": 3}, "weapons": [SWORD, PISTOL]} | more

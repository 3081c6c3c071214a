"""A nameless foe made in one line. Whatever the line leaves out is average."""

from typing import Any

from rules import thug
from rules.errors import Refusal
from rules.text import msg
from rules.universom import words
from rules.universom.library import Library

AVERAGE = 11
LABELS = {"factor": "factor", "facteur": "factor", "fa": "factor", "skill": "skill", "competence": "skill"}
LABELS |= words.IN_FRENCH | {key: key for key in words.ATTRIBUTES}
TERMS = thug.Terms(
    ("weapons", "protections", "species"), LABELS, (msg("Factor"), msg("Skill"), *words.ATTRIBUTES.values())
)


def sheet(line: str, library: Library) -> dict[str, Any]:
    """`skill` is the chance of every combat skill."""
    found = thug.read(line, library, **vars(TERMS))
    if found.attacks:
        raise Refusal(msg("A weapon of this game has a factor, not dice. Write it like “factor 6”."), "thug")
    attributes = {key: found.figures.get(key, AVERAGE) for key in words.ATTRIBUTES}
    weapons = [weapon.model_dump(exclude={"id"}) for weapon in found.entries["weapons"]]
    if "factor" in found.figures:
        weapons.append({"name": "Weapon", "factor": found.figures["factor"]})
    species = next(iter(found.entries["species"]), None)
    modifiers = species.modifiers if species else {}
    return {
        "attributes": attributes,
        "species": species and species.id,
        "earned": {
            skill.id: found.figures["skill"] - sum(attributes[key] + modifiers.get(key, 0) for key in skill.formula)
            for skill in library.skills
            if skill.combat and "skill" in found.figures
        },
        "weapons": weapons,
        "worn": [entry.id for entry in found.entries["protections"]],
    }

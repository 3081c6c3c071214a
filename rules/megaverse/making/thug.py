"""A nameless foe made in one line. Whatever the line leaves out is average."""

from typing import Any

from rules import thug
from rules.megaverse import words
from rules.megaverse.models.library import Library
from rules.text import msg

LABELS = {"hp": "max_hp", "pv": "max_hp", "sdc": "max_sdc", "mdc": "max_mdc", "ar": "natural_rating"} | {
    "level": "level",
    "niveau": "level",
    **{key: key for key in words.ATTRIBUTES},
}
TERMS = thug.Terms(
    ("weapons", "armour", "styles"),
    LABELS,
    (words.HP, words.SDC, words.MDC, msg("A.R."), msg("Level"), *words.ATTRIBUTES.values()),
)
MEGA = ("md", "m.d.")


def sheet(line: str, library: Library) -> dict[str, Any]:
    found = thug.read(line, library, **vars(TERMS))
    weapons = [weapon.model_dump(exclude={"id"}) for weapon in found.entries["weapons"]]
    for name, damage in found.attacks:
        plain = " ".join(word for word in name.split() if word.lower() not in MEGA)
        weapons.append({"name": plain or "Weapon", "damage": damage, "mega": plain != name})
    return {
        "attributes": {key: found.figures.pop(key, 10) for key in words.ATTRIBUTES},
        **({} if "max_mdc" in found.figures else {"max_hp": 14, "max_sdc": 6}),
        **found.figures,
        "hand_to_hand": next(({"style": style.id} for style in found.entries["styles"]), None),
        "weapons": weapons,
        "armour": [suit.model_dump(exclude={"id"}) for suit in found.entries["armour"]],
    }

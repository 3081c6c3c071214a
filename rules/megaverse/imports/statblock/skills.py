"""Finds the library's skill under the names that books and players give it."""

import re
from typing import Any

from rules.megaverse.models.library import Library
from rules.megaverse.models.skills import USUAL_CATEGORIES
from rules.text import fold

CATEGORY = re.compile(rf"(?:{'|'.join(USUAL_CATEGORIES)}|piloting): ", re.IGNORECASE)
OTHER_NAMES = {
    "swim": "swimming",
    "climb": "climbing",
    "cooking": "cook",
    "singing": "sing",
    "dancing": "dance",
    "track": "tracking",
    "math": "mathematics",
    "basic math": "mathematics",
    "math: basic": "mathematics",
    "advanced math": "mathematics: advanced",
    "math: advanced": "mathematics: advanced",
    "underwater demolitions": "demolitions: underwater",
    "motor boat": "boat: motor & hydrofoil",
    "motorcycles": "motorcycles & snowmobiles",
    "sail boat": "boat: sail",
    "sailing": "boat: sail",
    "track & trap animals": "track animals",
    "lore: faerie folk": "lore: faeries & creatures of magic",
    "track humanoids": "tracking",
    "detect concealment & traps": "detect concealment",
    "languages: native tongue": "language: native tongue",
    "motorboats": "boat: motor & hydrofoil",
    "climb/scale walls": "climbing",
    "scale walls": "climbing",
    "motor boats": "boat: motor & hydrofoil",
    "s.c.u.b.a": "scuba",
    "gambling": "gambling: standard",
    "veterinary": "veterinary science",
    "writing": "creative writing",
    "surveillance systems": "surveillance",
    "motorcycle": "motorcycles & snowmobiles",
    "sail boats": "boat: sail",
    "read sensory equipment": "sensory equipment",
}


def entry_for(name: str, library: Library) -> Any:
    """Its category may stand before it, as in "Pilot: Truck"."""
    if entry := library.find("skills", name):
        return entry
    found = CATEGORY.match(fold(name)) if ":" in name else None
    return library.find("skills", fold(name)[found.end() :]) if found else None


def like(name: str, library: Library) -> Any:
    """The one whose figures it follows, under a name of its own: "Swim", "Pilot Truck", "Language: Elven"."""
    bare = re.sub("^pilot(?:ing)?:? ", "", fold(name))
    spellings = (OTHER_NAMES.get(bare, bare), bare.replace(" and ", " & "), bare.replace(" ", ": ", 1), f"{bare}s")
    wider = re.split(r": | \(", bare)[0]
    return next(filter(None, (library.find("skills", spelling) for spelling in (*spellings, wider))), None)

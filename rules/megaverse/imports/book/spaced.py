"""The cells of a table that has lost its lines, as one does in a PDF. Its headings say what each cell looks like."""

import re
from functools import lru_cache

from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.terms import COLUMNS, LONGEST_NAME, key_of
from rules.megaverse.imports.statblock import values

NOTHING = r"-|n/a|none|unlimited|melee|touch|self"
A_COUNT = r"[0-9][0-9,]*(?: [0-9]{3})??"
CELLS = {
    "damage": rf"{values.DAMAGE}(?: ?[MS]\.?D\.?C?\.?)?",
    "range": rf"{A_COUNT}(?: ?(?:feet|ft|miles?|yards|k?m|')(?![a-z]){measures.SAID_TWICE})?",
    "payload": rf"{A_COUNT}(?: [a-z]{{3,10}})?",
    "points": rf"{A_COUNT}(?: each)?",
    "rating": A_COUNT,
    "quantity": A_COUNT,
    "cost": rf"\$?{A_COUNT}(?: [a-z]{{2,7}}\.?)?",
    "aside": r"\$?[0-9][0-9,.]*(?: ?[a-z]{2,7}\.?(?: \([^()]*\))?)?",
    "rate": r"\S+(?: [a-z]+)?",
}
FIRST = ("weapon", "armour", "location", "name")
LONGEST_HEADING, MOST_COLUMNS = 3, 8


def headings(text: str) -> list[str]:
    """Nothing, unless the whole line is such. A heading is as many words as are known together."""
    first, _space, rest = text.partition(" ")
    if ":" in text or not rest or (COLUMNS.get(key_of(first)) not in FIRST and first != "Type"):
        return []
    words, found = text.split(), list[str]()
    while words and len(found) < MOST_COLUMNS:
        sizes = (size for size in range(LONGEST_HEADING, 0, -1) if key_of(" ".join(words[:size])) in COLUMNS)
        if not (size := next(sizes, 0)):
            return []
        found.append(" ".join(words[:size]))
        del words[:size]
    return found if not words and all(COLUMNS[key_of(heading)] in CELLS for heading in found[1:]) else []


def cells(text: str, keys: list[str]) -> list[str]:
    """Nothing, unless the line is a row under the headings with these `keys`."""
    fits = len(text) < 2 * LONGEST_NAME and CELLS.keys() >= set(keys[1:])
    return list(row.groups()) if fits and (row := _row(*keys[1:]).fullmatch(text)) else []


@lru_cache(maxsize=16)
def _row(*keys: str) -> re.Pattern[str]:
    return re.compile("(.+?)" + "".join(f" ({CELLS[key]}|{NOTHING})" for key in keys), re.IGNORECASE)

"""The dice whose unit in the paste is not the one that was read. It looks across the ends of lines and of cells."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from rules.megaverse.imports.statblock import values
from rules.pasted import Line
from rules.text import Message, msg

WITH_A_UNIT = re.compile(
    rf"(?=[0-9dlim])(?P<before>m[eé]ga[ -]d[a-zéâ]+\W{{1,4}})?(?P<dice>{values.DAMAGE})"
    r"(?:[ |(]{0,3}(?:points (?:of |de ))?(?P<after>m\.?d\b|m\.?d\.?c\b|m[eé]ga|s\.?d\.?c\b)(?!\.?:)"
    r"|(?P<unknown> (?-i:(?:[A-Z]\.?){0,2}M\.?(?:[A-Z]\.?){0,2})(?<![ (]M)(?![\w:-])))?",
    re.IGNORECASE,
)
"""Initials that are not known, and have an M among them, may be a translation's for mega-damage."""


def doubts(lines: list[Line], read: Iterable[dict[str, Any]]) -> list[Message]:
    """The same dice may be several weapons', so each is doubted only if the paste has too few of them in its unit."""
    if not (read := [each for each in read if each.get("damage")]):
        return []
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))
    places: dict[tuple[str, bool | None], list[int]] = {}
    for found in WITH_A_UNIT.finditer(" ".join(line.text for line in lines)):
        unit = found["after"] or found["before"] or (found["unknown"] and "m")
        key = values.formula(found["dice"]), unit[0] in "mM" if unit else None
        places.setdefault(key, []).append(lines[bisect_right(starts, found.start("dice")) - 1].number)
    warnings = []
    for each in read:
        dice, is_mega = each["damage"], bool(each.get("mega"))
        if fitting := places.get((dice, is_mega)) or places.get((dice, None)):
            fitting.pop(0)
        elif other := places.get((dice, not is_mega)):
            warnings.append(_other_unit(other[0], each["name"], is_mega=is_mega))
    return warnings


def _other_unit(line: int, name: str, *, is_mega: bool) -> Message:
    unit = msg("M.D.") if is_mega else msg("S.D.C.")
    return msg("Line {line}: {name} was read as doing {unit} damage. Check that.", line=str(line), name=name, unit=unit)

"""The figures that the entry of a weapon holds, and the library's weapon lacks."""

import re
from typing import Any

from rules.megaverse.imports.book import measures, weapons
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.terms import has_an_unknown_label
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import MOST_QUOTED, Remarks, left_to_the_gm
from rules.text import Message, about

BEYOND_A_WEAPON = re.compile(
    r"(?<![\w)])[+-][0-9]+%? (?:to|on) \w+|counts as (?!one|1)\w+ (?:melee )?(?:attacks|actions)"
)


def doubts(entry: Entry, weapon: dict[str, Any], labels: Labels) -> list[Message]:
    remarks, line = Remarks(), entry.lines[0].number
    if doubt := weapons.doubt(entry, weapon):
        remarks.warn(doubt)
    if not (weapon.get("range_m") and weapon.get("ammo")):
        for each in (each for each in entry.lines[1:] if each not in entry.told):
            if fact_of(each.text)[0] in ("range", "payload") or has_an_unknown_label(each.text, labels):
                remarks.may_hold_a_figure(each.number, each.text)
    left = [found for each in entry.lines for found in BEYOND_A_WEAPON.findall(each.text)]
    reach = entry.facts.get("range", "")
    if not weapon.get("range_m") and (measures.length(reach) or 0) > measures.TOUCH_M:
        left.append(reach.rstrip("."))
    beyond = [left_to_the_gm(line, entry.name, left[:MOST_QUOTED])] if left else []
    return [*(about(entry.name, warning) for warning in remarks.warnings), *beyond]

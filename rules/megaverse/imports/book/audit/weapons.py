"""The figures that the entry of a weapon holds, and the library's weapon lacks."""

import re
from typing import Any

from rules.megaverse.imports.book import grammar, measures, weapons
from rules.megaverse.imports.book.audit import facts, figures
from rules.megaverse.imports.book.audit.bearing import OF_A_WEAPON
from rules.megaverse.imports.book.audit.figures import Figure, Kind
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.statblock import items
from rules.pasted import MOST_QUOTED, Remarks, left_to_the_gm
from rules.text import Message, about

BEYOND_A_WEAPON = re.compile(
    r"(?<![\w)])[+-][0-9]+%? (?:to|on) \w+|counts as (?!one|1)\w+ (?:melee )?(?:attacks|actions)"
)
A_RANGE = re.compile(r"(?:range|portée):? $", re.IGNORECASE)
A_RADIUS = re.compile(r"radius|rayon (?:d|:)", re.IGNORECASE)
ONE_OF_EACH = {"damage", "range", "payload"}


def doubts(entry: Entry, weapon: dict[str, Any]) -> list[Message]:
    """A fact that comes again may be the next entry's, whose name was missed."""
    remarks, line = Remarks(), entry.lines[0].number
    if doubt := weapons.doubt(entry, weapon):
        remarks.warn(doubt)
    for each in (each for each in entry.lines if each not in entry.told):
        if fact_of(each.text)[0] in entry.facts.keys() & ONE_OF_EACH:
            remarks.line = each.number
            remarks.second(each.text)
    held, quoted = figures.held_by(weapon), figures.quoted_by_line(remarks.warnings)
    for sentence in sentences.cut(entry.lines):
        text = sentence.text.replace(entry.name, "")
        left = (
            each
            for each in figures.found_in(text)
            if (each.kind, each.value) not in held and each.amount not in quoted.get(sentence.line, ())
        )
        figures.report(
            remarks, sentence.line, sentence.text, [each for each in left if _is_lacking(each, text, weapon, entry)]
        )
    for doubt in facts.doubts(entry, weapon, remarks.warnings):
        remarks.warn(doubt)
    beyond = [found for each in entry.lines for found in BEYOND_A_WEAPON.findall(each.text)]
    reach = entry.facts.get("range", "")
    if not weapon.get("range_m") and (measures.length(reach) or 0) > measures.TOUCH_M:
        beyond.append(reach.rstrip("."))
    return [
        *(about(entry.name, warning) for warning in remarks.warnings),
        *([left_to_the_gm(line, entry.name, beyond[:MOST_QUOTED])] if beyond else []),
    ]


def _is_lacking(figure: Figure, text: str, weapon: dict[str, Any], entry: Entry) -> bool:
    """Its text may well give other lengths and counts, so these matter only where a shot has no range or payload."""
    is_shot, fact = weapon.get("reach", "melee") != "melee", fact_of(text)[0]
    if figure.kind is Kind.DICE:
        return not (fact or items.NO_DAMAGE.match(text, figure.end))
    if figure.kind is Kind.LENGTH and A_RADIUS.search(text, 0, figure.start) and not grammar.is_a_sentence(text):
        return not weapon.get("radius_m")
    if figure.kind is Kind.LENGTH:
        least = weapons.ARMS_LENGTH_M if fact or grammar.is_a_sentence(text) else measures.TOUCH_M
        is_its_range = fact == "range" and fact in entry.facts
        return not (weapon.get("range_m") or is_its_range) and float(figure.value) > least
    if figure.kind is not Kind.COUNT and "rounds" not in figure.text:
        return False
    if not weapon.get("range_m") and A_RANGE.search(text, 0, figure.start):
        return True
    is_bare = (
        fact not in ("aside", "cost", "rate", "bonus") and not grammar.is_a_sentence(text)
    ) or OF_A_WEAPON.search(figure.around(text))
    has_room = not weapon.get("ammo") or not (weapon.get("range_m") or fact or grammar.is_a_sentence(text))
    return bool(is_bare and fact != "rate" and has_room and (is_shot or not weapon.get("proficiency")))

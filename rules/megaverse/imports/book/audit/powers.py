"""The figures that the entry of a spell holds, and its power lacks."""

import re
from typing import Any

from rules.megaverse.imports.book.audit import facts as entry_facts
from rules.megaverse.imports.book.audit import figures
from rules.megaverse.imports.book.audit.figures import Figure, Kind
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.prose import powers as told
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.book.terms import COSTS
from rules.pasted import Line, Remarks
from rules.text import Message, about

POINTS = re.compile(r" ?[ms]\.?d", re.IGNORECASE)
AN_AREA = re.compile(r"radius|diameter|area", re.IGNORECASE)
A_SAVE = re.compile(r"\b(?:vs\.?|versus) (?:magic|psi|spell)|: standard\b|\b(?:to|may|can) resist", re.IGNORECASE)
NO_RANGE = re.compile(r"self|sight|caster|person", re.IGNORECASE)
CHANGES = ("modifier", "extra_actions", "strike_bonus")
ONE_OF_EACH = ("range", "duration", "save", *COSTS)


def doubts(entry: Entry, power: dict[str, Any], known: list[Message]) -> list[Message]:
    """Beyond those that are `known`. A fact that comes again may be the next entry's, whose name was missed."""
    remarks, facts, single = Remarks(), set[str](), list[Line]()
    held, quoted = figures.held_by(power), set[float | str]().union(*figures.quoted_by_line(known).values())
    for line in entry.lines:
        remarks.line, fact = line.number, fact_of(line.text)[0]
        if fact in facts and fact in ONE_OF_EACH:
            remarks.second(line.text)
        else:
            single.append(line)
        facts.add(fact)
    of_facts = {line.number for line in entry.told}
    for sentence in sentences.cut(single):
        text = sentence.text
        left = (each for each in figures.found_in(text) if (each.kind, each.value) not in held)
        is_a_cost = fact_of(text)[0] in COSTS and sentence.line in of_facts
        unquoted = (each for each in left if each.amount not in quoted)
        lacking = (
            each
            for each in unquoted
            if (is_a_cost and each.kind is Kind.COUNT) or _is_lacking(each, text, power, entry)
        )
        figures.report(remarks, sentence.line, text, list(lacking))
        if not (power.get("save") or "save" in entry.facts) and A_SAVE.search(text):
            remarks.may_hold_a_figure(sentence.line, text)
    hedged = entry_facts.doubts(entry, power, remarks.warnings)
    return [about(power["name"], warning) for warning in (*remarks.warnings, *hedged)]


def taken(entry: Entry, power: dict[str, Any]) -> list[tuple[int, str]]:
    """The figures of its text that it has, each with its line."""
    held = figures.held_by(power)
    told = ((each.line, figure) for each in sentences.cut(entry.lines) for figure in figures.found_in(each.text))
    return [(line, figure.text) for line, figure in told if (figure.kind, figure.value) in held]


def _is_lacking(figure: Figure, text: str, power: dict[str, Any], entry: Entry) -> bool:
    """Its text may well give other lengths and times, so these count only where the power has none."""
    match figure.kind:
        case Kind.DICE:
            return True
        case Kind.BONUS:
            return figure.amount not in (abs(power.get(key) or 0) for key in CHANGES)
        case Kind.LENGTH if AN_AREA.search(figure.around(text)):
            return not power.get("radius_m")
        case Kind.LENGTH:
            return not (power.get("range_m") or NO_RANGE.search(entry.facts.get("range", "")))
        case Kind.TIME:
            is_instant = re.match("instant|perm", entry.facts.get("duration", ""), re.IGNORECASE)
            return not (is_instant or any(power.get(key) for key in ("rounds", "damage", "healing")))
    return bool(POINTS.match(text, figure.end)) or figure.text in told.cost(figure.around(text)).split()

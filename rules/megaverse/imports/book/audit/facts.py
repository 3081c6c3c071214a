"""The facts of a weapon's or a power's entry that say more than the one figure which was read from each."""

import re
from typing import Any

from rules.doubts import doubted, line_of
from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.audit import hedges
from rules.megaverse.imports.book.entries import Entry, fact_of
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.book.weapons import IN_BURSTS
from rules.megaverse.imports.statblock import values
from rules.pasted import MOST_QUOTED, conditional, read_as
from rules.text import Message

FIELDS = {"damage": "damage", "range": "range_m", "payload": "ammo", "duration": "rounds"}
FIELDS |= dict.fromkeys(("ppe", "isp", "cost"), "cost")
FIGURE = re.compile(rf"{values.DAMAGE}|{measures.COUNT}")
END_OF_A_CLAUSE = re.compile(
    r"[;,] |(?:(?<=[a-z)]{2})|(?<=m\.d))\. (?!to|per|if|when|vs|against|par|contre)| (?:or|ou|and|et|/|-) "
    r"|\((?=[^()]*[0-9])"
)
LASTING = re.compile(r"[+-][0-9]{1,2} (?:to|on|pour) |[0-9] [ms]\.?d\.?c|stunned|paraly|asleep")


def doubts(entry: Entry, read: dict[str, Any], known: list[Message]) -> list[Message]:
    """Beyond the lines that have a `known` warning."""
    warned = doubted(known)
    return [each for each in (*_of_its_facts(entry, read), *_of_its_text(entry, read)) if line_of(each) not in warned]


def _of_its_facts(entry: Entry, read: dict[str, Any]) -> list[Message]:
    found = []
    for line in entry.told:
        fact, told = fact_of(line.text)
        if fact == "save" and read.get("save") and hedges.CONDITION.search(END_OF_A_CLAUSE.split(told.lower())[0]):
            found.append(conditional(line.number, line.text))
        if not (value := read.get(FIELDS.get(fact, ""))) or not (figure := FIGURE.search(told := told.lower())):
            continue
        before = END_OF_A_CLAUSE.split(told[: figure.start()])[-1]
        after = END_OF_A_CLAUSE.split(hedges.FOR_EACH_LEVEL.sub("", told[figure.end() :]))[0]
        if fact == "payload" and read.get("burst") and IN_BURSTS.match(told):
            found.append(read_as(line.number, line.text, value))
        elif hedges.BEFORE_A_FACT.search(before) or hedges.AFTER_A_FACT[FIELDS[fact]].match(after):
            found.append(read_as(line.number, line.text, value if isinstance(value, str) else figure[0]))
        elif hedges.BY_MAGIC.search(before + after) or (hedges.CONDITION.search(before + after) and fact != "duration"):
            found.append(conditional(line.number, line.text))
    return found


def _of_its_text(entry: Entry, read: dict[str, Any]) -> list[Message]:
    """What a power does for as long as it lasts is read from its sentences."""
    if not any(map(read.get, ("modifier", "armour", "stuns"))):
        return []
    told = sentences.cut(line for line in entry.lines if line not in entry.told)
    hedged = (each for each in told if (it := LASTING.search(text := each.text.lower())) and _is_hedged(text, it))
    return [conditional(each.line, each.text) for each in hedged][:MOST_QUOTED]


def _is_hedged(text: str, effect: re.Match[str]) -> bool:
    before = END_OF_A_CLAUSE.split(text[: effect.start()])[-1]
    return bool(hedges.DENIAL.search(before) or hedges.ONLY.search(text, effect.end()))

"""The lines of a block that list its powers or its weapons, each with its cost or its details."""

import re
from typing import Any

from rules.megaverse.imports.book import grammar, measures, powers, weapons
from rules.megaverse.imports.book.leftovers import Leftovers
from rules.megaverse.imports.book.terms import is_a_name, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.reader import StatBlockReader
from rules.megaverse.models.sheet import Sheet
from rules.pasted import Line

BARE_COST = re.compile(r"(?::| -) ([0-9]{1,3})$")
COST_AFTER_A_COMMA = re.compile(r"(?<=[a-z]), ([0-9]{1,3} (?:P\.?P\.?E|I\.?S\.?P)\.?)$")
A_POOL = re.compile(r"p\.?p\.?e|i\.?s\.?p", re.IGNORECASE)
ITS_POINTS = re.compile(r" ?[:-] ?[0-9]+(?: [MS]\.?D\.?C\.?)?(?: each| chacune?)?$")
"""After a number in brackets, they show it to be a count of limbs, and no cost."""
BEFORE_ITS_POWERS = re.compile(
    r"^(?:(?:level|lvl|niveau) \w+ ?[:-]|(?:sensitive|physical|healing|super):"
    r"|[^():]{0,50}\b(?:following|these|suivants)\b[^():]{0,30}:|knows|casts) ",
    re.IGNORECASE,
)


class Belongings:
    def __init__(self, own: StatBlockReader, leftovers: Leftovers) -> None:
        self.own, self.draft, self.stated, self.remarks = own, own.draft, own.stated, own.remarks
        self.labels, self.library, self.leftovers = own.draft.labels, own.draft.library, leftovers
        self.unlisted: dict[int, str] = {}
        """The lines that were taken for powers, with no heading and no pool to say so."""

    def close(self) -> None:
        """Several names with a number in brackets make a list. One by itself may be anything."""
        for number, text in self.unlisted.items():
            if not (text.endswith(")") and self.unlisted.keys() & {number - 1, number + 1}):
                self.remarks.may_be_anothers(number, text)

    def powers(self, line: Line, section: str) -> bool:
        """Under no heading, names with costs are powers if the character has a pool to pay from."""
        heading, rest = layout.heading(text := line.text)
        pools = [pool for pool in ("ppe", "isp") if f"max_{pool}" in self.stated.figures]
        is_listed = section in ("ppe", "isp")
        rest = BEFORE_ITS_POWERS.sub("", COST_AFTER_A_COMMA.sub(r" (\1)", rest) if is_listed else rest)
        if not (is_listed or (pools and section in ("", "plain") and powers.WITH_COST.fullmatch(rest))) or not rest:
            return False
        first = powers.WITH_COST.fullmatch(rest)
        if first and not is_listed and (grammar.has_a_verb(first["name"]) or ITS_POINTS.match(first["rest"])):
            return False
        if self.labels.key(first["name"] if first else labelled(rest)[0]) or (not first and self.labels.begins(rest)):
            return False
        first = first if first and self._named(first["name"], "powers") == [first["name"]] else None
        is_one = first and first["rest"].strip(" .") and not re.match(r"[,;]| and | et ", first["rest"])
        parts = [rest] if is_one else [each for part in items.split(rest) for each in self._named(part, "powers")]
        if heading:
            self.own.take(line.saying(text[: len(text) - len(layout.heading(text)[1])]))
        for part in parts:
            power = (
                powers.of_a_line(BARE_COST.sub(r" (\1)", part), section if is_listed else pools[0], self.library)
                if len(part) < items.LONGEST_ITEM
                else None
            )
            if power:
                self.draft.add("powers", power, part)
                if not (is_listed or A_POOL.search(part) or parts[1:]):
                    self.unlisted[line.number] = part
            elif not (items.CHANCE.search(part) and items.skill(self.draft, part, "")):
                is_one = (
                    part[0].isupper() and is_a_name(part.rstrip("."), self.labels) and not grammar.is_a_sentence(part)
                )
                (self.remarks.not_in_the_library if is_one else self.remarks.unread)(part)
                self.leftovers.described.append(line.saying(part))
        self.own.started = True
        return True

    def _named(self, text: str, table: str) -> list[str]:
        """The last two of a list, unless their "and" is part of one name."""
        parts = re.split(r" (?:and|et) (?:an? |une? )?", text)
        is_two = len(parts) == 2 and (
            parts[0].endswith(")") or any(self.library.find(table, part.strip(".")) for part in parts)
        )
        return parts if is_two and not self.library.find(table, text.strip(".")) else [text]

    def weapons(self, line: Line) -> None:
        """Any other line too. Each weapon that it turns out to hold gets the details that stand after its dice."""
        section, rest = layout.heading(text := line.text)
        if (section or self.own.section) == "weapons" and " and " in rest and not items.DAMAGE.search(rest):
            listed = (each for part in items.split(rest) for each in self._named(part, "weapons"))
            text = text.removesuffix(rest) + ", ".join(listed)
        is_a_figure = self.labels.begins(rest)
        is_armed = not is_a_figure and measures.has_dice(text)
        bare, bursts = weapons.strip_bursts(text) if is_armed else (text, {})
        bare, details = weapons.strip_details(bare) if is_armed else (text, [])
        details = [(dice, found | bursts.get(place, {})) for place, (dice, found) in enumerate(details)]
        before = len(self.stated.sheet.get("weapons", []))
        if not self.leftovers.offer(line.saying(text), bare):
            return
        added: list[dict[str, Any]] = self.stated.sheet.get("weapons", [])[before:]
        if len(added) == 1 < len(details):  # The other dice are its other settings.
            details = [(added[0]["damage"], {k: value for _, found in reversed(details) for k, value in found.items()})]
        bracketed = [part for part in items.split(rest) if part.endswith(")")] if len(added) > 1 else []
        for weapon in added:
            place = next((at for at, (dice, _) in enumerate(details) if dice == weapon["damage"]), None)
            if place is None:
                continue
            found = details.pop(place)[1]
            told = next((part for part in bracketed if part.startswith(weapon["name"])), text)
            if self.remarks.fits(Sheet, {"weapons": [weapon | found]}, told):
                weapon.update(found)
        if any(found for _, found in details):
            self.remarks.partly(text)

"""The lines that give a machine's speeds, its seats, and the attacks that it lends."""

import re
from collections.abc import Callable

from rules.megaverse.imports.book import grammar, machines, measures
from rules.megaverse.imports.book.terms import SENTENCES
from rules.megaverse.imports.statblock import items, values
from rules.megaverse.imports.statblock.draft import Draft
from rules.text import msg

LENT_ATTACKS = re.compile(
    rf"(?:\+ ?([1-9])|({values.COUNT}) (?:extra|additional)|(?<=adds ){values.COUNT}) (?:melee )?(?:attacks?"
    r"|actions?)(?:/actions?)?"
    r"(?: per melee(?: round)?)?|(?:\+ ?[1-9] attaques?|\w+ attaques? supplémentaires?) par (?:mêlée|round)"
    r"|\w+ actions? de mêlée supplémentaires?",
    re.IGNORECASE,
)
AT_A_LATER_LEVEL = re.compile(r" (?:at levels?|aux? niveaux?) (?!one\b|1\b)")
IN_THE_AIR = re.compile(r"\bfl(?:y|ies|ying|ight)\b|\b(?:air|vol)\b", re.IGNORECASE)
IN_WATER = re.compile(r"water|swim", re.IGNORECASE)


class Specifications:
    def __init__(self, draft: Draft, note: Callable[[str], None]) -> None:
        """It gives `note` the text that is understood, and that holds no further figure."""
        self.draft, self.stated, self.remarks, self.note = draft, draft.stated, draft.remarks, note
        self.aboard: set[str] = set()
        """Which of its crew and its passengers have been counted."""
        self.crew_line = 0

    def close(self) -> None:
        if self.aboard == {"passengers"}:
            self.remarks.warn(msg("No crew is given, so its seats are only those of its passengers."))

    def speed(self, kind: str, text: str, value: str) -> bool:
        """An attribute with its speed beside it, such as `22 (15 mph)`, is left as an attribute."""
        if kind and re.match(r"(?:not|none|no)\b", value, re.IGNORECASE):
            self.remarks.notes.append(text)
            return True
        if value.isdigit() and (unit := re.search(r"\((km/h|mph)\)", text)):
            value = f"{value} {unit[1]}"
        if not measures.SPEED.search(value) or (not kind and values.figure(value) and not measures.SPEED.match(value)):
            return False
        parts = re.split(r"(?<!^Flying)[;,] | or | and |(?<=[a-z][a-z)])\. ", value)
        for part in sorted(parts, key=lambda part: grammar.mentions(part, "cruis croisière")):
            if (kmh := measures.speed(part)) and (kind or not IN_WATER.search(part)):
                key = "fly_kmh" if kind == "flying" or IN_THE_AIR.search(part) else "speed_kmh"
                if key not in self.stated.sheet:
                    self.stated.sheet[key] = min(kmh, 100_000)
                    self.draft.gives(key, part)
        self.remarks.taken.append((self.remarks.line, text))
        self.note(text)
        if not kind and measures.SPEED.match(text):  # A label that is not known may stand above it.
            self.remarks.may_be_anothers(self.remarks.line, text)
        return True

    def particular(self, kind: str, text: str, value: str) -> None:
        """Its model, or a count of its crew, its passengers or its money."""
        count = (
            machines.crew(value) if kind == "crew" else None if items.DAMAGE.search(value) else measures.count(value)
        )
        if kind == "model":
            return self.draft.field("model", value.rstrip("."), text)
        if count is None:
            return self.note(text)
        if kind == "crew" and machines.may_carry_more(value):
            self.remarks.notes.append(text)
            self.remarks.may_hold_a_figure(self.remarks.line, text)
        elif SENTENCES.search(value):
            self.note(text)
        if kind == "money":
            return self.draft.field("money", count, text)
        self.aboard |= {kind, "passengers"} if machines.PASSENGERS.search(value) else {kind}
        self.crew_line = self.remarks.line
        return self.draft.field("seats", self.stated.sheet.pop("seats", 0) + count, text)

    def told(self, text: str) -> None:
        """A sentence of a machine's may add to its crew, or to its pilot's attacks."""
        if "lends" not in self.stated.sheet:
            self.lent(text)
        if self.aboard == {"crew"} and self.remarks.line - self.crew_line < 3 and (riders := machines.room_for(text)):
            self.aboard.add("passengers")
            self.draft.field("seats", self.stated.sheet.pop("seats", 0) + riders, text)

    def lent(self, text: str) -> str:
        """The attacks that a machine adds to its pilot's."""
        found = LENT_ATTACKS.search(text) if "seats" in self.stated.sheet else None
        if not found or AT_A_LATER_LEVEL.match(text, found.end()):
            return text
        self.draft.field("lends", {"actions": measures.count(found[0]) or 1}, found[0])
        return text[: found.start()] + text[found.end() :].lstrip(", ")

"""A character in the course of being read. It takes only what a sheet can hold, and the first of two values."""

from typing import Any, NamedTuple

from rules.dice import parse
from rules.errors import Refusal
from rules.megaverse import words
from rules.megaverse.imports.statblock.labels import labels_for
from rules.megaverse.imports.stated import Stated
from rules.megaverse.making.creatures import ENDURANCE
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import Sheet
from rules.pasted import Remarks, most_items
from rules.text import fold

MOST_BONUS, MOST_CHANCE, HARDY = 500, 500, 100


class Given(NamedTuple):
    """The words from which a value of the sheet was taken."""

    line: int
    key: str
    text: str


class Draft:
    def __init__(self, library: Library) -> None:
        self.library, self.remarks = library, Remarks()
        self.labels = labels_for(tuple((save.id, save.name) for save in library.saves))
        self.stated = Stated(notes=self.remarks.notes, warnings=self.remarks.warnings)
        self.given: list[Given] = []
        self.in_addition = False
        """The bonuses now being read leave out those of the attributes."""
        self.deals_mega = False
        """The weapons now being listed stand under a heading of mega-damage."""

    def _once(self, known: dict[str, Any], key: str, value: Any, text: str) -> None:
        if known.setdefault(key, value) != value:
            self.remarks.second(text)
        else:
            self.gives(key, text)

    def gives(self, key: str, text: str) -> None:
        self.given.append(Given(self.remarks.line, key, text))

    def field(self, key: str, value: Any, text: str) -> None:
        if self.remarks.fits(Sheet, {key: value}, text):
            self._once(self.stated.sheet, key, value, text)

    def figure(self, key: str, value: int | str, text: str) -> None:
        if key in self.stated.figures:
            self._once(self.stated.figures, key, value, text)
            return
        highest = value
        if isinstance(value, str):
            try:
                highest = max(1, parse(ENDURANCE.sub(lambda pe: str(HARDY * int(pe[1] or 1)), value)).highest)
            except Refusal:
                self.remarks.unfit(text)
                return
        fields: dict[str, Any] = {"attributes": {key: highest}} if key in words.ATTRIBUTES else {key: highest}
        if isinstance(value, str):
            fields["creature"] = {"dice": {key: value}}
        if self.remarks.fits(Sheet, fields, text):
            self._once(self.stated.figures, key, value, text)

    def bonus(self, key: str, value: int, text: str) -> None:
        if abs(value) > MOST_BONUS or (key == "actions" and value < 0):
            self.remarks.unfit(text)
        else:
            self.remarks.taken.append((self.remarks.line, text))
            extra = self.in_addition and key != "actions"
            self._once(self.stated.extras if extra else self.stated.totals, key, value, text)

    def add(self, key: str, item: dict[str, Any], text: str) -> bool:
        items = self.stated.sheet.get(key, [])
        if len(items) >= most_items(Sheet, key):
            self.remarks.unfit(text)
        elif self.remarks.fits(Sheet, {key: [item]}, text):
            self.stated.sheet[key] = [*items, item]
            self.gives(key, text)
            return True
        return False

    def has(self, key: str, name: str) -> bool:
        return any(fold(item["name"]) == fold(name) for item in self.stated.sheet.get(key, []))

    def skill(self, item: dict[str, Any], chance: int | None, text: str) -> None:
        name = item["name"]
        if (chance or 0) > MOST_CHANCE:
            self.remarks.unfit(text)
        elif name in self.stated.chances and chance is not None:
            self._once(self.stated.chances, name, chance, text)
        elif self.add("skills", item, text) and chance is not None:
            self.stated.chances[name] = chance

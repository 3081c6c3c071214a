"""The columns of one game's roster: which heading is which, and what its cells mean."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from rules.book import Book
from rules.errors import Refusal
from rules.found import Found
from rules.schema import Options
from rules.sheet import Kind
from rules.spreadsheet.cells import Cells, Slot, plain, slots, whole
from rules.tally import Tally
from rules.text import Message, msg, named

KINDS = Options({"pc": msg("Player character"), "npc": msg("NPC"), "object": msg("Object")})
NUMBER = Slot(int)
BEST_STATED = 1000
ALIASES = {
    "name": "character charactername charname pc pcname npc hero personnage perso pj pnj nomdupersonnage nomdupj names",
    "notes": "note comment comments commentaire commentaires remarks remarques",
    "gear": "equipment equipement inventory inventaire materiel",
    "money": "credits cash gold argent",
    "weapons": "weapon arme",
    "species": "race",
}
"""Other headings for a column, as `plain` writes them."""


@dataclass(frozen=True, eq=False)
class Column:
    """`group` is "row" for the name and kind, "sheet" for a field, "attributes", "chances", or the game's own."""

    group: str
    key: str
    label: Message
    slot: Slot = NUMBER
    long_label: Message | None = None


LEFT_OUT = Column("row", "left_out", msg("Left out"), Slot(str))
"""An export adds it to say what a row lacks. It gives the sheet nothing."""


@dataclass
class Row:
    """What the cells of one row hold, by group and key."""

    values: dict[str, dict[str, Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    def __getitem__(self, group: str) -> dict[str, Any]:
        return self.values.setdefault(group, {})


class Columns(ABC):
    aliases: ClassVar[dict[str, str]] = {}
    """By key, as in `ALIASES`."""

    def __init__(
        self, book: Book, say: Callable[[Message], str], spellings: Callable[[Message], Iterable[str]]
    ) -> None:
        self.book, self.cells = book, Cells(book.library, say, spellings)

    @abstractmethod
    def figure_columns(self) -> Iterable[Column]:
        """The attributes, and whatever else is not a plain field of the sheet."""

    @abstractmethod
    def found(self, row: Row, rng: Random) -> Found:
        """The character on whose sheet the row's numbers hold."""

    @abstractmethod
    def figures(self, stored: dict[str, Any], tally: Tally) -> dict[str, dict[str, Any]]:
        """The totals as the sheet shows them, by group and key."""

    def carries(self, tallied: str) -> bool:
        """Whether a row holds what a tally has under this key."""
        return False

    @cached_property
    def all(self) -> list[Column]:
        fields = slots(self.book.sheet_model)
        own = [Column("sheet", key, slot.label, slot) for key, slot in fields.items() if slot.label]
        own = [column for column in own if column.key != "attributes"]
        short = [c for c in own if c.slot.kind not in (list, dict) and c.key not in ("notes", "creature")]
        fixed = [
            Column("row", "name", msg("Name"), Slot(str)),
            Column("row", "kind", msg("Kind"), Slot(str, options=KINDS)),
            *short,
            *self.figure_columns(),
            *(column for column in own if column not in short),
        ]
        return [*fixed, *self._skill_columns(fixed)]

    def _skill_columns(self, fixed: list[Column]) -> Iterator[Column]:
        taken = {plain(said) for column in fixed for said in self.cells.spellings(column.label)}
        for skill in dict(self.book.library.tables())["skills"]:
            long = msg("Skill: {name}", name=named(skill.name))
            column = Column("chances", skill.id, named(skill.name), long_label=long)
            clashes = not taken.isdisjoint(map(plain, self.cells.spellings(column.label)))
            yield replace(column, label=long) if clashes else column

    @cached_property
    def _headings(self) -> dict[str, Column]:
        aliases, spellings = ALIASES | self.aliases, self.cells.spellings
        fixed = [column for column in self.all if column.group != "chances"]
        known = {word: c for c in fixed for word in (plain(c.key), *aliases.get(c.key, "").split())}
        known |= dict.fromkeys(map(plain, spellings(LEFT_OUT.label)), LEFT_OUT)
        known |= {plain(said): c for c in self.all if c.long_label for said in spellings(c.long_label)}
        return known | {plain(said): c for c in self.all for said in spellings(c.label)}

    def headed(self, heading: str) -> Column | None:
        word = plain(heading[:120])
        return self._headings.get(word) or self._headings.get(re.sub(r"^max(imum)?|(max(imum)?|total)$", "", word))

    def gather(self, heads: list[Column | None], cells: list[str], headings: Sequence[str] = ()) -> list[str]:
        """A row, with whatever one thing is spread over several of its cells brought into one."""
        return cells

    def read(self, column: Column, text: str) -> Any:
        """The value of a cell, or a refusal that says what is wrong with it."""
        if column.group == "chances":
            return _chance(text)
        if column.key == "kind" and plain(text) in ("pj", "pnj"):
            return "pc" if plain(text) == "pj" else "npc"
        value = self.cells.read(column.slot, text)
        if column.key in ("weapons", "armour"):
            value = [self._equipped(column.key, item) for item in value]
        if column.group in ("sheet", "attributes"):
            given = {column.key: value} if column.group == "sheet" else {"attributes": {column.key: max(0, value)}}
            self.book.library.with_ids(self.book.sheet_model.read(given))
        return value

    def _equipped(self, table: str, item: dict[str, Any]) -> dict[str, Any]:
        """A name alone stands for the library's item."""
        entry = self.cells.entry(table, item["name"]) if len(item) == 1 else None
        return entry.model_dump(exclude={"id"}) if entry else item

    def write(self, name: str, kind: Kind, stored: dict[str, Any], tally: Tally) -> list[str | int]:
        values = {"row": {"name": name, "kind": kind}, "sheet": self.book.sheet_model.load(stored).dump()}
        for group, figures in self.figures(stored, tally).items():
            values[group] = values.get(group, {}) | figures
        return [self._cell(column, values.get(column.group, {}).get(column.key)) for column in self.all]

    def _cell(self, column: Column, value: Any) -> str | int:
        if value is None or (value is False and column.slot.default is False):
            return ""
        if column.group == "chances" and value == 1:
            return "1%"
        return value if type(value) is int else self.cells.write(column.slot, value)


def _chance(text: str) -> int:
    """A spreadsheet keeps 52% as 0.52, so that a bare 1 could be 1% or 100%."""
    if re.fullmatch(r"[01]?[.,](?!0+$)[0-9]{1,2}", text):
        return round(float(text.replace(",", ".")) * 100)
    chance = whole(text)
    if chance == 1 and "%" not in text:
        raise Refusal(msg("Type 1% or 100%, as text."))
    if abs(chance) > BEST_STATED:
        raise Refusal(msg("This is at most {limit}, not {given}.", limit=BEST_STATED, given=chance))
    return chance

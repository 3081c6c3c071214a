"""Reading a library's entries from the text of a book. A game adds what its own books hold."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Protocol

from rules.found import Found
from rules.library import RANDOM_TABLES, Library
from rules.pasted import Remarks
from rules.random_tables import reading
from rules.text import Message, about, msg


class Book(Protocol):
    @property
    def library(self) -> Library: ...

    def read_text(self, text: str, rng: Random) -> list[Found]: ...


@dataclass(slots=True)
class Written:
    """The values of each entry, as input, with the number of the line where it begins."""

    entries: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    taken: list[tuple[int, str]] = field(default_factory=list)
    """As in `Found`. A table's cells have none."""


class BookText:
    headings: ClassVar[dict[str, dict[str, str]]] = {}
    """For a table of the library, what else a book heads each of its columns with, divided by bars."""

    def __init__(self, book: Book) -> None:
        self.book = book

    def help(self, table: str) -> Message | None:
        """What `read` takes for this table, if anything."""
        if table == RANDOM_TABLES:
            return msg(
                "Paste a table’s name, then its rows as a book prints them, and as many tables as you like. A row can "
                "hold dice, another table in double brackets, or foes after “Fight:”."
            )
        return msg("Or paste stat blocks, one after another.") if table in self.book.library.sheet_tables else None

    def is_an_aside(self, heading: str) -> bool:
        """Whether books have such a column and the library has none, so that it is no misspelling."""
        return False

    def cell(self, table: str, key: str, text: str, heading: str) -> dict[str, Any] | None:
        """The fields that a cell gives, if it is more than a plain value."""
        return None

    def first_in(self, table: str, key: str, text: str) -> str | None:
        """Of a cell that gives several values, or a remark on one, the value that counts."""
        return None

    def is_only_words(self, table: str, key: str, text: str) -> bool:
        """Whether a cell that gives no value is as a book may have it, so that its entry is whole without it."""
        return False

    def usual_crew(self, sheet: dict[str, Any]) -> str | None:
        """The library's foe who would be at the controls of this, if it has any."""
        return None

    def implied(self, table: str, values: dict[str, Any]) -> dict[str, Any]:
        """A row's values, with what goes without saying."""
        return values

    def doubts(self, table: str, line: int, values: dict[str, Any]) -> list[Message]:
        """About the figures in a row's words that its `values` lack."""
        return []

    def read(self, table: str, text: str, rng: Random) -> Written:
        """A text that is no table. Of its stat blocks, things go only to a table of things."""
        if table == RANDOM_TABLES:
            remarks = Remarks()
            return Written(reading.read(text, self.book.library, remarks), remarks.warnings)
        written, kind = Written(), self.book.library.sheet_tables.get(table)
        for found in self.book.read_text(text, rng) if kind else ():
            name = found.name or str(msg("Stranger"))
            if (found.kind == "object") == (kind == "object"):
                line = min((number for number, _ in found.taken), default=1)
                written.entries.append((line, self.implied(table, {"name": name, "sheet": found.sheet})))
                written.warnings += (about(name, each) for each in found.warnings)
                written.taken += found.taken
            else:
                written.warnings.append(msg("{name} belongs in another table, and is left out.", name=name))
        return written

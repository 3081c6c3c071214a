"""Finds the headings in a grid of text, and reads each row under them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from rules.errors import Refusal, TooMuch
from rules.found import Found
from rules.spreadsheet.cells import WHOLE, items, plain
from rules.spreadsheet.columns import Column, Columns, Row
from rules.text import Message, msg

MOST_ROWS, MOST_COLUMNS, MOST_TITLES, MOST_WARNINGS = 5000, 1200, 30, 20
MOST_NUMBERED_TITLES = 3
MOST_LINES, LAST_HEADING_LINE = 50_000, 1000
"""Blank ones included."""
MOST_VALUES, MOST_ITEMS = 600_000, 120_000
"""A value is a filled cell, or an item or a detail of the list in one. An item costs much more than the others."""
LONGEST_NAME, LONGEST_QUOTE = 80, 60
BLANKS = {"-", "–", "—", "n/a", "none", "aucun", "aucune"}
SUMS = re.compile(r"(grand|sub|sous|party)?(totals?|totaux|sum|somme|average|avg|mean|moyennes?)(general|dugroupe)?")
NOTES = {"notes", "gmnotes", "remarks", "remarques"}
LABELLED_NUMBER = re.compile(r"([^\W\d][\w.]{1,15})[\s:=]{1,5}[0-9]")

Line = tuple[int, list[str]]


def read(grid: Iterable[list[str]], columns: Columns, rng: Random) -> list[Found] | None:
    """None if the grid is no roster."""
    numbered = enumerate(grid, 1)
    headings = _headings(_top(numbered), columns)
    if not headings:
        return None
    table = Grid(headings, columns)
    body = list(islice(_body(numbered, table), MOST_ROWS + MOST_TITLES + 1))
    if (body and table.holds_labels(body[0][1])) or (body[1:] and table.heads_another(body[1][1])):
        return None
    rows = dict(_characters(body, table))
    if len(rows) > MOST_ROWS or len(body) > MOST_ROWS + MOST_TITLES:
        raise TooMuch(msg("A spreadsheet holds at most {most} characters. Split it in two.", most=MOST_ROWS))
    if not rows:
        raise Refusal(msg("This spreadsheet has headings, but no character under them."))
    found = [table.character(number, cells, rng) for number, cells in rows.items()]
    found[-1].warnings += [
        msg("Row {row} is not a character, and was left out: “{text}”.", row=number, text=_quote(" ".join(cells)))
        for number, cells in body
        if number not in rows and plain("".join(cells)[:200])
    ][:MOST_WARNINGS]
    return found


def _characters(body: list[Line], table: "Grid") -> Iterator[Line]:
    """Below a row that only says "Notes", one of two cells is a note under its label."""
    is_in_notes = False
    is_apart = body[1:] and (body[-1][0] > body[-2][0] + 1 or not table.is_character(body[-2][1]))
    has_tabs = is_apart and table.names_sheets(body[-1][1])
    for number, cells in body[:-1] if has_tabs else body:
        filled = [cell for cell in cells if cell]
        is_in_notes = len(filled) < 3 and (is_in_notes or plain("".join(filled)[:40]) in NOTES)
        if not is_in_notes and table.is_character(cells):
            yield number, cells


def has_headings(grid: Iterable[list[str]], columns: Columns) -> bool:
    return bool(_headings(_top(enumerate(grid, 1)), columns))


def rows_without_names(grid: Iterable[list[str]], columns: Columns) -> int:
    """How many rows of figures end the top of a grid, under headings that would make it a roster but for a name."""
    rows, figures_above, is_headed = 0, 0, False
    for _number, cells in _top(enumerate(grid, 1)):
        known = sum(bool(columns.headed(cell)) for cell in cells)
        has_figures = any(WHOLE.fullmatch(cell) for cell in cells)
        figures_above += has_figures and not is_headed
        if figures_above > 2 or (not is_headed and _labelled_attributes(cells, columns) > 1):
            return 0
        if not is_headed:
            is_headed = known > 1 and not has_figures
        elif has_figures and not known and len(cells) > 1:
            rows += 1
        else:
            return 0
    return rows


def no_name_column() -> Refusal:
    return Refusal(msg("This table has no column headed “Name”. Add one, with each character’s name under it."))


def _top(numbered: Iterator[Line]) -> Iterator[Line]:
    """The first lines that hold anything."""
    lines = (
        (number, [cell.strip() for cell in row[:MOST_COLUMNS]]) for number, row in islice(numbered, LAST_HEADING_LINE)
    )
    return islice((line for line in lines if any(line[1])), MOST_TITLES)


def _body(numbered: Iterator[Line], table: "Grid") -> Iterator[Line]:
    values = listed = 0
    for number, row in numbered:
        if number > MOST_LINES:
            raise TooMuch(msg("A spreadsheet has at most {most} rows, blank ones included.", most=MOST_LINES))
        if (values := values + table.values_in(row)) > MOST_VALUES:
            raise TooMuch(msg("A spreadsheet holds at most {most} values. Split it in two.", most=MOST_VALUES))
        if (listed := listed + table.items_in(row)) > MOST_ITEMS:
            raise TooMuch(msg("A spreadsheet’s lists hold at most {most} items. Split it in two.", most=MOST_ITEMS))
        if any(row) and any(cells := [cell.strip() for cell in row]) and not table.repeats_headings(cells):
            yield number, cells


def _headings(lines: Iterator[Line], columns: Columns) -> list[str] | None:
    """The first row that names the name's column and another.

    Attributes above it show the text to be a stat block. So do many figures, if most of its other headings are unknown.
    """
    figures = numbered = 0
    for _number, cells in lines:
        known = {column.key for cell in cells if (column := columns.headed(cell))}
        numbers = sum(bool(WHOLE.fullmatch(cell)) for cell in cells)
        if "name" in known and len(known) > 1 + 2 * numbers:
            is_a_blocks = numbered > MOST_NUMBERED_TITLES and sum(map(bool, cells)) >= 2 * len(known)
            return None if is_a_blocks else cells
        numbered += any(map(str.isdigit, "".join(cells)[:200]))
        if (figures := figures + _labelled_attributes(cells, columns)) > 1:
            break
    return None


def _labelled_attributes(cells: list[str], columns: Columns) -> int:
    labels = (columns.headed(label) for label in LABELLED_NUMBER.findall(" ".join(cells)[:2000]))
    return sum(column.group == "attributes" for column in labels if column)


def _quote(text: str) -> str:
    return " ".join(text.split())[:LONGEST_QUOTE]


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


class Grid:
    def __init__(self, headings: list[str], columns: Columns) -> None:
        self.headings, self.columns = headings, columns
        self.heads = [columns.headed(heading) for heading in headings]
        self.name_at = next(place for place, column in enumerate(self.heads) if column and column.key == "name")
        columns.cells.read_in_language_of(headings[self.name_at])
        self._lists = [place for place, head in enumerate(self.heads) if head and head.slot.kind not in (str, int)]
        self._length = cache(lambda text: len(items(text)))
        self._value = cache(self._value_of)

    def values_in(self, cells: list[str]) -> int:
        """Counted without reading them."""
        return len(cells) - cells.count("") + sum(cell.count(mark) for cell in self._listed(cells) for mark in ";,\n")

    def items_in(self, cells: list[str]) -> int:
        return sum(map(self._length, self._listed(cells)))

    def _listed(self, cells: list[str]) -> Iterator[str]:
        return (cells[place] for place in self._lists if place < len(cells) and cells[place])

    def _name(self, cells: list[str]) -> str:
        return cells[self.name_at] if self.name_at < len(cells) else ""

    def repeats_headings(self, cells: list[str]) -> bool:
        return all(plain(cell[:120]) == plain(head) for cell, head in zip(cells, self.headings, strict=False))

    def holds_labels(self, cells: list[str]) -> bool:
        """As in a stat block laid out in columns, where a label stands under "Name"."""
        labels = [place for place, cell in enumerate(cells) if self.columns.headed(cell)]
        return self.name_at in labels and len(labels) > 1 and not all(self.heads)

    def heads_another(self, cells: list[str]) -> bool:
        """As on one character's own sheet, which has a small table for each kind of figure."""
        heads = [self.columns.headed(cell) for cell in cells if cell]
        return 2 * sum(bool(head) and head not in self.heads for head in heads) > len(heads) > 1

    def is_character(self, cells: list[str]) -> bool:
        """Sums, notes, units, and rows that a formula fills with zeros are not."""
        filled = [cell for cell in cells if cell]
        if len(filled) < 2 or SUMS.fullmatch(plain((self._name(cells) or filled[0])[:40])):
            return False
        return bool(self._name(cells)) or any(WHOLE.fullmatch(cell) and cell != "0" for cell in filled)

    def names_sheets(self, cells: list[str]) -> bool:
        """Whether it has only words where numbers belong, as a workbook's tabs do if they are copied with it."""
        counted = [
            cell for head, cell in zip(self.heads, cells, strict=False) if cell and head and head.slot.kind is int
        ]
        return len(counted) > 1 and all(cell[0].isalpha() and cell.lower() not in BLANKS for cell in counted)

    def _value_of(self, column: Column, text: str) -> tuple[Any, Message | None]:
        try:
            return self.columns.read(column, text), None
        except Refusal as refusal:
            return None, refusal.fields.get(refusal.field, refusal.message)

    def character(self, number: int, cells: list[str], rng: Random) -> Found:
        row = Row()
        for place, text in enumerate(self.columns.gather(self.heads, cells, self.headings)):
            if text and (place == self.name_at or text.lower() not in BLANKS):
                self._take(row, place, number, text)
        del row.warnings[MOST_WARNINGS:]
        name = " ".join(self._name(cells).split())
        if not name:
            row.warnings.append(msg("Row {row} has no name.", row=number))
        if len(name) > LONGEST_NAME:
            row.warnings.append(msg("The name was cut at {most} characters.", most=LONGEST_NAME))
        row["row"]["name"] = name[:LONGEST_NAME] or self.columns.cells.say(msg("Row {row}", row=number))
        try:
            return self.columns.found(row, rng)
        except Refusal as refusal:
            raise Refusal(msg("Row {row}: {problem}", row=number, problem=refusal.message)) from None

    def _take(self, row: Row, place: int, number: int, text: str) -> None:
        column, heading = (self.heads[place], self.headings[place]) if place < len(self.heads) else (None, "")
        problem: Message | None
        if not column:
            value, problem = (
                None,
                msg("No figure goes by this heading.") if heading else msg("This cell has no heading."),
            )
        else:
            value, problem = self._value(column, text)
            if not problem and row[column.group].setdefault(column.key, value) != value:
                problem = msg("An earlier column gives another value, which counts.")
        if problem:
            heading = _quote(heading) or _letters(place)
            row.notes.append(f"{heading}: {text}")
            row.warnings.append(
                msg(
                    "Cell {cell} ({heading}): “{text}” went to the notes. {problem}",
                    cell=f"{_letters(place)}{number}",
                    heading=heading,
                    text=_quote(text),
                    problem=problem,
                )
            )

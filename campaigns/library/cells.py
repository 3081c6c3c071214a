"""Reads a pasted table, whose first line names the columns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile, zip_longest
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation

from campaigns.schema_forms import inputs
from campaigns.schema_forms.shapes import Shape
from campaigns.words import in_every_language, spellings
from rules.book_text import BookText, Written
from rules.errors import Refusal
from rules.library import Item, Library
from rules.pasted import LONGEST_QUOTE, left_out, read_as
from rules.schema import Ref, Suggested, merge
from rules.spreadsheet.quotes import requoted
from rules.spreadsheet.table import SUMS
from rules.text import Message, Param, about, fold, msg, named

MOST_TITLES, LONGEST_NAME_IN_WORDS, FULL_ROW = 10, 5, 3
RULED = re.compile(r"^[ |:]*-[ |:-]*\r?$", re.MULTILINE)
OUTER_BARS = re.compile(r"^ *\||\|[ \r]*$", re.MULTILINE)
FOOTNOTE = re.compile(r"(?<=[\w.)])\[(?:[a-z]|[0-9]{1,2})\]$")
DASHES = ("-", "--", "\N{EN DASH}", "\N{EM DASH}")
TRUTHS = dict.fromkeys(("yes", "oui", "true", "vrai", "x", "1"), True) | dict.fromkeys(
    ("no", "non", "false", "faux", "0"), False
)
NO_PLACE = msg("The library does not keep this.")
HOW_TO_PASTE = msg("Paste a line of headings, then one line for each entry.")

Grid = list[tuple[int, list[str]]]
"""The cells of each line that has any, with its number."""


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]
    label: str
    shape: Shape


def columns_of(model: type[Item]) -> list[Column]:
    """Whatever fits in a cell, an entry's own fields before those of its parts."""
    return sorted(_columns(Shape(model), ()), key=lambda column: len(column.path))


def _columns(model: Shape, path: tuple[str, ...]) -> Iterator[Column]:
    for name, shape in model.fields().items():
        if shape.is_model:
            yield from _columns(shape, (*path, name))
        elif shape.origin is dict:
            value = replace(shape.value(), nullable=True)
            yield from (Column((*path, name, key), word, value) for key, word in shape.item().choices.items())
        elif not (shape.origin is list and shape.item().is_model):
            yield Column((*path, name), shape.label, shape)


def grid(text: str, titles: int | None, otherwise: Message | None) -> Grid:
    """From its line of headings on. A text that has none is told what it might `otherwise` be."""
    lines = _lines("\n" * (titles or 0) + text.split("\n", titles or 0)[-1])
    if len(lines) < 2 or (titles is None and _is_running_text(lines)):
        advice = otherwise and msg("No entry was found. {advice} {more}", advice=HOW_TO_PASTE, more=otherwise)
        raise Refusal(advice or HOW_TO_PASTE, "text")
    return lines


def _is_running_text(lines: Grid) -> bool:
    """Its first line is several words, or has a mark that few of the others have."""
    (_top, first), *rows = lines
    if len(first) < 2 or len(first[0].split()) > LONGEST_NAME_IN_WORDS:
        return len(first[0].split()) > 1
    return 2 * sum(len(cells) > 1 for _line, cells in rows) < len(rows) > 2


def read(library: Library, books: BookText, table: str, lines: Grid, *, is_titled: bool) -> Written:
    """An unknown column is passed over only where the name and one more are known."""
    (top, headings), *rows = _without_row_numbers(lines)
    model, written, meanings = library.entry_models()[table], Written(), _Meanings(library)
    columns = _headed(model, top, headings, books.headings.get(table, {}))
    if unknown := [heading[:40] for heading, column in zip(headings, columns, strict=True) if heading and not column]:
        problem = msg("There is no such column. They are: {known}.", known=[each.label for each in columns_of(model)])
        if not is_titled or sum(map(bool, columns)) < 2:
            raise fault(top, unknown[0], problem)
        problem = NO_PLACE if all(map(books.is_an_aside, unknown)) else problem
        written.warnings.append(msg("Left out: {names}. {problem}", names=unknown, problem=problem))
    rows = _without_headings(rows, headings)
    if below := _below_the_table(rows, len(headings)):
        rows, first = rows[: -len(below)], str(below[0][0])
        written.warnings.append(msg("From line {line} on, the text is outside the table, and is left out.", line=first))
    for line, cells in rows:
        values, doubts = dict[str, Any](), []
        for place, (cell, heading, column) in enumerate(zip_longest(cells, headings, columns)):
            if cell and not heading:
                raise fault(line, place + 1, msg("This cell has no heading."))
            if cell and column and (cell := FOOTNOTE.sub("", cell)) not in DASHES:
                key = ".".join(column.path)
                if (counted := books.first_in(table, key, cell) or cell) != cell:
                    doubts.append(read_as(line, cell[:LONGEST_QUOTE], counted))
                told = books.cell(table, key, counted, heading)
                if not told and books.is_only_words(table, key, cell):
                    doubts.append(left_out(line, cell))
                else:
                    values = merge(values, told or _values(meanings, column, line, counted))
        if not (values := values and books.implied(table, values)):
            continue
        written.entries.append((line, values))
        written.warnings += (about(values["name"], doubt) if "name" in values else doubt for doubt in doubts)
        written.warnings += books.doubts(table, line, values)
    if not written.entries:
        raise Refusal(HOW_TO_PASTE, "text")
    return written


def _without_row_numbers(lines: Grid) -> Grid:
    """A spreadsheet's own may be copied with its cells."""
    numbered = list(takewhile(lambda row: row[1][0].isdecimal(), lines))
    if len(numbered) < 2:
        return lines
    return [(line, cells[1:]) for line, cells in numbered if any(cells[1:])] + lines[len(numbered) :]


def _without_headings(rows: Grid, headings: list[str]) -> Grid:
    """They come again on each page, or under the title of each part."""
    again = {place for place, (_line, cells) in enumerate(rows) if cells == headings and len(cells) > 1}
    above = (place - 1 for place in again if place > 1 and rows[place - 1][0] > rows[place - 2][0] + 1)
    again |= {place for place in above if sum(map(bool, rows[place][1])) == 1}
    return [row for place, row in enumerate(rows) if place not in again]


def _below_the_table(rows: Grid, width: int) -> Grid:
    """The notes that follow it after a blank line. Lines that could be names are its own, unless its rows are full."""
    if sums := [at for at in range(max(2, len(rows) - 2), len(rows)) if _is_of_sums(rows[at][1])]:
        return rows[sums[0] :]
    if len(rows) > 2 and rows[-1][0] > rows[-2][0] + 1 and _is_a_foot(rows[-1][1], width):
        return rows[-1:]
    lone = list(takewhile(lambda row: sum(map(bool, row[1])) == 1, reversed(rows[1:])))
    starts = (at for at in range(len(rows) - len(lone), len(rows)) if rows[at][0] > rows[at - 1][0] + 1)
    below = rows[next(starts, len(rows)) :]
    are_notes = any(len("".join(cells).split()) > LONGEST_NAME_IN_WORDS for _, cells in below)
    are_the_others_full = all(sum(map(bool, cells)) > FULL_ROW for _, cells in rows[: len(rows) - len(below)])
    return below if width > 2 and (are_notes or (rows[len(below) + 2 :] and are_the_others_full)) else []


def _is_a_foot(cells: list[str], width: int) -> bool:
    """A note in the far columns, or the names of a workbook's sheets, which may be copied with it."""
    are_tabs = 1 < len(cells) <= width // 2 and not re.search("[0-9]", "".join(cells))
    is_a_note = not any(cells[: max(2, width // 2)]) or next(filter(None, cells)).endswith(":")
    return are_tabs or is_a_note


def _is_of_sums(cells: list[str]) -> bool:
    return bool(SUMS.fullmatch(_plain(cells[0] or " ".join(cells).split()[0])))


def fault(line: int, column: Param, problem: Param) -> Refusal:
    message = msg("Line {line}, column “{column}”: {problem}", line=line, column=column, problem=problem)
    return Refusal(message, "text")


def _lines(text: str) -> Grid:
    """The headings show which mark divides them."""
    headings = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in "\t|;," if mark in headings), "\t")
    if delimiter == "|":
        text = OUTER_BARS.sub("", RULED.sub("", text))
    stream = io.StringIO(requoted(text, delimiter), newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, number = [], 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(msg("Line {line} cannot be read. Check its quotation marks.", line=number), "text") from None
    return lines


def titles_above(text: str, other_names: str) -> int | None:
    """How many lines stand above the heading "Name". None, if there is no such heading, and so no table."""
    names = set(map(_plain, in_every_language(msg("Name"))))
    others = set(filter(None, map(_plain, other_names.split("|"))))
    for place, (line, below) in enumerate(pairwise([*text.split("\n", MOST_TITLES + 1)[: MOST_TITLES + 1], ""])):
        cells = [_plain(cell) for cell in re.findall(r"[^\t|;,]+", line) if ":" not in cell]
        if names.intersection(cells) or (
            len(cells) > 1
            and not cells[-1].isdigit()
            and (below.strip() or "\t" in line)
            and others.intersection(cells[: len(cells) // 2])
        ):
            return place
    return None


def _plain(words: str) -> str:
    """So that "A.R.", "ar" and "AR" are one heading."""
    return re.sub(r"[\W_]", "", fold(words))


def _headed(model: type[Item], line: int, headings: list[str], others: dict[str, str]) -> list[Column | None]:
    """A blank or unknown heading stands over no column. Nor does the second of a book's two for one thing."""
    columns = columns_of(model)
    names = [{".".join(column.path), column.path[-1]} for column in columns]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for known, column in zip(names, columns_of(model), strict=True):
                known.update(spellings(column.label))
    headed = {_plain(name): column for column, known in zip(columns[::-1], names[::-1], strict=True) for name in known}
    by_key = {".".join(column.path): column for column in columns}
    own = set(headed)
    headed = {
        _plain(name) or name: by_key[key] for key, all_of in others.items() for name in all_of.split("|")
    } | headed
    found: list[Column | None] = []
    for heading in headings:
        match = headed.get(_plain(heading) or heading)
        if match and match in found:
            first, again = _plain(headings[found.index(match)]), _plain(heading)
            if first == again or {first, again} <= own:
                raise fault(line, heading, msg("This column stands twice."))
            match = None
        found.append(match)
    return found


class _Meanings:
    """The value that a cell gives by itself, or by its word in any language. Each set of words is spelt out once."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.known: dict[object, dict[str, Any]] = {}

    def of_entry(self, table: str, cell: str) -> Any:
        return self._find(table, ((row.name, named(row.name)) for row in getattr(self.library, table)), cell)

    def of_word(self, figure: str, cell: str) -> Any:
        return self._find(figure, ((word, named(word)) for word in getattr(self.library, figure)), cell)

    def of_choice(self, words: Mapping[Any, Message], cell: str) -> Any:
        return self._find(tuple(words), words.items(), cell)

    def _find(self, key: object, words: Iterable[tuple[Any, Message]], cell: str) -> Any:
        if key not in self.known:
            pairs = [(fold(said), value) for value, word in words for said in (str(value), *in_every_language(word))]
            self.known[key] = dict(reversed(pairs))
        return self.known[key].get(fold(cell), cell)


def _values(meanings: _Meanings, column: Column, line: int, cell: str) -> dict[str, Any]:
    try:
        value = _value(meanings, column.shape, cell)
    except forms.ValidationError as error:
        quoted = msg("“{text}”", text=cell[:LONGEST_QUOTE])
        raise fault(line, column.label, about(quoted, error.messages[0])) from None
    for step in reversed(column.path):
        value = {step: value}
    return dict(value)


def _value(meanings: _Meanings, shape: Shape, cell: str) -> Any:
    """What is not recognised stays as it was typed, for the model to refuse."""
    if shape.origin is list and shape.item().origin is not int:
        words = [_value(meanings, shape.item(), word.strip()) for word in re.split(r"[,;+]", cell) if word.strip()]
        return [meanings.of_word(usual.figure, word) for word in words] if (usual := shape.hint(Suggested)) else words
    if ref := shape.hint(Ref):
        return meanings.of_entry(ref.table, cell)
    if shape.choices:
        return meanings.of_choice(shape.words, cell)
    if shape.origin is bool:
        return TRUTHS.get(fold(cell), cell)
    if usual := shape.hint(Suggested):
        return meanings.of_word(usual.figure, cell)
    return inputs.plain_field(shape).to_python(cell.removesuffix("%").strip() if shape.origin is int else cell)

"""Reads a table pasted from a spreadsheet into entries. Its first line names the columns."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation

from campaigns.library import services
from campaigns.locks import locked
from campaigns.models import Campaign
from campaigns.schema_forms import inputs
from campaigns.schema_forms.shapes import Shape
from campaigns.words import in_every_language, spellings
from rules.errors import Refusal
from rules.library import Item, Library
from rules.rulebook import Rulebook
from rules.schema import Ref, merge, new_id
from rules.text import Message, Param, fold, msg, named

LONGEST_TEXT = 200_000
TRUTHS = dict.fromkeys(("yes", "oui", "true", "vrai", "x", "1"), True) | dict.fromkeys(
    ("no", "non", "false", "faux", "0"), False
)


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


def add_pasted(campaign: Campaign, *, table: str, text: str) -> list[Item]:
    with locked(campaign):
        entries = read(campaign.rulebook, table, text)
        services.save_table(campaign, table, [*services.table_of(campaign.rulebook.library, table), *entries])
    return entries


def read(rulebook: Rulebook, table: str, text: str) -> list[Item]:
    """The entries as they would be stored. The first fault refuses them all."""
    room = services.MOST_ENTRIES - len(services.table_of(rulebook.library, table))
    lines = _lines(text)
    if len(lines) < 2:
        raise Refusal(msg("Paste a line of headings, then one line for each entry."), "text")
    (top, headings), *rows = lines
    if len(rows) > room:
        raise Refusal(msg("A table of the library holds at most {limit} entries.", limit=services.MOST_ENTRIES), "text")
    model = rulebook.library.entry_models()[table]
    columns = _headed(model, top, headings)
    entries: dict[str, Item] = {}
    for line, cells in rows:
        values = _values(rulebook.library, columns, line, cells)
        try:
            entry = services.admit(rulebook, table, values | {"id": new_id()})
        except Refusal as refusal:
            labels = (c.label for c in columns_of(model) if f"{refusal.field}.".startswith(".".join(c.path) + "."))
            raise _fault(line, next(labels, refusal.field), refusal.fields[refusal.field]) from None
        if entries.setdefault(fold(entry.name), entry) is not entry:
            raise _fault(line, msg("Name"), msg("“{name}” is in this list twice.", name=entry.name))
    return list(entries.values())


def _fault(line: int, column: Param, problem: Param) -> Refusal:
    message = msg("Line {line}, column “{column}”: {problem}", line=line, column=column, problem=problem)
    return Refusal(message, "text")


def _lines(text: str) -> list[tuple[int, list[str]]]:
    """The cells of each line that has any, with its number. The headings show which mark divides them."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(msg("This has at most {limit} characters.", limit=LONGEST_TEXT), "text")
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    headings = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in "\t;," if mark in headings), "\t")
    stream = io.StringIO(_requoted(text, delimiter), newline="")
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


def _requoted(text: str, delimiter: str) -> str:
    """A clipboard does not escape a cell that merely begins with words in quotes: `"Old Betsy" rifle`. CSV must."""
    ends = rf"{delimiter}\r\n"
    wrapped, bare = rf'("(?:[^"]|"")*+") *(?![^{ends}])', rf'("[^"{ends}]*"[^{ends}]*)'
    cell = re.compile(rf"(?<![^{ends}]) *(?:{wrapped}|{bare})")
    return cell.sub(lambda found: found[1] or '"{}"'.format(found[2].replace('"', '""')), text)


def _plain(words: str) -> str:
    """So that "A.R.", "ar" and "AR" are one heading."""
    return re.sub(r"[\W_]", "", fold(words))


def _headed(model: type[Item], line: int, headings: list[str]) -> list[Column | None]:
    """A blank heading stands over no column."""
    columns = columns_of(model)
    names = [{".".join(column.path), column.path[-1]} for column in columns]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for known, column in zip(names, columns_of(model), strict=True):
                known.update(spellings(column.label))
    found: list[Column | None] = []
    for heading in headings:
        fits = (c for c, known in zip(columns, names, strict=True) if _plain(heading) in map(_plain, known))
        match = next(fits, None)
        if heading and not match:
            labels = [column.label for column in columns]
            raise _fault(line, heading[:40], msg("There is no such column. They are: {known}.", known=labels))
        if match and match in found:
            raise _fault(line, heading, msg("This column stands twice."))
        found.append(match)
    return found


def _values(library: Library, columns: list[Column | None], line: int, cells: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for place, cell in enumerate(cells):
        if not cell:
            continue
        if place >= len(columns) or not (column := columns[place]):
            raise _fault(line, place + 1, msg("This cell has no heading."))
        try:
            value = _value(library, column.shape, cell)
        except forms.ValidationError as error:
            raise _fault(line, column.label, error.messages[0]) from None
        for step in reversed(column.path):
            value = {step: value}
        values = merge(values, value)
    return values


def _value(library: Library, shape: Shape, cell: str) -> Any:
    """What is not recognised stays as it was typed, for the model to refuse."""
    if shape.origin is list and shape.item().origin is not int:
        return [_value(library, shape.item(), word.strip()) for word in re.split(r"[,;+]", cell) if word.strip()]
    if ref := shape.hint(Ref):
        return _meant(cell, {row.name: named(row.name) for row in getattr(library, ref.table)})
    if shape.choices:
        return _meant(cell, shape.words)
    if shape.origin is bool:
        return TRUTHS.get(fold(cell), cell)
    return inputs.plain_field(shape).to_python(cell.removesuffix("%") or cell if shape.origin is int else cell)


def _meant(cell: str, words: dict[Any, Message]) -> Any:
    """The value that a cell gives by itself, or by its word in any language."""
    wanted = fold(cell)
    for value, word in words.items():
        if wanted in map(fold, (str(value), *in_every_language(word))):
            return value
    return cell

"""A roster in a spreadsheet, read and written. The game's rulebook says what the columns are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

from django.utils import formats

from campaigns.words import in_every_language, say
from characters.imports import omissions, workbooks
from characters.models import Character
from rules.errors import Refusal
from rules.found import Found
from rules.rulebook import Rulebook
from rules.spreadsheet import table
from rules.spreadsheet.columns import LEFT_OUT, Columns
from rules.spreadsheet.quotes import requoted
from rules.tally import Tally
from rules.text import Message, msg

LONGEST_CSV_CELL, LONGEST_XLSX_CELL = 2_000_000, 32_767
LONGEST_TOP = 200_000
"""The headings are looked for in so many characters."""
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""What a spreadsheet would run. In a CSV file an apostrophe goes before it, and comes off when it is read back."""

csv.field_size_limit(LONGEST_CSV_CELL)


def columns_of(book: Rulebook) -> Columns:
    known: dict[str, list[str]] = {}

    def spellings(message: Message) -> list[str]:
        if (key := repr(message)) not in known:
            known[key] = in_every_language(message)
        return known[key]

    return book.columns_model(book, say, spellings)


def read_xlsx(data: bytes, book: Rulebook, rng: Random) -> list[Found]:
    """The characters of the first sheet that has headings, in an xlsx or an ods file."""
    columns, lacks_names = columns_of(book), False
    for grid in workbooks.grids(data):
        top = list(islice(grid, table.LAST_HEADING_LINE))
        if found := table.read(chain(top, grid), columns, rng):
            return found
        lacks_names |= bool(table.rows_without_names(top, columns))
    if lacks_names:
        raise table.no_name_column()
    raise Refusal(msg("No sheet of this file has a row of headings, with “Name” and at least one figure."))


def read_delimited(text: str, book: Rulebook, rng: Random, columns: Columns | None = None) -> list[Found] | None:
    """None if the text is no roster. The separator is the one that gives a row of headings."""
    columns, (text, separators) = columns or columns_of(book), _separated(text)
    for separator in separators:
        if table.has_headings(_top(text, separator), columns):
            return table.read(_rows(text, separator, strict=True), columns, rng)
    return None


def rows_without_names(text: str, columns: Columns) -> int:
    """Of a text that would be a roster, if it had a column of names."""
    text, separators = _separated(text)
    return max(table.rows_without_names(_top(text, each), columns) for each in separators)


def _top(text: str, separator: str) -> Iterator[list[str]]:
    lines = islice(io.StringIO(text[:LONGEST_TOP]), table.LAST_HEADING_LINE)
    return _rows("".join(lines), separator, strict=False)


def _separated(text: str) -> tuple[str, str]:
    """The text without its empty last rows, and the separators that it may have."""
    text, separators = text.removeprefix("\N{BYTE ORDER MARK}"), "\t;,"
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1].replace('"', ",")
    last_row = text.find("\n", len(text.rstrip(" \r\n\t;,")))
    return text if last_row < 0 else text[:last_row], separators


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    """If `strict`, a quotation mark that is never closed is refused, since it would swallow the rows after it."""
    end = "\N{SYMBOL FOR END OF TEXT}"
    stream = io.StringIO(f"{requoted(text, separator)}\n{end}", newline=None)
    rows = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in rows:
            if row == [end]:
                return
            if not (row and row[-1].endswith(f"\n{end}")):
                yield [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
                line = rows.line_num + 1
    except csv.Error:
        pass
    if strict:
        raise Refusal(msg("Line {line} cannot be read. Check its quotation marks.", line=line))


def roster_rows(book: Rulebook, characters: Iterable[Character]) -> Iterator[list[str | int]]:
    columns = columns_of(book)
    yield [say(column.label) for column in columns.all]
    for each in characters:
        yield columns.write(each.name, each.kind, each.sheet, Tally.load(each.tally))  # type: ignore[arg-type]


def roster_table(book: Rulebook, characters: list[Character], longest_cell: int) -> list[list[str | int]]:
    """The rows, with a last column that says what each leaves out, if any does."""
    columns, (headings, *rows) = columns_of(book), roster_rows(book, characters)
    remarks = []
    for character, row in zip(characters, rows, strict=True):
        tally = character.spent
        cut = (heading for heading, cell in zip(headings, row, strict=True) if len(str(cell)) > longest_cell)
        lost = omissions.beside_the_sheet(character, has_tally=all(map(columns.carries, (*tally.counts, *tally.marks))))
        remarks.append(say([*(msg("the end of {column}", column=heading) for heading in cut), *lost]))
    if not any(remarks):
        return [headings, *rows]
    return [[*row, last] for row, last in zip([headings, *rows], [say(LEFT_OUT.label), *remarks], strict=True)]


def write_csv(rows: Iterable[list[str | int]]) -> bytes:
    """With a mark, and the separator that the reader's Excel expects: a semicolon where decimals take a comma."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[list[str | int]]) -> bytes:
    from openpyxl import Workbook  # noqa: PLC0415 - It is large, and an idle server does without it.
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell  # noqa: PLC0415

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes, sheet.column_dimensions["A"].width = "B2", 28

    def as_text(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([value if isinstance(value, int) else as_text(value) if value else None for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()

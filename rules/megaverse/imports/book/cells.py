"""Cells that were copied from a spreadsheet or a page's table, put into rows that each tell of one thing."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from rules.megaverse.imports.book.measures import has_a_digit
from rules.megaverse.imports.book.tables import KINDS
from rules.megaverse.imports.book.terms import COLUMNS, is_descriptive, key_of
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line, line_of

OPEN_CELL, CLOSED_CELL = re.compile(r'\t"[^"\t]*$'), re.compile(r'[^"\t]*"(?:\t|$)')
TIGHT = re.compile(r"[,;](?<!&nbsp;)(?<!&amp;)(?<!&[gl]t;)(?:(?<![0-9],)(?=\S)|(?=[^\s0-9])|(?=[0-9]+,))")
TOTALS = ("total", "totals", "final", "max", "maximum")
LEAST_ROWS, LONGEST_ROW, MOST_COLUMNS, TALLEST_CELL = 5, 5000, 100, 10


def whole(lines: list[Line]) -> list[Line]:
    """A spreadsheet puts a cell that has several lines in quotation marks."""
    done, end = list[Line](), 0
    for start in (at for at, line in enumerate(lines) if '\t"' in line.raw and OPEN_CELL.search(line.raw)):
        closing = (at for at in range(start + 1, min(start + TALLEST_CELL, len(lines))) if '"' in lines[at].raw)
        if start >= end and (last := next(closing, 0)) and CLOSED_CELL.match(lines[last].raw):
            raw = "; ".join(line.raw for line in lines[start : last + 1])
            raw = re.sub(r'\t"([^"]*)"', r"\t\1", re.sub(r'^([^\t]+)\t"([^"]*)"\s*$', r"\1: \2", raw))
            done += [*lines[end:start], line_of(lines[start].number, raw)]
            end = last + 1
    return done + lines[end:]


def with_tabs(lines: list[Line]) -> list[Line]:
    """A spreadsheet may have been saved with commas or semicolons."""
    done, of_all = list[Line](), _mark([line for line in lines if line.raw.strip('" ')])
    for _is_filled, run in groupby(lines, lambda line: bool(line.raw.strip())):
        rows = list(run)
        mark = _mark(rows) or (of_all if any(TIGHT.search(row.raw) for row in rows) else "")
        if mark and not any(row.raw[LONGEST_ROW:] for row in rows):
            rows = [line_of(row.number, "\t".join(next(csv.reader([row.raw], delimiter=mark)))) for row in rows]
        done += rows
    return done


def _mark(rows: list[Line]) -> str:
    return next((mark for mark in ",;" if _parts_cells(mark, rows)), "") if rows[2:] else ""


def _parts_cells(mark: str, rows: list[Line]) -> bool:
    """Many rows end in empty cells, or nearly all have such a mark with no space after it, outside any number."""
    if sum(row.raw.endswith(2 * mark) for row in rows) >= max(LEAST_ROWS, len(rows) / 10):
        return True
    tight = sum(mark in "".join(TIGHT.findall(row.raw)) for row in rows if mark in row.raw and "\t" not in row.raw)
    return tight > max(2, 0.6 * len(rows))


def in_rows(lines: list[Line], labels: Labels) -> list[Line]:
    done: list[Line] = []
    for is_tabbed, run in groupby(lines, lambda line: "\t" in line.raw and bool(line.text)):
        rows = list(run)
        rows = _unnumbered(rows) if is_tabbed else rows
        if is_tabbed and len(rows) > 2 and all(re.fullmatch(r"\t[^\t]+", row.raw) for row in rows):
            # Each cell has a line. The first may lack its tab, and so stand above the rest.
            with_first = _rows([done[-1], *rows], labels) if done and done[-1].text else []
            if with_first and not _width(rows, labels) > _width([done[-1], *rows], labels):
                done[-1:], rows = [], with_first
            else:
                rows = _rows(rows, labels) or rows
        done += [row for table in _tables(rows, labels) for row in _turned(table, labels)] if is_tabbed else rows
    return done


def _turned(rows: list[Line], labels: Labels) -> list[Line]:
    return (
        _totals(rows, labels)
        or _by_person(rows, labels)
        or _upright(rows, labels)
        or [each for row in _without_margin(rows) for each in _apart(row, labels)]
    )


def _tables(rows: list[Line], labels: Labels) -> list[list[Line]]:
    """One may stand beside another, or right under it from a row of headings on."""
    parts: list[list[Line]] = []
    for row in rows:
        first, second, *_others = *_cells(row), ""
        is_headed = COLUMNS.get(key_of(first)) in KINDS and key_of(second) in COLUMNS and not has_a_digit(row.text)
        parts += [[]] * (is_headed or not parts)
        parts[-1].append(row)
    return [table for part in parts for table in _side_by_side(part, labels)]


def _side_by_side(rows: list[Line], labels: Labels) -> list[list[Line]]:
    """The tables that an empty column or one of labels parts, each under its own headings.

    A first column may be several wide.
    """
    table = [_cells(row) for row in rows]
    if len(rows) < 2 or has_a_digit(rows[0].text.replace("H2H", "")) or max(map(len, table)) > MOST_COLUMNS:
        return [rows]
    parts: list[list[int]] = [[]]
    for column in sorted({at for cells in table for at, cell in enumerate(cells) if cell}):
        is_of_labels = sum(bool(labels.key(cell)) for cells in table[1:] for cell in cells[column : column + 1]) > 2
        parts += [[]] * (len(parts[-1]) > 1 and (is_of_labels or parts[-1][-1] + 1 < column))
        parts[-1].append(column)
    if len(parts) < 2 or len(parts[-1]) < 2:
        return [rows]
    cut = (
        [
            (row.number, "\t".join("".join(cells[at : at + 1]) for at in part))
            for row, cells in zip(rows, table, strict=True)
        ]
        for part in parts
    )
    return [[line_of(number, raw) for number, raw in part if raw.strip()] for part in cut]


def _totals(rows: list[Line], labels: Labels) -> list[Line]:
    """A sheet that works its figures out has their labels along one edge, and a row or a column of totals."""
    table = [[(row.number, cell) for cell in _cells(row)] for row in rows]
    for grid in (table, list(zip(*table, strict=False))):
        totals = next((row for row in reversed(grid[1:]) if key_of(row[0][1]) in TOTALS), None)
        if totals and sum(bool(labels.key(head)) for _line, head in grid[0]) > 2:
            pairs = zip(grid[0][1:], totals[1:], strict=False)
            return [line_of(line, f"- {head}: {cell}") for (_top, head), (line, cell) in pairs if head and cell]
    return []


def _width(cells: list[Line], labels: Labels) -> int:
    """That of the headings with which these cells begin, if they fill whole rows."""
    keys = list(takewhile(bool, (COLUMNS.get(key_of(cell.text)) or labels.key(cell.text) for cell in cells)))
    heads = next((place for place, key in enumerate(keys) if key in keys[:place]), len(keys))
    return next((width for width in range(heads, 1, -1) if not len(cells) % width), 0)


def _rows(cells: list[Line], labels: Labels) -> list[Line]:
    """With no headings, they must be pairs of a label and its figure."""
    are_pairs = not len(cells) % 2 and sum(cell.text[0] in "+0123456789" for cell in cells[1::2]) * 4 >= len(cells)
    width = _width(cells, labels) or 2 * are_pairs
    rows = (cells[start : start + width] for start in range(0, len(cells), width)) if width else ()
    return [line_of(row[0].number, "\t".join(cell.raw.strip() for cell in row)) for row in rows]


def _cells(row: Line) -> list[str]:
    return [cell.strip() for cell in row.raw.rstrip().split("\t")]


def _unnumbered(rows: list[Line]) -> list[Line]:
    """A spreadsheet's letters and numbers may be copied with it."""
    if _cells(rows[0])[0] in ("#", "No.") and rows[1:]:
        return [line_of(row.number, row.raw.partition("\t")[2]) for row in rows]
    if _cells(rows[0])[:3] != ["", "A", "B"]:
        return rows
    return [line_of(row.number, re.sub(r"^[0-9]+\t", "", row.raw)) for row in rows[1:]] or rows


def _without_margin(rows: list[Line]) -> list[Line]:
    """What a spreadsheet has in a last column, beyond an empty one, is remarks. They follow the rows."""
    table = [_cells(row) for row in rows]
    last = max(map(len, table)) - 1
    if last < 3 or any(any(cells[last - 1 : last]) for cells in table):
        return rows
    remarks = [(row.number, cells[last]) for row, cells in zip(rows, table, strict=True) if cells[last:]]
    return [
        *(line_of(row.number, "\t".join(cells[: last - 1])) for row, cells in zip(rows, table, strict=True)),
        *(line_of(number, f"- Note: {text}") for number, text in remarks if not is_descriptive(text)),
    ]


def _by_person(rows: list[Line], labels: Labels) -> list[Line]:
    """Where each column is a character, under its name."""
    (corner, *names), *body = map(_cells, rows)
    is_by_name = names[1:] and all(
        name[:1].isupper() and not (labels.key(name) or key_of(name) in COLUMNS) for name in names
    )
    if (
        not is_by_name
        or (corner and labels.key(corner) != "name")
        or sum(bool(labels.key(cells[0])) for cells in body) < LEAST_ROWS
    ):
        return []
    return [
        line_of(row.number, f"{cells[0]}: {cells[column]}" if row is not rows[0] else f"Name: {name}")
        for column, name in enumerate(names, 1)
        for row, cells in zip(rows, map(_cells, rows), strict=True)
        if cells[column : column + 1] not in ([], [""])
    ]


def _upright(rows: list[Line], labels: Labels) -> list[Line]:
    """One character in one long row, under headings of which many are labels. Its first cell is its name."""
    heads, *body = map(_cells, rows)
    if len(body) != 1 or labels.key(heads[0]) or sum(bool(labels.key(head)) for head in heads) < LEAST_ROWS:
        return []
    pairs = zip(["Name", *heads[1:]], body[0], strict=False)
    told = (
        cell if items.DAMAGE.search(cell) and not labels.key(head) else f"{head}: {cell}"
        for head, cell in pairs
        if cell
    )
    return [line_of(rows[1].number, f"- {text}") for text in told]


def _apart(row: Line, labels: Labels) -> Iterator[Line]:
    """A row may hold several lists, with an empty column between them, or several labels with their values."""
    groups = [list(cells) for is_filled, cells in groupby(_cells(row), bool) if is_filled]
    if len(groups) > 1 and labels.key(groups[0][0]) and not any(len(group) % 2 for group in groups):
        cells = [cell for group in groups for cell in group]
        pairs = zip(cells[::2], cells[1::2], strict=True)
        yield from (line_of(row.number, f"- {label}\t{value}") for label, value in pairs)
    elif len(groups) == 1 and groups[0][2:] and all(cell.endswith(":") for cell in groups[0][::2]):
        yield line_of(row.number, "\t".join(groups[0]).replace(":\t", ": ").replace("\t", ", "))
    else:
        yield row

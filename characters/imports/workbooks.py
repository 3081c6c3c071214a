"""The sheets of an xlsx or ods file as grids of text, once the file is known to be of a size that is safe to open."""

import io
import zlib
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import BadZipFile

from characters.imports import workbook_size
from rules.errors import Refusal
from rules.spreadsheet.table import MOST_LINES
from rules.text import msg

MOST_SHEETS = 30
"""Of one workbook, in which to look for the roster."""
DAMAGED = (BadZipFile, EOFError, LookupError, RuntimeError, ValueError, expat.ExpatError, zlib.error)


def grids(data: bytes) -> Iterator[Iterator[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # noqa: PLC0415

    try:
        workbook_size.check(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for place, about in enumerate(workbook.sheets_metadata[:MOST_SHEETS]):
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_index(place).to_python(skip_empty_area=False, nrows=MOST_LINES + 1)
                yield ([_text(cell) for cell in row] for row in rows)
    except (CalamineError, *DAMAGED):
        raise Refusal(msg("This file cannot be read as a spreadsheet. Save it again as xlsx or CSV.")) from None


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)

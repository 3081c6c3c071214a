"""The sheets of an xlsx file as grids of text, once the file is known to be of a size that is safe to open."""

import io
import re
import zlib
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from rules.errors import Refusal, TooMuch
from rules.text import msg

MOST_UNPACKED_MB, MOST_CELLS = 60, 2_000_000
REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


def grids(data: bytes) -> Iterator[Iterator[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # noqa: PLC0415

    try:
        _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield ([_text(cell) for cell in row] for row in rows)
    except (BadZipFile, CalamineError, EOFError, KeyError, RuntimeError, ValueError, expat.ExpatError, zlib.error):
        raise Refusal(msg("This file cannot be read as a spreadsheet. Save it again as xlsx or CSV.")) from None


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def _check_size(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_MB * 1_000_000:
            raise TooMuch(msg("Unpacked, a spreadsheet is at most {most} MB.", most=MOST_UNPACKED_MB))
        for member in archive.infolist():
            with archive.open(member) as file:
                content = file.read(member.file_size)
            if b"sheetData" in content:
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Extent().note
                parser.Parse(content, True)


class _Extent:
    """Calamine makes room for every cell up to the last value, so one value in a far corner would fill the memory."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = 0

    def note(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c" and "r" not in attributes:
            self.column += 1
        elif tag == "c":
            if not (place := REFERENCE.fullmatch(attributes["r"].upper())):
                raise ValueError(attributes["r"])
            self.row, self.column = int(place[2]), 0
            for letter in place[1]:
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        elif tag in ("v", "is"):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.height * self.width > MOST_CELLS:
                raise TooMuch(msg("This spreadsheet spreads over too many cells. Copy the roster into a new one."))

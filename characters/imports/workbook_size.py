"""What a workbook would expand to. Calamine makes room for every cell up to a sheet's last value, and copies a shared
or repeated text into each cell that has it, so a few kilobytes can fill the memory. They are measured first."""

import io
import re
from abc import ABC, abstractmethod
from xml.parsers import expat
from zipfile import ZipFile

from rules.errors import TooMuch
from rules.text import msg

MOST_UNPACKED_MB, MOST_CELLS, MOST_LETTERS = 60, 2_000_000, 10_000_000
MOST_TAGS, DEEPEST = 4_000_000, 100
MAIN_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
"""Calamine tells the format by these. The binary one cannot be measured here."""
REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


def check(data: bytes) -> None:
    """Refuses a workbook that is past a limit, with all its sheets together. A damaged one raises as it may."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_MB * 1_000_000:
            raise TooMuch(msg("Unpacked, a spreadsheet is at most {most} MB.", most=MOST_UNPACKED_MB))
        (main,) = MAIN_PARTS.intersection(map(str.lower, archive.namelist()))
        measure = {"xl/workbook.xml": _Xlsx, "content.xml": _Ods}[main]()
        for member in sorted(archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()):
            with archive.open(member) as file:
                measure.take(file.read(member.file_size))


def _too_many_cells() -> TooMuch:
    return TooMuch(msg("This spreadsheet spreads over too many cells. Copy the roster into a new one."))


class _Measure(ABC):
    """Walks the parts of a file in which `mark` is found. A subclass says what each tag adds."""

    mark: re.Pattern[bytes]

    def __init__(self) -> None:
        self.tags = self.depth = self.letters = self.earlier_cells = 0
        self.row = self.column = self.height = self.width = 0
        self.text: list[str] = []

    def take(self, content: bytes) -> None:
        if not self.mark.search(content):
            return
        self.tags += content.count(b"<")
        if self.tags > MOST_TAGS:
            raise _too_many_cells()
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.buffer_text = self.text.append, True
        parser.Parse(content, True)

    def _refuse(self, *declared: object) -> None:
        raise ValueError(declared)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise ValueError(tag)
        self.open(tag.rpartition(":")[2], attributes)

    def _end(self, tag: str) -> None:
        self.depth -= 1
        self.close(tag.rpartition(":")[2])

    @abstractmethod
    def open(self, tag: str, attributes: dict[str, str]) -> None: ...

    @abstractmethod
    def close(self, tag: str) -> None: ...

    def start_sheet(self) -> None:
        self.earlier_cells += self.height * self.width
        self.row = self.column = self.height = self.width = 0

    def fill(self) -> None:
        """There is a value at the present row and column."""
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.earlier_cells + self.height * self.width > MOST_CELLS:
            raise _too_many_cells()

    def write(self, letters: int) -> None:
        self.letters += letters
        if self.letters > MOST_LETTERS:
            raise TooMuch(msg("A spreadsheet’s cells hold at most {most} characters of text.", most=MOST_LETTERS))


class _Xlsx(_Measure):
    mark = re.compile(rb"sheetData|sst xmlns|sst>")

    def __init__(self) -> None:
        super().__init__()
        self.is_shared = False
        self.lengths: list[int] = []
        """Of each shared text."""

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self._move_to(attributes.get("r"))
            self.is_shared = attributes.get("t") == "s"
        elif tag in ("v", "is", "si"):
            self.text.clear()
        elif tag == "row":
            self.row, self.column = _count(attributes.get("r", self.row + 1)), 0
        elif tag == "sheetData":
            self.start_sheet()

    def close(self, tag: str) -> None:
        if tag == "si":
            self.lengths.append(sum(map(len, self.text)))
        elif tag in ("v", "is"):
            self.fill()
            text = "".join(self.text)
            self.write(self.lengths[_count(text or 0)] if self.is_shared else len(text))

    def _move_to(self, reference: str | None) -> None:
        if reference is None:
            self.column += 1
            return
        if not (place := REFERENCE.fullmatch(reference.upper())):
            raise ValueError(reference)
        self.row, self.column = int(place[2]), 0
        for letter in place[1]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1


class _Ods(_Measure):
    mark = re.compile(b"table:table")

    def __init__(self) -> None:
        super().__init__()
        self.rows = self.copies = 1
        """How often the present row, and the present cell, are repeated."""

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            columns = _count(attributes.get("table:number-columns-repeated", 1))
            self.column, self.copies = self.column + columns, columns * max(1, self.rows)
            self.text.clear()
            if values := [value for name, value in attributes.items() if "value" in name or "formula" in name]:
                self.fill()
                self.write(self.copies * max(map(len, values)))
        elif tag == "table-row":
            self.rows = _count(attributes.get("table:number-rows-repeated", 1))
            self.row, self.column = self.row + max(1, self.rows), 0
        elif tag in ("s", "p"):
            self.write(self.copies * _count(attributes.get("text:c", 1)))
        elif tag == "table":
            self.start_sheet()

    def close(self, tag: str) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self.write(self.copies * sum(map(len, self.text)))


def _count(written: str | int) -> int:
    if (count := int(written)) < 0:
        raise ValueError(written)
    return count

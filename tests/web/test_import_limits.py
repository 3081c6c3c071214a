"""Small inputs that would cost a great deal. Each reader refuses them by name, under a cap on memory."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.capped import capped
from tests.sheets import plain
from tests.web.test_imports import BLOCK, send

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LONG = "x" * 32_000


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows, strings=(), sheets=1, prologue=""):
    book = Workbook()
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(file := io.BytesIO())
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for number in range(1, sheets + 1):
        members[f"xl/worksheets/sheet{number}.xml"] = (
            f"{prologue}<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
        )
    members["xl/sharedStrings.xml"] = f"<sst {MAIN}>{''.join(f'<si><t>{s}</t></si>' for s in strings)}</sst>"
    return zipped(members)


def ods(text, rows=1, columns=1):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}<text:p>{text}</text:p></table:table-cell>'
    content = f'<office:document-content><table:table table:name="A">{row}</table:table-row></table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"{content}</office:document-content>",
        }
    )


def corners(last):
    return f'<row r="1"><c r="A1"><v>1</v></c></row><row><c r="{last}"><v>1</v></c></row>'


def character(**parts):
    file = {"character": "roundkeeper", "format": 1, "game": "megaverse", "name": "Ada", "kind": "pc", "sheet": plain()}
    return json.dumps(file | parts)


PAST_A_LIMIT = {
    "xlsx, one string in many cells": (
        lambda: xlsx(("<row>" + '<c t="s"><v>0</v></c>' * 50 + "</row>") * 1000, [LONG]),
        "characters of text",
    ),
    "xlsx, many tall sheets": (lambda: xlsx(corners("B1000000"), sheets=10), "too many cells"),
    "xlsx, a far corner": (lambda: xlsx(corners("XFD1048576")), "too many cells"),
    "xlsx, empty cells": (lambda: xlsx("<row>" + "<c/>" * 5_000_000 + "</row>"), "too many cells"),
    "xlsx, deep": (lambda: xlsx("<row>" * 3_000_000), "cannot be read"),
    "xlsx, entities": (lambda: xlsx("&a;" * 100, prologue=f'<!DOCTYPE a [<!ENTITY a "{LONG}">]>'), "cannot be read"),
    "xlsx, large when unpacked": (lambda: xlsx(" " * 61_000_000), "60 MB"),
    "ods, a repeated cell": (lambda: ods("1", rows=1_000_000, columns=1000), "too many cells"),
    "ods, a repeated string": (lambda: ods(LONG, rows=1000, columns=50), "characters of text"),
    "ods, repeated spaces": (lambda: ods('<text:s text:c="2000000000"/>'), "characters of text"),
    "csv, rows": (lambda: "Name,IQ\n" + "Guard,9\n" * 500_000, "5000 characters"),
    "csv, blank rows": (lambda: "Name,IQ\n" + "\n" * 5_000_000 + "Guard,9", "rows"),
    "csv, cells": (lambda: "Name,IQ\n" + ("Guard" + ",9" * 1000 + "\n") * 2000, "values"),
    "csv, one wide row": (lambda: "Name,IQ\nGuard" + ",9" * 2_000_000, "values"),
    "csv, items": (lambda: "Name,Gear\n" + ("Guard," + "a;" * 100 + "\n") * 5000, "items"),
    "csv, one long list": (lambda: "Name,Gear\nGuard," + "a;" * 900_000, "values"),
    "csv, one long list within the count of values": (lambda: "Name,Gear\nGuard," + "a;" * 590_000, "items"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(4_000_000), "xls"),
    "stat block, lines": (lambda: BLOCK + "Gear: rope\n" * 20_001, "lines"),
    "Roll20, rows": (lambda: json.dumps({"core": {}, "magic": [{"name": "Zap"}] * 301}), "300 rows"),
    "stat block, characters": (lambda: "Ada\nI.Q. 9\n" * 5001, "5000 sheets"),
    "Roll20, keys": (lambda: json.dumps({"core": {str(key): 1 for key in range(350_000)}}), "values"),
    "Roll20, equipment": (lambda: json.dumps({"core": {"equipment": "a\n" * 1_500_000}}), "50,000 characters"),
    "Roll20, one wide row": (lambda: json.dumps({"core": {str(key): 1 for key in range(100_000)}}), "values"),
    "character file, lists": (lambda: character(sheet={"gear": [[]] * 1_200_000}), "values"),
    "character file, keys": (lambda: character(sheet={str(key): 1 for key in range(350_000)}), "values"),
    "character file, deep": (lambda: '{"a":' * 50_000, "JSON"),
}


@pytest.fixture
def warm(club):
    """The libraries that the readers load on first use are no part of the cost."""
    send(club, xlsx(""), status=400)
    send(club, BLOCK.encode())


def refusal(club, content):
    file = io.BytesIO(content if isinstance(content, bytes) else content.encode())
    with capped(megabytes=200):
        reply = club.gm.api.post(f"/api/v1/{club.path}imports/?save=true", {"file": file}, format="multipart")
    assert reply.status_code in (400, 413), reply.content[:300]
    return reply.json()["detail"]


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_an_input_past_a_limit_is_refused_with_its_cause(club, warm, case):
    make, cause = PAST_A_LIMIT[case]
    assert cause in refusal(club, make())


def test_a_universom_block_has_the_same_limit(new_club, warm):
    assert "lines" in refusal(new_club("universom"), "Strength: 12\n" + "Gear: rope\n" * 20_001)


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_blank_lines_after_a_stat_block_change_nothing(new_club, warm, system):
    club, block = new_club(system), b"Name: Ada\nStrength: 12"
    with capped(megabytes=100):
        padded = send(club, block + b"\n" * 5_000_000)
    assert padded["warnings"] == send(club, block)["warnings"]

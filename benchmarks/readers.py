"""What each reader of users' input costs a real server, at the usual size and at ten times that."""

import io
import json
import urllib.request
from collections.abc import Callable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from benchmarks.harness import OPENER, Account, Server, new_campaign, report, serve
from benchmarks.imports import roster

RUNS = 3
HEAD, TAIL = b'--part\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n', b"\r\n--part--\r\n"


def grid(size: int) -> list[list[str]]:
    return [line.split(",") for line in roster(size).splitlines()]


def xlsx(size: int) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in grid(size):
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(size: int) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in grid(size))
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<content><table:table table:name="A">{rows}</table:table></content>')
    return file.getvalue()


def block(size: int) -> bytes:
    lines = (
        "Gear: rope",
        "Weapon: Pistol",
        "Strength: 12",
        "Climbing 45%",
        "She hates the rain, and owes five crowns.",
    )
    return "\n".join(["Name: Ada", *lines * (size // len(lines))]).encode()


def roll20(size: int) -> bytes:
    rows = [{"name": f"Spell {n}", "ppecost": 5} | {f"key_{key}": 0 for key in range(150)} for n in range(size)]
    return json.dumps({"core": {"character_name": "Ada"}, "magic": rows}).encode()


def character_file(size: int) -> bytes:
    sheet = {"attributes": {}, "powers": [{"name": f"Spell {n}", "damage": "2d6"} for n in range(size)]}
    file = {"character": "roundkeeper", "format": 1, "game": "megaverse", "name": "Ada", "kind": "pc", "sheet": sheet}
    return json.dumps(file).encode()


def importer(make: Callable[[int], bytes]) -> Callable[[Account, str, int], Callable[[], Any]]:
    def prepare(gm: Account, campaign: str, size: int) -> Callable[[], Any]:
        headers = {"Authorization": f"Token {gm.token}", "Content-Type": "multipart/form-data; boundary=part"}
        request = urllib.request.Request(f"{gm.api_url}{campaign}imports/", HEAD + make(size) + TAIL, headers)
        return lambda: OPENER.open(request).read()

    return prepare


def paste(gm: Account, campaign: str, size: int) -> Callable[[], Any]:
    text = "Name;Damage;W.P.\n" + "".join(f"Blade {n};2D6 M.D.;Sword\n" for n in range(size))
    return lambda: gm.call(f"{campaign}library/weapons/paste/", {"text": text})


def pack(gm: Account, campaign: str, size: int) -> Callable[[], Any]:
    file = gm.call(f"{campaign}library/pack/")
    foes = file["library"]["foes"]
    file["library"]["foes"] = [foes[n % len(foes)] | {"id": f"foe{n}", "name": f"Foe {n}"} for n in range(size)]
    return lambda: gm.call(f"{campaign}library/pack/", file)


READERS = {
    "CSV of {} rows": (30, "megaverse", importer(lambda size: roster(size).encode())),
    "xlsx of {} rows": (30, "megaverse", importer(xlsx)),
    "ods of {} rows": (30, "megaverse", importer(ods)),
    "Megaverse stat block of {} lines": (60, "megaverse", importer(block)),
    "Universom stat block of {} lines": (30, "universom", importer(block)),
    "Roll20 export with {} spells": (30, "megaverse", importer(roll20)),
    "Character file with {} powers": (30, "megaverse", importer(character_file)),
    "Library paste of {} weapons": (30, "megaverse", paste),
    "Library pack with {} foes": (40, "megaverse", pack),
}


def measure(server: Server) -> None:
    """The least processor time of a few runs, each in a new campaign."""
    gm = server.add_user("gm")
    for name, (usual, system, prepare) in READERS.items():
        for size in (usual, usual * 10):
            costs = []
            for _ in range(RUNS):
                send = prepare(gm, new_campaign(gm, system=system), size)
                before = server.cpu_seconds()
                send()
                costs.append(server.cpu_seconds() - before)
            report(name.format(size), min(costs) * 1000, "ms", aim=None if size == usual else 2000)


if __name__ == "__main__":
    with serve() as running:
        measure(running)

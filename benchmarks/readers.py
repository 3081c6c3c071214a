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


CREATURE = """Slag Hound {}
Alignment: Miscreant.
Attributes: I.Q. lD4+1, M.E. 2D6, M.A. lD6, P.S. 2D6+16 (super-
natural), P.P. 2D6+9, P.E. 3D6+6, P.B. lD4, Spd. lD6xlO+20.
M.D.C. by Location:
Head - 40
Main Body - 6D6+30
Horror Factor: 12
Natural Abilities: Nightvision 300 feet (91 m), impervious to poison,
and bio-regenerates lD6 M.D.C. per hour.
Skills of Note: Prowl 65%, Land Navigation 80%, Climbing 60%/50%.
Attacks per Melee: Three.
Damage: Bite: 2D6 M.D., Claw: lD8 M.D.
Bonuses: +2 to strike and +3 to dodge, in addition to attribute bonuses.

{}
"""
PROSE = """They run in packs along the old rail lines, and the foundry towns leave scrap out for them at night.
Nobody has seen one sleep, or drink, or turn away from a fire that was still warm enough to lie in.
"""
SPELL = "Ember Lash {}\nRange: 60 feet\nDamage: 4D6 M.D.\nDuration: Instant\nSaving Throw: None\nP.P.E.: Seven\n{}\n"


def bestiary(kilobytes: int, paragraphs: int = 7) -> bytes:
    """By default, half a page for each creature."""
    each = len(CREATURE) + paragraphs * len(PROSE)
    return "".join(CREATURE.format(n, paragraphs * PROSE) for n in range(kilobytes * 1000 // each)).encode()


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


def spells(gm: Account, campaign: str, size: int) -> Callable[[], Any]:
    text = "".join(SPELL.format(n, 8 * PROSE) for n in range(size))
    return lambda: gm.call(f"{campaign}library/powers/paste/", {"text": text})


def pack(gm: Account, campaign: str, size: int) -> Callable[[], Any]:
    file = gm.call(f"{campaign}library/pack/")
    foes = file["library"]["foes"]
    file["library"]["foes"] += [foes[n % len(foes)] | {"id": f"foe{n}", "name": f"Foe {n}"} for n in range(size)]
    return lambda: gm.call(f"{campaign}library/pack/", file)


READERS = {
    "CSV of {} rows": (30, "megaverse", importer(lambda size: roster(size).encode())),
    "xlsx of {} rows": (30, "megaverse", importer(xlsx)),
    "ods of {} rows": (30, "megaverse", importer(ods)),
    "Megaverse stat block of {} lines": (60, "megaverse", importer(block)),
    "A bestiary of {} KB": (20, "megaverse", importer(bestiary)),
    "{} KB of bare stat blocks": (20, "megaverse", importer(lambda size: bestiary(size, 0))),
    "Library paste of {} spell entries": (10, "megaverse", spells),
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

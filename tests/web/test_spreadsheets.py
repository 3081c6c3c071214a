import io
import re
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import translation
from openpyxl import Workbook, load_workbook

from characters.imports import spreadsheets
from rules.errors import Refusal, TooMuch
from rules.megaverse.rulebook import Megaverse
from rules.tally import Tally
from rules.universom.rulebook import Universom

MEGAVERSE, UNIVERSOM = (game(game.starter(), next(iter(game.presets)), {}) for game in (Megaverse, Universom))


def read(text, book=MEGAVERSE):
    return spreadsheets.read_delimited(text, book, Random(1))


def workbook(rows, **cells):
    book = Workbook()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def figures(book, stored, tally):
    return book.columns_model(book, str, lambda word: [str(word)]).figures(stored, tally)


def test_a_roster_as_people_type_it():
    odile, bram = read(
        "sep=;\r\nLa bande;;\r\n\r\n"
        ";NOM;Niv.;px;Q.I.;Parade;Prowl (%);Joueur;qi\r\n;Odile;'2;2 100;12.0;+3;52 %;Max;12\r\n"
        ";NOM;Niv.;px;Q.I.;Parade;Prowl (%);Joueur;qi\r\n;Bram;1;2.100;9;;;;14\r\n;Total;3;;;;;;\r\n"
    )
    shown = figures(MEGAVERSE, odile.sheet, odile.tally)
    assert (odile.sheet["level"], odile.sheet["xp"], odile.sheet["notes"]) == (2, 2100, "Joueur: Max")
    assert (shown["attributes"]["iq"], shown["totals"]["parry"], [*shown["chances"].values()]) == (12, 3, [52])
    warnings = " ".join(map(str, bram.warnings))
    assert "Cell D6 (px): “2.100”" in warnings
    assert "Cell I6 (qi): “14”" in warnings
    assert "Row 7 is not a character" in warnings


@pytest.mark.parametrize(
    "text",
    [
        "Name: Bram, Level: 3\nIQ 12, ME 9",
        "Name\tBram\tAlignment\tAnarchist\nIQ\t12\tME\t9",
        "Bram\nIQ 12, ME 9\nName\tDamage\nSword\t1d8",
        "IQ\tME\tMA\n12\t9\t10",
    ],
)
def test_a_stat_block_is_no_roster(text):
    assert read(text) is None


def test_a_percentage_on_the_second_sheet_of_a_workbook():
    (found,) = spreadsheets.read_xlsx(workbook([["Nom", "FOR", "Mécanique"], ["Yann", 12, 0.57]]), UNIVERSOM, Random(1))
    assert figures(UNIVERSOM, found.sheet, found.tally)["chances"]["mechanics"] == 57


def test_what_is_too_large_or_cut_is_refused():
    with pytest.raises(TooMuch):
        read("Name,IQ\n" + "Guard,9\n" * 5001)
    with pytest.raises(TooMuch):
        spreadsheets.read_xlsx(workbook([["Name", "IQ"]], XFD1048576=1), MEGAVERSE, Random(1))
    with pytest.raises(Refusal, match="cannot be read"):
        spreadsheets.read_xlsx(workbook([["Name", "IQ"]])[:900], MEGAVERSE, Random(1))
    with pytest.raises(Refusal, match="Line 2"):
        read('Name,IQ\n"Bram,9\nOdile,12')


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("book", [MEGAVERSE, UNIVERSOM])
def test_an_export_reads_back_to_the_same_figures(book, language):
    rng = Random(3)
    tally = Tally({"successes:mechanics": 7}, {"open:mechanics": "yes"})
    gear = {"gear": [{"name": 'Rope (50"); wet', "kg": 1.5}], "notes": "- One\n- Two"}
    if book is MEGAVERSE:
        pod = {"name": "Pod", "damage": "1d6", "blast": True, "missile": True, "burst": 3, "burst_damage": "3d6"}
        gear |= {"weapons": [pod], "auto_dodge": 0, "punch": "2d6", "punch_is_mega": True, "horror_factor": 9}
    party = [
        SimpleNamespace(
            name=name, kind="pc", sheet=book.admit(book.random_sheet(rng) | gear, "pc", rng), tally=tally.dump()
        )
        for name in ("=1+1", "'@Bram", "-Zoé", "'Tis")
    ]
    with translation.override(language):
        rows = list(spreadsheets.roster_rows(book, party))
        text, data = spreadsheets.write_csv(rows).decode(), spreadsheets.write_xlsx(rows)
    assert not re.search(r"^[=-]1", text, re.MULTILINE)
    assert load_workbook(io.BytesIO(data)).active["A2"].data_type == "s"

    def kept(sheet):
        return re.sub(r"'(id|imported)': [^,}]+", "", str(sheet))

    for found in (read(text, book), spreadsheets.read_xlsx(data, book, rng)):
        for before, after in zip(party, found, strict=True):
            assert (after.name, after.warnings, kept(after.sheet)) == (before.name, [], kept(before.sheet))
            assert figures(book, after.sheet, after.tally) == figures(book, before.sheet, tally)


def test_a_player_downloads_only_what_they_may_read_and_edits_it(club, player, kesh, ogre):
    assert f"/{club.path}roster.csv" in player.browser.get(f"/{club.path}characters/").text
    assert b"Ogre" in club.gm.api.get(f"/api/v1/{club.path}roster.csv").content
    sheet = load_workbook(io.BytesIO(player.browser.get(f"/{club.path}roster.xlsx").content)).active
    headings, row = map(list, sheet.values)
    row[headings.index("Parry")] = 11
    (found,) = spreadsheets.read_xlsx(workbook([headings, row]), MEGAVERSE, Random(1))
    assert (found.name, figures(MEGAVERSE, found.sheet, found.tally)["totals"]["parry"]) == ("Kesh", 11)

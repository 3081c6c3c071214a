"""Rosters saved by LibreOffice Calc 7.4.

The party's workbook has a hidden first sheet, a merged title, an empty first column, formulas, a comment, formats for
percentages, signs and thousands, and a row of totals. Its CSV is in UTF-8, its txt in UTF-16 with tabs, and the crew's
CSV in Windows-1252 with semicolons.
"""

from pathlib import Path

import pytest

from tests.web.test_imports import send

FILES = Path(__file__).parent / "libreoffice"


@pytest.mark.parametrize("name", ["party.ods", "party.xlsx", "party.csv", "party.txt"])
def test_a_party_reads_the_same_in_every_format(club, name):
    helene, doc = send(club, (FILES / name).read_bytes(), save=True)["characters"]
    assert (helene["name"], doc["name"]) == ("Hélène à la hache", '"Doc" Hale')
    assert [(c["sheet"]["xp"], c["health"]["hp"], c["derived"]["bonuses"]["parry"]) for c in (helene, doc)] == [
        (4350, 21, 3),
        (0, 12, -1),
    ]
    assert [c["derived"]["skills"]["Prowl"]["chance"] for c in (helene, doc)] == [52, 30]
    assert list(doc["sheet"]["attributes"].values()) == [14, 9, 9, 9, 9, 9, 9, 9]
    assert [(w["name"], w["mega"]) for w in helene["sheet"]["weapons"]] == [("Zapper", True), ("Knife", False)]
    assert helene["sheet"]["notes"] == "Owes  5 crowns.\nHates “rain”."
    assert (helene["warnings"], [warning[:24] for warning in doc["warnings"]]) == ([], ["Row 6 is not a character"])


@pytest.mark.parametrize("name", ["equipage.ods", "equipage.csv"])
def test_a_french_crew(new_club, name):
    (maelle,) = send(new_club("universom"), (FILES / name).read_bytes())["characters"]
    assert (maelle["name"], maelle["warnings"]) == ("Maëlle Cœur", [])
    assert maelle["derived"]["skills"]["Mechanics"]["chance"] == 47
    assert [weapon["name"] for weapon in maelle["sheet"]["weapons"]] == ["Pistol"]


def test_an_xls_file_is_refused_with_the_way_out(club):
    assert "Save it as xlsx, ods or CSV" in send(club, (FILES / "party.xls").read_bytes(), status=400)["detail"]

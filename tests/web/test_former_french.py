"""Files that release 1.0 wrote for a French reader use terms that have changed since."""

from random import Random

from characters.imports.spreadsheets import columns_of
from rules.spreadsheet import table


def read(club, *rows):
    [found] = table.read([list(row) for row in rows], columns_of(club.campaign.rulebook), Random())
    return found.sheet


def test_a_roster_with_dommages(club):
    sheet = read(
        club,
        ("Nom", "PS", "Armes", "Pouvoirs"),
        ("Kesh", "12", "Fusil (Dommages: 2d6, Dommages en rafale: 4d6)", "Choc (Étourdit, Dommages par round: 2)"),
    )
    assert (sheet["weapons"][0]["damage"], sheet["weapons"][0]["burst_damage"]) == ("2d6", "4d6")
    assert (sheet["powers"][0]["stuns"], sheet["powers"][0]["bleed"]) == (True, 2)


def test_a_roster_with_thorax(new_club):
    sheet = read(new_club("universom"), ("Nom", "Force", "Autre protection"), ("Ada", "12", "Thorax: 3"))
    assert sheet["protection"] == {"chest": 3}

"""Enter from paper takes a sheet's totals as they stand, and rolls what is left blank."""

import pytest
from django.urls import reverse

from characters.models import Character
from tests.filling import Filling
from tests.sheets import plain


def paper(club, kind="pc"):
    path = reverse("character-new", args=[club.id]) + f"?kind={kind}"
    form = Filling(club.gm.browser.get(path).text).type({"name": "Mara"})
    form.save = lambda: form.send(club.gm.browser, path)
    return form


def entered(club, form):
    assert form.save().status_code == 302
    return club.read(Character.objects.get(name="Mara"))


@pytest.mark.parametrize("kind", ["pc", "npc"])
@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_a_name_is_enough(new_club, system, kind):
    club = new_club(system)
    assert min(entered(club, paper(club, kind))["derived"]["attributes"].values()) >= 3


@pytest.mark.parametrize("rows", ["physical_skills", "skills"])
def test_typed_totals_already_hold_the_gains_of_physical_skills(club, rows):
    form = paper(club).type({"sheet-attributes.ps": "18", "sheet-max_sdc": "30"})
    mara = entered(club, form.add_row(f"sheet-{rows}", name="Boxing"))
    assert (mara["derived"]["attributes"]["ps"], mara["health"]["sdc"], mara["derived"]["actions"]) == (18, 30, 3)


def test_a_figure_that_is_rolled_gets_its_gains(club, gm):
    gm.post(f"{club.path}library/physical_skills/", {"name": "Lifting", "build": {"ps": "100", "sdc": "200"}})
    mara = entered(club, paper(club).add_row("sheet-physical_skills", name="Lifting"))
    assert (mara["derived"]["attributes"]["ps"] // 100, mara["health"]["sdc"] // 100) == (1, 2)


def test_unticking_already_counted_adds_the_gains(club):
    form = paper(club).type({"sheet-attributes.ps": "18"}).add_row("sheet-physical_skills", name="Boxing", counted="")
    assert entered(club, form)["derived"]["attributes"]["ps"] == 20


def test_a_skill_takes_its_present_percentage_and_grows_from_there(club, gm):
    form = paper(club).type({"sheet-attributes.iq": "24", "sheet-level": "4"})
    form.add_row("sheet-skills", name="Prowl", chance="62 %").add_row("sheet-skills", name="Yodelling", chance="35")
    mara = entered(club, form.add_row("sheet-skills", name="Climbing", chance="110"))
    chances = {name: skill["chance"] for name, skill in mara["derived"]["skills"].items()}
    assert chances == {"Prowl": 62, "Yodelling": 35, "Climbing": 110}
    assert gm.patch(f"characters/{mara['id']}/", {"sheet": {"level": 5}})["derived"]["skills"]["Prowl"]["chance"] == 67


def test_a_universom_skill_takes_its_present_percentage(new_club):
    club = new_club("universom")
    form = paper(club).add_row("sheet-training", key="Mechanics", value="15")
    form.add_row("sheet-chances", key="Mechanics", value="61").add_row("sheet-chances", key="Law", value="12")
    skills = entered(club, form)["derived"]["skills"]
    assert [(skills[name]["chance"], skills[name]["open"]) for name in ("Mechanics", "Law")] == [
        (61, True),
        (12, False),
    ]


def test_the_api_takes_a_paper_sheet_when_told_that_it_is_one(club, gm):
    body = {"name": "Mara", "kind": "pc", "sheet": plain(physical_skills=[{"name": "Boxing"}])}
    made = [gm.post(f"{club.path}characters/", body | more) for more in ({}, {"from_paper": True})]
    assert [each["derived"]["attributes"]["ps"] for each in made] == [12, 10]

"""Foes made up in one line."""

import html
import re

import pytest

from combat.models import Encounter
from tests.web.fights import Fight, causes


def sheet_of(table, name):
    return table.gm.get(f"characters/{table.fighter(name)['character']}/")["sheet"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("system", "weapon"), [("megaverse", "Sword"), ("universom", "Pistol")])
def test_the_example_on_the_page_makes_foes_who_can_fight(new_club, gm, system, weapon, language):
    gm.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    table = Fight(club := new_club(system))
    assert f'lang="{language}"' in table.page()
    example = html.unescape(re.search(r"[“«]\s?(3 [^”»]+?)\s?[”»]", table.page())[1])
    table.submit({"line": example}, path="add/")
    table.command("add", thug="Victim:", side="party")
    first = table.names()[0]
    assert [arm["name"] for arm in sheet_of(table, first)["weapons"]] == [weapon]
    table.answer("begin_round", initiative={table.id(first): 10, table.id("Victim 1"): 1})
    assert table.send(table.read()["prompts"][0]["proposal"])["log"]
    assert (len(table.names()), gm.get(f"{club.path}characters/")["results"]) == (4, [])


def test_a_thug_has_the_figures_of_its_line(fight):
    table = fight()
    table.submit({"line": "2 borg: 40 M.D.C., ps 22, laser 2d6 MD, level 3"}, path="add/")
    sheet = sheet_of(table, "Borg 2")
    assert (sheet["max_mdc"], sheet["attributes"]["ps"], sheet["attributes"]["pp"], sheet["level"]) == (40, 22, 10, 3)
    assert [(arm["name"], arm["damage"], arm["mega"]) for arm in sheet["weapons"]] == [("laser", "2d6", True)]


def test_a_universom_thug_has_the_skill_of_its_line(new_club, gm):
    table = Fight(new_club("universom"))
    table.command("add", thug="guard: factor 6, skill 45, strength 15", side="foes")
    guard = gm.get(f"characters/{table.fighter('Guard 1')['character']}/")
    assert (guard["derived"]["skills"]["Brawling"]["chance"], guard["sheet"]["weapons"][0]["factor"]) == (45, 6)


@pytest.mark.parametrize(
    ("system", "line", "cause"),
    [
        ("megaverse", ": sword", "name before the colon"),
        ("megaverse", "thug: spoon", "“spoon” is neither"),
        ("megaverse", "thug: -5 hp", "“-5 hp” is neither"),
        ("megaverse", "thug: level 0", "1"),
        ("megaverse", "thug: 250000d20", "dice"),
        ("megaverse", f"thug: {'x' * 100} 1d6", "80"),
        ("megaverse", "0 thug: sword", "1"),
        ("megaverse", "201 thug: sword", "200"),
        ("universom", "guard: 2d6", "factor, not dice"),
        ("universom", "guard: 15 hp", "“15 hp” is neither"),
        ("universom", "guard: strength 9999999", "at most|or less"),
    ],
)
def test_a_bad_thug_is_refused_beside_the_line(new_club, gm, system, line, cause):
    club = new_club(system)
    page = gm.browser.post(f"/{club.path}fights/new/", {"name": "The mill", "pace": "quick", "foes": line})
    assert (page.status_code, list(page.context["form"].errors)) == (400, ["foes"])
    assert not Encounter.objects.exists()
    refusals = causes(Fight(club).submit({"line": line}, status=400, path="add/"))
    assert list(refusals) == ["line"]
    assert re.search(cause, refusals["line"])
    assert not club.campaign.characters.exists()


def test_an_entrant_is_a_character_or_a_thug_and_never_both(fight, ogre):
    table = fight()
    for who in ({}, {"character": str(ogre.id), "thug": "thug:"}):
        assert "either a character or a thug" in table.command("add", side="foes", status=400, **who)["detail"]

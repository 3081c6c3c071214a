"""The dead roll no checks, whichever way they are asked to."""

import pytest

from characters.models import Character
from tests.sheets import plain, spacer

SHEETS = {"megaverse": plain(skills=[{"name": "Climbing"}]), "universom": spacer()}


@pytest.fixture(params=SHEETS)
def club(new_club, request):
    return new_club(request.param)


@pytest.fixture
def heroes(club, player):
    return [club.character(name, SHEETS[club.campaign.system], "pc", by=player) for name in ("Kesh", "Mara")]


def kill(club, hero):
    club.gm.post(f"characters/{hero.id}/upkeep/", {"action": "wound", "amount": 999}, status=200)
    assert club.read(hero)["health"]["status"] == "dead"


def test_the_sheet_offers_no_roll_and_takes_none(club, player, heroes):
    kesh = heroes[0]
    assert 'name="skill"' in player.browser.get(kesh.get_absolute_url()).text
    kill(club, kesh)
    assert 'name="skill"' not in player.browser.get(kesh.get_absolute_url()).text
    refusal = player.post(f"characters/{kesh.id}/checks/", {"skill": "Climbing"}, status=400)
    assert refusal["detail"] == "Kesh is dead, and rolls no checks."


def test_the_talk_box_rolls_no_check_for_them(club, player, heroes, key):
    kill(club, heroes[0])
    line = {"key": key(), "text": "/r climbing", "speaker": str(heroes[0].id)}
    assert "Kesh is dead" in player.post(f"{club.path}talk/", line, status=400)["detail"]


def test_a_group_check_does_not_ask_them(club, gm, heroes, key):
    kesh, mara = heroes
    kill(club, kesh)
    form = gm.browser.get(f"/{club.path}calls/new/").text
    assert (f'value="{kesh.id}"' in form, f'value="{mara.id}"' in form) == (False, True)
    asked = {"key": key(), "skill": "Climbing", "characters": [str(kesh.id)]}
    assert "Kesh is dead" in gm.post(f"{club.path}calls/", asked, status=400)["detail"]


def test_a_group_check_does_not_wait_for_one_who_dies_meanwhile(club, gm, player, heroes, key):
    kesh, mara = heroes
    call = gm.post(f"{club.path}calls/", {"key": key(), "skill": "Climbing"})["id"]
    kill(club, kesh)
    card = player.browser.get(f"/{club.path}calls/").text
    assert ("Roll for Kesh" in card, "Roll for Mara" in card, "Has yet to roll" in card) == (False, True, False)
    assert "Kesh" not in str(player.get("me/questions/"))
    assert "Kesh is dead" in player.post(f"calls/{call}/answers/{kesh.id}/", status=400)["detail"]
    player.browser.post(f"/calls/{call}/answers/{mara.id}/")
    assert Character.objects.get(id=kesh.id).answers.get().result == "unanswered"

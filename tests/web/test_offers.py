"""What a character's fight would refuse is not offered outside it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from combat.models import Encounter
from tests.sheets import veteran
from tests.web.markup import Document, unwrapped
from tests.web.walking import route_of

BOLT = {"name": "Bolt", "cost": 5, "damage": "1d6"}


def controls(person, path):
    return [each for each in Document(person.browser.get(path).text, path).controls() if each.method == "post"]


def offered(person, path):
    return {route_of(control.url) for control in controls(person, path)}


@pytest.fixture
def mage(club, player):
    return club.character("Mara", veteran(max_ppe=7, powers=[BOLT]), kind="pc", by=player)


def test_a_sheet_leads_to_the_table_for_as_long_as_its_fight_runs(club, gm, fight, mage, ogre):
    upkeep, sheet = {"character-tend", "character-power", "character-rest"}, mage.get_absolute_url()
    table = fight(mage, ogre)
    assert not offered(gm, sheet) & upkeep
    assert f'href="{table.url}">During “The ford”' in unwrapped(gm.browser.get(sheet).text)
    assert "party-rest" not in offered(gm, f"/{club.path}rest/")
    table.command("end")
    assert offered(gm, sheet) >= upkeep
    assert "party-rest" in offered(gm, f"/{club.path}rest/")


def test_a_player_pays_for_a_harmful_power_while_the_pool_lasts(club, player, mage, kesh):
    sheet = mage.get_absolute_url()
    [pay] = [control for control in controls(player, sheet) if route_of(control.url) == "character-power"]
    assert "on" not in pay.data()
    assert player.browser.post(pay.url, pay.data()).status_code == 302
    assert "character-power" not in offered(player, sheet)
    assert "5 needed, and only 2 left" in player.browser.get(sheet).text


def test_a_fight_for_heroes_who_are_still_in_another_is_kept_as_a_draft(club, gm, duel, kesh):
    path = f"/{club.path}fights/new/"
    start = controls(gm, path)[0]
    assert start.data()["party"] == []
    assert gm.browser.post(path, start.data() | {"name": "Next", "party": kesh.id}).status_code == 302
    assert Encounter.objects.get(name="Next").status == "draft"


def test_a_forecast_is_not_offered_where_it_would_be_refused(gm, fight, kesh, ogre):
    table = fight(kesh)
    assert offered(gm, f"{table.url}forecast/") == {"forecast-balance"}
    table.command("end")
    assert offered(gm, f"{table.url}forecast/") == set()


def test_talk_shows_on_an_ended_fights_table_for_the_evening(club, duel, player):
    duel.command("end")
    player.browser.post(f"/{club.path}talk/", {"text": "Well fought"})
    assert "Well fought" in duel.page(player)
    club.campaign.log.update(created=timezone.now() - timedelta(days=1))
    assert "Well fought" not in duel.page(player)
    assert "The fight is over." in duel.page(player)

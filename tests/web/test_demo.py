import re
import uuid

import pytest
from django.test import Client

from campaigns.models import Campaign
from characters.awards.services import Share, give_award
from characters.models import Character
from combat.models import Encounter
from roundkeeper import demo


@pytest.fixture
def campaign(db, settings):
    settings.DEMO = True
    demo.install()
    return Campaign.objects.get(is_demo=True, name="The Salt Road")


@pytest.fixture
def demo_gm(campaign):
    return Client(SCRIPT_NAME="/as/gm")


def test_installing_again_leaves_play_alone_and_a_reset_starts_over(campaign, client):
    gm = campaign.seats.get(role="gm")
    give_award(gm, key=uuid.uuid4(), reason="Daring", shares=[Share(campaign.characters.get(name="Kesh Varro").id, 50)])
    cast = sorted(campaign.characters.values_list("name", flat=True))
    campaign.characters.update(name="Changed")
    demo.install()
    assert set(campaign.characters.values_list("name", flat=True)) == {"Changed"}
    client.post("/demo/megaverse/reset/")
    assert sorted(campaign.characters.values_list("name", flat=True)) == cast
    assert Encounter.objects.get(campaign=campaign).status == "running"


def test_the_second_megaverse_story_has_its_own_doors_and_starts_with_its_pilots_seated(demo_gm):
    table = demo_gm.get(demo_gm.get("/demo/megaverse-machines/").url.removeprefix("/as/gm"))
    assert "Pilots Old Patience" in table.text
    assert "Pilots The Repossessor" in table.text


def test_the_demos_sheets_break_no_rule(campaign):
    warnings = {character.name: character.profile.warnings() for character in Character.objects.roster()}
    assert len(warnings) > 4
    assert {name: found for name, found in warnings.items() if found} == {}


def test_a_door_leads_to_the_fight_only_while_the_demo_is_on(campaign, demo_gm, settings):
    assert demo_gm.get("/demo/megaverse/").url == Encounter.objects.get(campaign=campaign).get_absolute_url()
    settings.DEMO = False
    assert demo_gm.get("/demo/megaverse/").status_code == 404
    assert demo_gm.post("/demo/megaverse/reset/").status_code == 404
    assert demo_gm.get(campaign.get_absolute_url()).url.startswith("/login/")
    assert campaign.name not in demo_gm.get("/").text


def test_a_demo_account_changes_no_account_and_no_seat_and_reaches_no_other_campaign(campaign, demo_gm, club, client):
    player = campaign.seats.get(role="player")
    code = club.gm.post(f"{club.path}invites/", {"role": "player"})["code"]
    client.post(f"/join/{code}/", {"name": "Inès"})
    way_back = club.gm.post(f"members/{club.campaign.seats.get(role='player').id}/handover/")["code"]
    form = {"name": "Mine", "token-name": "Mine", "system": "megaverse", "role": "gm"}
    paths = [
        *("/account/", "/account/password/", "/account/tokens/", "/logout/", "/campaigns/new/"),
        *(f"/join/{code}/", f"/seat/{way_back}/"),
        *(f"/campaigns/{campaign.id}/{action}/" for action in ("invites", "leave")),
        *(f"/members/{player.id}/{action}/" for action in ("role", "remove", "handover")),
    ]
    assert {path: demo_gm.post(path, form).status_code for path in paths} == dict.fromkeys(paths, 403)
    assert demo_gm.get(f"/{club.path}").status_code == 404


@pytest.mark.parametrize(
    ("language", "first", "marks"),
    [("en", "The Salt Road", ["In French"]), ("fr", "Le dernier fret de l’Hirondelle", ["En anglais"] * 2)],
)
def test_the_first_demo_is_in_the_readers_language_and_the_others_say_theirs(campaign, client, language, first, marks):
    page = client.get("/", headers={"Accept-Language": language}).text
    assert re.search(r'class="card urgent stack">.*?<h2[^>]*>(.*?)</h2>', page, re.DOTALL)[1] == first
    assert re.findall(r"In French|En anglais", page) == marks

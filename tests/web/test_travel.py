"""A character leaves one campaign for another, with the consent of its GM."""

import pytest

from campaigns import pictures
from campaigns.models import Campaign, Seat
from characters.models import Character
from tests.sheets import spacer
from tests.web.conftest import Club


@pytest.fixture
def abroad(person):
    """Makes another GM's campaign, in which somebody also plays."""

    def abroad(traveller, system="megaverse"):
        there = Club(person(f"host-{system}"), system, name="Far Shore")
        Seat.objects.create(campaign_id=there.id, user=traveller.user, role="player")
        return there

    return abroad


def ask(person, character, there, status=201):
    return person.post(f"characters/{character.id}/travel/", {"destination": there.id}, status)


def test_a_spacer_arrives_with_its_wounds_and_its_progress_in_a_skill_that_each_gm_typed(new_club, abroad):
    home = new_club("universom")
    player = home.join("ines")
    there = abroad(player, "universom")
    skill = {"name": "Star Lore", "formula": ["logic", "memory", "senses"]}
    ours = home.gm.post(f"{home.path}library/skills/", skill)["id"]
    there.gm.post(f"{there.path}library/skills/", skill)
    home.gm.post(f"{home.path}library/skills/", skill | {"name": "Whistling"})
    vega = home.character("Vega", spacer(training={"Star Lore": 10, "Whistling": 5}), kind="pc", by=player)
    tally = {"counts": {f"successes:{ours}": 7, "part:chest": 3}}
    Character.objects.filter(id=vega.id).update(tally=tally, orders={"defend": "dodge"})
    before = home.read(vega)

    journey = ask(player, vega, there)
    assert journey["adds"] == ["Whistling"]
    assert "Whistling" in there.gm.browser.get(f"/{there.path}").text
    assert "Whistling" not in player.browser.get(f"/{there.path}").text
    after = there.gm.post(f"journeys/{journey['id']}/consent/")

    assert [after[part] for part in ("sheet", "health", "orders")] == [before[p] for p in ("sheet", "health", "orders")]
    assert after["derived"]["skills"]["Star Lore"] == {"chance": 41, "open": True, "successes": 2}
    assert Character.objects.get(id=after["id"]).owner == there.campaign.seats.get(user=player.user)
    assert "Vega leaves for “Far Shore”" in player.browser.get(f"/{home.path}").text
    assert "Vega arrives from “The Long Road”" in player.browser.get(f"/{there.path}").text
    home.gm.get(f"characters/{vega.id}/", status=404)
    assert home.gm.browser.post(f"/characters/{vega.id}/restore/").status_code == 404
    there.gm.post(f"journeys/{journey['id']}/consent/", status=404)


def test_nobody_leaves_during_a_fight_and_the_fight_still_opens_afterwards(club, player, kesh, ogre, fight, abroad):
    there = abroad(player)
    club.gm.post(f"{club.path}library/worlds/", {"name": "Ashfall"})
    player.patch(f"characters/{kesh.id}/", {"sheet": {"world": "Ashfall"}})
    kesh.portrait = pictures.keep(club.campaign, b"a likeness")
    kesh.save(update_fields=["portrait"])
    consent = f"journeys/{ask(player, kesh, there)['id']}/consent/"
    fight(kesh, ogre).begin(Kesh=18, Ogre=3)
    encounter = club.campaign.encounters.get()

    assert "still fighting" in str(there.gm.post(consent, status=400))
    assert not there.campaign.characters.exists()
    assert not there.campaign.rulebook.library.find("worlds", "Ashfall")

    club.campaign.encounters.update(status="ended")
    assert there.gm.post(consent)["sheet"]["world"] == "Ashfall"
    assert there.campaign.rulebook.library.find("worlds", "Ashfall")
    portrait = there.campaign.characters.get().portrait
    assert (portrait.campaign, pictures.serve(portrait).content) == (there.campaign, b"a likeness")
    assert "Kesh" in player.browser.get(encounter.get_absolute_url()).text


def test_a_request_is_withdrawn_or_declined_in_the_pages(club, player, kesh, abroad):
    there, page = abroad(player), f"/characters/{kesh.id}/travel/"
    assert "Waiting for" in player.browser.post(page, {"destination": there.id}, follow=True).text
    ask(player, kesh, there, status=409)
    player.browser.post(f"{page}withdraw/")
    assert "asks to come" not in there.gm.browser.get(f"/{there.path}characters/").text

    journey = ask(player, kesh, there)
    assert "Kesh asks to come" in there.gm.browser.get(f"/{there.path}characters/").text
    there.gm.browser.post(f"/journeys/{journey['id']}/decline/")
    player.get(f"characters/{kesh.id}/travel/", status=204)
    assert club.read(kesh)["name"] == "Kesh"


def test_nobody_travels_to_another_game_or_a_demo_or_without_their_player(club, player, kesh, abroad):
    assert "same game" in str(ask(player, kesh, abroad(player, "universom"), status=400))
    there = abroad(club.gm)
    assert "must first join" in str(ask(club.gm, kesh, there, status=400))
    Campaign.objects.filter(id=there.id).update(is_demo=True)
    assert "demo" in str(ask(club.gm, kesh, there, status=400))

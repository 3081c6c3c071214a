import re

import pytest
from django.urls import reverse

from tests.filling import Filling


def press(person, route, character, **button):
    return person.browser.post(reverse(route, args=[character.id]), button).status_code


def listed(person, club, **filters):
    return re.findall("<h3>(.*?)</h3>", person.browser.get(reverse("roster", args=[club.id]), filters).text)


def history(person, character):
    revisions = person.get(f"characters/{character.id}/history/")["results"]
    return [(revision["author"], revision["changes"]) for revision in revisions]


def test_the_gm_shares_an_npc_and_hands_a_hero_over(club, gm, player, kesh, ogre):
    assert listed(player, club, owner=player.seat.id) == listed(player, club) == ["Kesh"]
    assert press(player, "character-standing", kesh, owner=gm.seat.id) == 403
    press(gm, "character-standing", ogre, is_shared="true")
    press(gm, "character-standing", kesh, owner=gm.seat.id)
    assert listed(player, club, show="shared") == listed(player, club, kind="npc") == ["Ogre"]
    assert listed(player, club, owner=player.seat.id) == []
    assert history(player, kesh)[0] == ("Gm", ["Played by: from Player to Gm"])


def test_a_retired_hero_is_out_of_the_party_until_brought_back(club, gm, player, kesh):
    def offered_in():
        pages = ("campaign", "roster", "party", "encounter-new", "awards")
        return [str(kesh.id) in gm.browser.get(reverse(page, args=[club.id])).text for page in pages]

    press(player, "character-standing", kesh, is_retired="true")
    assert not any(offered_in())
    assert listed(gm, club, show="retired") == ["Kesh"]
    ambush = {"name": "Ambush", "fighters": [{"character": str(kesh.id), "side": "party"}]}
    assert "Kesh has retired" in gm.post(f"{club.path}encounters/", ambush, status=400)["detail"]
    player.patch(f"characters/{kesh.id}/", {"is_retired": False})
    assert all(offered_in())


def test_a_deleted_character_is_restored_by_its_player_or_the_gm(club, gm, player, spectator, kesh, ogre):
    for character in (kesh, ogre):
        gm.delete(f"characters/{character.id}/")
    assert [listed(who, club, show="deleted") for who in (gm, player, spectator)] == [["Kesh", "Ogre"], ["Kesh"], []]
    assert (press(player, "character-restore", ogre), press(player, "character-restore", kesh)) == (404, 302)
    assert [row["name"] for row in gm.get(f"{club.path}characters/?show=deleted")["results"]] == ["Ogre"]
    gm.post(f"characters/{ogre.id}/restore/", status=200)
    assert listed(gm, club) == ["Kesh", "Ogre"]


def test_the_history_tells_an_edit_in_each_readers_language(gm, player, kesh):
    before = player.patch(f"characters/{kesh.id}/", {"sheet": {"attributes": {"ps": 10}}})["sheet"]
    weapons = [before["weapons"][0] | {"damage": "3d6"}]
    changes = {"attributes": {"ps": 17}, "weapons": weapons, "gear": [{"name": "Ladder"}]}
    for _twice in range(2):
        gm.patch(f"characters/{kesh.id}/", {"sheet": changes})
    author, (gear, strength, weapon) = history(player, kesh)[0]
    assert (author, gear) == ("Gm", "Gear: added Ladder")
    assert re.fullmatch(r"Attributes . P\.?S\.?: from 10 to 17", strength)
    assert weapon.endswith(f"Damage: from “{before['weapons'][0]['damage']}” to “3d6”")
    page = player.browser.get(reverse("character-history", args=[kesh.id]), headers={"Accept-Language": "fr"})
    assert "de 10 à 17" in page.text


def test_sharing_an_npc_does_not_share_its_past(gm, player, ogre):
    path = f"characters/{ogre.id}/"
    gm.patch(path, {"sheet": {"notes": "The king in disguise"}})
    player.get(f"{path}history/", status=404)
    gm.patch(path, {"sheet": {"notes": ""}, "is_shared": True})
    gm.patch(path, {"name": "Grum"})
    assert history(player, ogre) == [("Gm", ["Name: from Ogre to Grum"])]
    assert "disguise" in str(history(gm, ogre))


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_the_party_shows_each_heros_best_skill_first(new_club, gm, system):
    club = new_club(system)
    hero = gm.post(f"{club.path}characters/random/")
    [seen] = gm.get(f"{club.path}party/")
    chances = [hero["derived"]["skills"][skill["name"]]["chance"] for skill in seen["skills"]]
    assert chances == sorted(chances, reverse=True)
    assert f"{chances[0]}%" in gm.browser.get(reverse("party", args=[club.id])).text


def test_a_sheet_sent_twice_from_paper_makes_one_character(club, player):
    path = reverse("character-new", args=[club.id])
    form = Filling(player.browser.get(path).text).type({"name": "Mara", "sheet-attributes.pp": "12"})
    first, second = (form.send(player.browser, path) for _twice in range(2))
    assert first.status_code == 302, re.findall("errorlist.*", first.text)
    assert first.url == second.url
    assert club.campaign.characters.count() == 1

"""Money, the stash, handing over, and searching the fallen."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.filling import Filling
from tests.sheets import arm, veteran
from tests.web.test_archive import archive_of, restore


@pytest.fixture
def mara(club, player):
    kit = {"weapons": [arm("Pistol", reach="gun", ammo=6)], "armour": [{"name": "Vest", "points": 30}]}
    gear = [{"name": "Torch", "quantity": 5}, {"name": "Rope"}]
    return club.character("Mara", veteran(money=100, gear=gear, **kit), kind="pc", by=player)


def lots(club, holder):
    path = f"{club.path}stash/" if holder == "stash" else f"characters/{holder}/belongings/"
    return {lot["name"]: lot for lot in club.gm.get(path)}


def counts(club, holder):
    return {name: lot["count"] for name, lot in lots(club, holder).items()}


def handing(club, source, name, to, **more):
    lot = lots(club, source)[name]
    where = {"source": str(source), "to": str(to), "shelf": lot["shelf"], "lot": lot["lot"]}
    return {"key": str(uuid.uuid4()), "had": lot["count"], **where, **more}


def hand(club, by, *what, status=200, **more):
    return by.post(f"{club.path}handings/", handing(club, *what, **more), status)


def test_a_gun_keeps_its_spent_shots_and_a_vest_its_damage(club, player, mara, kesh):
    for body in ({"action": "wound"}, {"action": "spend", "target": f"ammo:{mara.sheet['weapons'][0]['id']}"}):
        player.post(f"characters/{mara.id}/upkeep/", body | {"amount": 4}, 200)
    for name in ("Pistol", "Vest"):
        hand(club, player, mara.id, name, "stash")
        hand(club, player, "stash", name, kesh.id)
    assert {s["text"]: s["left"] for s in player.get(f"characters/{kesh.id}/upkeep/")}.items() >= {
        ("Pistol", 2),
        ("Vest", 26),
    }
    assert counts(club, mara.id) == {"Money": 100, "Torch": 5, "Rope": 1}
    assert "Kesh takes Vest from the stash." in player.browser.get(f"/{club.path}").text


def test_a_player_gives_only_their_own_and_no_more_than_there_is(club, player, mara, kesh):
    hand(club, club.join("other"), mara.id, "Money", "stash", status=403)
    hand(club, player, mara.id, "Rope", "nowhere", status=403)
    page = player.browser.post(f"/{club.path}stash/hand/", handing(club, mara.id, "Torch", kesh.id, count=6))
    assert "This is at most 5, not 6." in page.text
    assert counts(club, mara.id)["Torch"] == 5


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("one_key", "statuses"), [(False, [200, 409]), (True, [200, 200])])
def test_money_sent_from_two_tabs_moves_once(club, gm, player, mara, key, one_key, statuses):
    body, together = handing(club, mara.id, "Money", "stash", count=30), threading.Barrier(2)

    def send(own_key):
        together.wait(timeout=10)
        try:
            return player.api.post(f"/api/v1/{club.path}handings/", body | {"key": own_key}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, [key()] * 2 if one_key else [key(), key()])) == statuses
    assert (counts(club, mara.id)["Money"], counts(club, "stash")) == (70, {"Money": 30})


def test_a_stale_sheet_form_neither_brings_back_nor_loses(club, player, mara, kesh):
    path = f"/characters/{mara.id}/edit/"
    form = Filling(player.browser.get(path).text)
    hand(club, player, mara.id, "Rope", "stash")
    hand(club, player, mara.id, "Money", "stash", count=30)
    hand(club, player, mara.id, "Torch", "stash", count=2)
    hand(club, player, kesh.id, "Sword", mara.id)
    typed = {"money": "110", "gear.0.quantity": "4", "gear.1.name": "Long rope", "weapons.0.name": "Colt"}
    assert form.type({f"sheet-{k}": v for k, v in typed.items()}).send(player.browser, path).status_code == 302
    assert counts(club, mara.id) == {"Money": 80, "Torch": 2, "Colt": 1, "Sword": 1, "Vest": 1}


def test_the_fallen_are_searched_once_and_keep_their_secrets(club, gm, player, kesh, fight):
    vampire = club.character("Vampire", veteran(money=12, weapons=[arm("Cane"), arm("Bite")]))
    lurker = club.character("Lurker", veteran(weapons=[arm("Garrotte")]))
    foes = [{"character": vampire, "alias": "Old man"}, {"character": lurker, "hidden": True}]
    battle = fight(kesh, *foes).begin(Kesh=3, Vampire=18, Lurker=1)
    battle.attack("Kesh", weapon="Cane").take_it()
    battle.wound("Lurker", 500)
    battle.wound("Vampire", 500)
    assert "Loot to the stash" in battle.page(path=f"fighters/{battle.id('Vampire')}/")
    battle.command("end")
    assert "Loot the fallen foes" in battle.page()
    assert "Loot the fallen foes" not in battle.submit({}, path="loot/")
    gm.post(f"{battle.path}loot/", status=400)
    gm.post(f"{battle.path}loot/", {"fighter": battle.id("Lurker")}, 400)
    assert counts(club, "stash") == {"Money": 12, "Cane": 1}
    home = player.browser.get(f"/{club.path}").text
    assert "From Old man to the stash" in home
    assert "Vampire" not in home
    assert "The fight is over" in battle.page(player)


def test_a_protection_goes_from_the_library_to_a_hero_who_wears_only_one(new_club, gm, key):
    club = new_club("universom")
    hero = gm.post(f"{club.path}characters/random/")["id"]
    gm.patch(f"characters/{hero}/", {"sheet": {"worn": []}})
    gm.browser.post(f"/{club.path}stash/add/", {"key": key(), "name": "helmet", "count": 3})
    hand(club, gm, "stash", "Helmet", hero, count=1)
    hand(club, gm, "stash", "Helmet", hero, count=1, status=400)
    hand(club, gm, "stash", "Helmet", "nowhere", count=1)
    assert gm.get(f"characters/{hero}/")["sheet"]["worn"] == ["Helmet"]
    assert counts(club, "stash") == {"Helmet": 1}


def test_money_is_printed_and_the_stash_comes_back_from_an_archive(club, gm, mara):
    gm.patch(f"characters/{mara.id}/", {"sheet": {"money": 4321}})
    for page in ("", "print/"):
        assert "4,321" in gm.browser.get(f"/characters/{mara.id}/{page}").text
    for name in ("Money", "Pistol", "Torch"):
        hand(club, gm, mara.id, name, "stash")
    restored = restore(gm, archive_of(club))["id"]
    assert gm.get(f"campaigns/{restored}/stash/") == gm.get(f"{club.path}stash/")


def test_a_garment_is_not_offered_to_one_who_wears_its_like(new_club):
    club = new_club("universom")
    for name, worn in (("Ysé", ["helmet"]), ("Noor", ["helmet"]), ("Bo", [])):
        club.character(name, {"attributes": {}, "worn": worn}, kind="pc")
    page = club.gm.browser.get(f"/{club.path}stash/").text
    form = page.partition('aria-label="Ysé, Helmet"')[2].partition("</form>")[0]
    assert ("→ Bo" in form, "→ Noor" in form) == (True, False)

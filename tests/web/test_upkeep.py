"""Between fights: traps, potions, spells, comas and rest."""

import pytest
from django.urls import reverse

from tests.sheets import arm, layer, plain, spacer

AMULET = [{"name": "Amulet", "to": "strike", "value": 2}, {"name": "amulet", "save": "magic", "value": 3}]


@pytest.fixture
def mage(club, player):
    sheet = plain(
        pe=16,
        max_ppe=100,
        powers=[{"name": "Bolt", "cost": 60}],
        armour=[layer(10, id="mail")],
        weapons=[arm("Bow", reach="bow", ammo=12, id="bow")],
        modifiers=AMULET,
        gear=[{"name": "Rations", "quantity": 4, "kg": 2.5}],
    )
    return club.character("Ilse", sheet, kind="pc", by=player)


def tend(person, character, action, status=200, **body):
    answer = person.post(f"characters/{character.id}/upkeep/", {"action": action, **body}, status)
    return answer["health"] if status == 200 else answer["detail"]


def told(club, person):
    return " | ".join(entry["text"] for entry in person.get(f"{club.path}log/")["results"])


def test_a_trap_wounds_once_and_a_potion_and_a_smith_mend_it(club, mage, player, key):
    click = key()
    for _twice in range(2):
        health = tend(player, mage, "wound", amount=19, key=click)
    assert (health["armour"], health["sdc"], health["hp"]) == ([0], 0, 10)
    assert told(club, player).count("Ilse takes 19") == 1
    assert tend(player, mage, "heal", amount=6)["hp"] == 15
    assert tend(player, mage, "refill", target="armour:mail", amount=4)["armour"] == [4]
    assert tend(player, mage, "refill", target="armour:mail")["armour"] == [10]


def test_too_little_in_a_store_is_refused_and_spends_nothing(club, mage, player, key):
    assert tend(player, mage, "use", target="bolt")["ppe"] == 40
    page = player.browser.post(
        reverse("character-power", args=[mage.id]), {"power": mage.sheet["powers"][0]["id"], "key": key()}
    )
    assert "60 needed, and only 40 left" in page.text
    assert club.read(mage)["health"]["ppe"] == 40
    tend(player, mage, "spend", target="ammo:bow", amount=5)
    assert "only 7 left" in tend(player, mage, "spend", 400, target="ammo:bow", amount=8)


def test_two_checks_of_three_wake_from_a_coma_and_the_gm_raises_the_dead(club, gm, mage, player):
    tend(player, mage, "wound", amount=25, bare=True)
    assert "kills after 16 hours" in player.browser.get(mage.get_absolute_url()).text
    wake = f"characters/{mage.id}/wake/"
    assert gm.post(wake, {"care": "doctor", "dice": [49, 50, 99]}, 200)["health"]["status"] == "coma"
    assert gm.post(wake, {"care": "doctor", "dice": [49, 49, 99]}, 200)["health"]["hp"] == 1
    assert "Ilse wakes: 49, 49, 99 against 50" in told(club, player)
    tend(gm, mage, "wound", amount=99)
    assert "beyond healing" in tend(player, mage, "heal", 400, amount=5)
    health = gm.post(f"characters/{mage.id}/rulings/", {"ruling": "raise"}, 200)["health"]
    assert (health["status"], health["hp"]) == ("ok", 1)


def test_a_spacer_is_wounded_by_part_and_raised(new_club, gm, key):
    club = new_club("universom")
    ada = club.character("Ada", spacer(), kind="pc")
    fields = {"action": "wound", "part": "head", "amount": "30", "key": key()}
    gm.browser.post(reverse("character-tend", args=[ada.id]), fields)
    assert club.read(ada)["health"]["status"] == "dead"
    health = gm.post(f"characters/{ada.id}/rulings/", {"ruling": "raise"}, 200)["health"]
    assert (health["status"], health["parts"]["head"]["points"]) == ("ok", 1)


def test_the_party_rests_together_once_nobody_fights(club, gm, mage, kesh, ogre, fight, key):
    tend(gm, mage, "spend", target="ppe", amount=90)
    duel = fight(kesh, ogre).begin(Kesh=18, Ogre=3)
    assert "still fighting" in tend(gm, kesh, "heal", 400, amount=1)
    gm.post(f"{club.path}rest/", {"days": 1}, 400)
    duel.command("end")
    fields = {"days": "1", "characters": [mage.id, kesh.id], "key": key()}
    for _twice in range(2):
        assert gm.browser.post(reverse("party-rest", args=[club.id]), fields).status_code == 302
    assert club.read(mage)["health"]["ppe"] == 50


def test_modifiers_of_one_name_switch_together(club, mage, player):
    player.browser.post(reverse("character-switch", args=[mage.id]), {"off": "Amulet"})
    off = club.read(mage)["derived"]
    on = player.post(f"characters/{mage.id}/modifiers/", {"name": "Amulet", "on": True}, 200)["derived"]
    assert [(each["bonuses"]["strike"], each["saves"]["magic"]) for each in (off, on)] == [(0, 1), (2, 4)]


@pytest.mark.parametrize(
    ("units", "shown"), [("metric", ["10 kg", "50 kg", "10 km/h"]), ("imperial", ["22 lb", "6 mph"])]
)
def test_weight_and_speed_are_in_the_readers_units(mage, player, units, shown):
    player.patch("me/", {"units": units})
    page = player.browser.get(mage.get_absolute_url()).text
    assert [measure for measure in shown if measure not in page] == []


def test_what_befalls_a_secret_npc_stays_with_the_gm(club, gm, ogre, player):
    tend(gm, ogre, "wound", amount=3)
    assert "Ogre" in told(club, gm)
    assert "Ogre" not in told(club, player)


def test_an_npc_edited_in_its_fight_changes_at_once_and_its_copies_do_not(gm, ogre, kesh, fight):
    duel = fight(ogre, {"character": ogre, "count": 2}, kesh)
    gm.patch(f"characters/{ogre.id}/", {"sheet": {"max_hp": 20}})
    copy = ogre.campaign.characters.filter(is_copy=True).first()
    gm.patch(f"characters/{copy.id}/", {"sheet": {"max_hp": 30}})
    assert sorted(each["health"]["max_hp"] for each in duel.read()["fighters"]) == [15, 20, 30, 7351]

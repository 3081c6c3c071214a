"""Wounds dealt by hand, and the word that sums them up."""

from tests.sheets import layer, plain, spacer
from tests.web.fights import Fight
from tests.web.markup import unwrapped


def test_mega_damage_goes_past_any_armour(club, gm, key):
    wall = club.character("Giant", plain(max_hp=500, max_sdc=50, armour=[layer(30, "Plate", mega=True)]))
    gm.browser.post(
        f"{wall.get_absolute_url()}tend/", {"action": "wound", "amount": 2, "bare": "on", "mega": "on", "key": key()}
    )
    health = club.read(wall)["health"]
    assert (health["armour"], health["sdc"], health["hp"]) == ([30], 0, 350)


def test_a_mega_body_loses_its_own_kind_of_points_past_any_armour(club, gm):
    drone = club.character("Drone", plain(max_mdc=20))
    health = gm.post(
        f"characters/{drone.id}/upkeep/", {"action": "wound", "amount": 2, "bare": True, "mega": True}, 200
    )["health"]
    assert health["mdc"] == 18


def test_a_machines_location_is_struck_past_its_armour(club, gm):
    sheet = {"max_mdc": 50, "seats": 1, "locations": [{"name": "Turret", "points": 9}], "armour": [layer(5, mega=True)]}
    walker = club.character("Walker", sheet, kind="object")
    wound = {"action": "wound", "amount": 4, "bare": True, "mega": True, "part": "Turret"}
    health = gm.post(f"characters/{walker.id}/upkeep/", wound, 200)["health"]
    assert (health["armour"], health["locations"], health["mdc"]) == ([5], {"Turret": 5}, 50)


def test_each_sheet_keeps_the_action_that_was_last_used_on_it(club, gm, kesh, ogre, key):
    healed = gm.browser.post(
        f"{kesh.get_absolute_url()}tend/", {"action": "heal", "amount": 1, "key": key()}, follow=True
    )
    for page in (healed, gm.browser.get(kesh.get_absolute_url())):
        assert '<option value="heal" selected>' in page.text
    assert '<option value="heal" selected>' not in unwrapped(gm.browser.get(ogre.get_absolute_url()).text)


def test_a_fighter_with_a_lasting_wound_is_not_called_unhurt(new_club, gm):
    club = new_club("universom")
    mara = club.character("Mara", spacer(), kind="pc")
    upkeep = f"characters/{mara.id}/upkeep/"
    while club.read(mara)["health"]["parts"]["left_leg"]["state"] != "paralysed":
        gm.post(upkeep, {"action": "wound", "amount": 2, "part": "left_leg"}, 200)
    gm.post(upkeep, {"action": "heal", "amount": 500}, 200)
    assert Fight(club, mara).fighter("Mara")["health"]["word"] == "Wounded"


def test_a_machine_that_has_lost_a_location_is_not_called_unhurt(club, fight):
    table = fight(
        club.character("Walker", {"max_sdc": 50, "seats": 1, "locations": [{"name": "Turret", "points": 9}]}, "object")
    )
    words = [
        table.command("damage", "Walker", amount=5, part="Turret")["fighters"][0]["health"]["word"] for _ in range(2)
    ]
    assert words == ["Scratched", "Wounded"]

"""Sheets hold copies of the library's weapons and the like. Saving an entry offers to update them."""

import pytest
from django.utils.html import strip_tags

from tests.filling import Filling
from tests.sheets import plain, spacer

CASES = [
    ("megaverse", "weapons", {"damage": "1d6"}, {"damage": "3d6"}),
    ("megaverse", "armour", {"points": 10}, {"points": 25}),
    ("megaverse", "powers", {"cost": 5}, {"cost": 9}),
    ("megaverse", "gear", {"kg": 1.0}, {"kg": 2.5}),
    ("universom", "weapons", {"factor": 5}, {"factor": 9}),
]


def edit(club, table, entry, **typed):
    """The page at which saving the entry's form arrives."""
    path = f"/{club.path}library/{table}/{entry['id']}/edit/"
    saved = Filling(club.gm.browser.get(path).text).type(typed).send(club.gm.browser, path)
    return club.gm.browser.get(saved.url, follow=True)


def accept(club, offer):
    form = Filling(offer.text.partition("<main")[2])
    path = f"{offer.request['PATH_INFO']}?{offer.request['QUERY_STRING']}"
    return club.gm.browser.get(form.send(club.gm.browser, path).url)


@pytest.fixture
def flail(club):
    return club.gm.post(f"{club.path}library/weapons/", {"name": "Flail", "damage": "1d6", "ammo": 5})


def copy_of(entry, **changes):
    return {key: value for key, value in entry.items() if key != "id"} | changes


@pytest.mark.parametrize(("system", "table", "before", "after"), CASES)
def test_saving_an_entry_offers_to_update_its_copies(new_club, system, table, before, after):
    club = new_club(system)
    entry = club.gm.post(f"{club.path}library/{table}/", {"name": "Gizmo"} | before)
    kesh = club.character("Kesh", (plain if system == "megaverse" else spacer)(**{table: [copy_of(entry)]}))
    [held] = club.read(kesh)["sheet"][table]
    assert "Every sheet follows" not in club.gm.browser.get(f"/{club.path}library/{table}/{entry['id']}/edit/").text

    offer = edit(club, table, entry, name="Gadget", **after)
    assert "Kesh" in offer.text.partition("<main")[2]
    assert club.read(kesh)["sheet"][table] == [held]

    assert "1 copy is updated." in accept(club, offer).text
    assert club.read(kesh)["sheet"][table] == [held | after | {"name": "Gadget"}]
    assert "from “Gizmo” to “Gadget”" in str(club.gm.get(f"characters/{kesh.id}/history/")["results"][0])


def test_a_copy_with_figures_of_its_own_is_shown_but_not_ticked(club, flail):
    kesh, mara = (
        club.character(name, plain(weapons=[copy_of(flail, damage=damage)]))
        for name, damage in (("Kesh", "1d6"), ("Mara", "1d6+2"))
    )
    offer = edit(club, "weapons", flail, damage="2d6")
    assert "Damage: from “1d6+2” to “2d6”" in strip_tags(offer.text)
    accept(club, offer)
    assert [club.read(hero)["sheet"]["weapons"][0]["damage"] for hero in (kesh, mara)] == ["2d6", "1d6+2"]


def test_with_no_copy_to_update_saving_leads_back_to_the_table(club, flail):
    assert edit(club, "weapons", flail, damage="2d6").request["PATH_INFO"] == f"/{club.path}library/weapons/"


def test_a_copy_keeps_its_spent_shots_its_mount_and_its_number(club, gm, flail):
    rope = gm.post(f"{club.path}library/gear/", {"name": "Cord", "kg": 1})
    sheet = {"max_mdc": 50, "seats": 1, "locations": [{"name": "Turret", "points": 9}]}
    sheet |= {"weapons": [copy_of(flail, location="Turret")], "gear": [copy_of(rope, quantity=7)]}
    tank = club.character("Tank", sheet, "object")
    [shots] = (store for store in gm.get(f"characters/{tank.id}/upkeep/") if store["kind"] == "ammo")
    gm.post(f"characters/{tank.id}/upkeep/", {"action": "spend", "amount": 2, "target": shots["target"]}, status=200)
    accept(club, edit(club, "weapons", flail, ammo=8))
    accept(club, edit(club, "gear", rope, kg=3))
    sheet = club.read(tank)["sheet"]
    assert (sheet["weapons"][0]["location"], sheet["gear"][0]["quantity"], sheet["gear"][0]["kg"]) == ("Turret", 7, 3)
    assert [store["left"] for store in gm.get(f"characters/{tank.id}/upkeep/") if store["kind"] == "ammo"] == [6]


def test_the_api_updates_the_copies_of_foes_drafts_and_the_stash(club, gm, player, flail, key):
    library, draft = f"{club.path}library/", f"drafts/{player.post(f'{club.path}drafts/')['id']}/"
    player.patch(draft, {"sheet": {"weapons": [copy_of(flail)]}})
    foe = gm.post(f"{library}foes/", {"name": "Thresher", "sheet": plain(weapons=[copy_of(flail)])})
    gm.post(f"{club.path}stash/", {"key": key(), "name": "Flail", "count": 2}, status=200)
    gm.patch(f"{library}weapons/{flail['id']}/", {"name": "Scourge", "damage": "2d6"})
    copies = f"{library}weapons/{flail['id']}/copies/"

    [version] = gm.get(f"{copies}?was=Flail")["versions"]
    assert sorted(version["holders"]) == ["The stash", "Thresher (library)", "an unfinished character of Player"]
    assert gm.post(copies, {"was": "Flail"}, status=200) == {"updated": 3}

    assert player.get(draft)["sheet"]["weapons"][0]["damage"] == "2d6"
    assert gm.get(f"{library}foes/{foe['id']}/")["sheet"]["weapons"][0]["damage"] == "2d6"
    assert "Scourge" in gm.browser.get(f"/{club.path}stash/").text.partition("<main")[2].partition("<datalist")[0]
    assert gm.get(f"{copies}?was=Flail")["versions"] == []


def test_a_running_fight_uses_the_updated_copy(club, duel, kesh):
    sword = club.gm.get(f"{club.path}library/weapons/?q=sword")["results"][0]
    club.gm.patch(f"characters/{kesh.id}/", {"sheet": {"weapons": [copy_of(sword)]}})
    accept(club, edit(club, "weapons", sword, damage="7d4"))
    assert "7d4" in duel.page(club.gm)

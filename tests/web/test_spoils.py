"""Looting the fallen: what it leaves alone, and how it is undone."""

import pytest

from play.loot import spoils
from tests.sheets import arm, layer, plain, spacer
from tests.web.fights import Fight
from tests.web.test_archive import archive_of, restore
from tests.web.test_loot import counts, hand


@pytest.fixture
def battle(club, fight, kesh):
    """Two bandits, of whom the first has fired a shot and is dead."""
    arms = [arm("Pistol", "6d6", reach="gun", ammo=6), arm("Bite", "1d4"), arm("Knife", "1d4")]
    bandit = club.character("Bandit", plain(weapons=arms, money=12, gear=[{"name": "Rope"}], armour=[layer(30)]))
    battle = fight(kesh, {"character": bandit, "count": 2}).begin(**{"Kesh": 2, "Bandit 1": 20, "Bandit 2": 1})
    battle.attack("Kesh", 1, [1] * 6, "Pistol").take_it().wound("Bandit 1", 500)
    return battle


def sheet_of(battle, name):
    return battle.gm.get(f"characters/{battle.fighter(name)['character']}/")["sheet"]


def loot(battle):
    return battle.submit({}, path="loot/")


def award_at_the_end(battle):
    xp = battle.command("end")["award"]["xp"]
    battle.undo()
    return xp


def test_looting_is_undone_and_so_is_all_before_it(club, battle):
    foe = battle.fighter("Bandit 1")["character"]
    before = sheet_of(battle, "Bandit 1"), battle.gm.get(f"characters/{foe}/belongings/")
    assert "Undo: the looting" in loot(battle)
    assert counts(club, "stash") == {"Money": 12, "Pistol": 1, "Knife": 1, "Rope": 1}
    battle.undo()
    assert (sheet_of(battle, "Bandit 1"), battle.gm.get(f"characters/{foe}/belongings/")) == before
    assert counts(club, "stash") == {}
    battle.undo()
    battle.undo()
    assert battle.read()["prompts"][0]["weapons"][0]["shots_left"] == 6


def test_an_undo_gives_back_only_what_is_still_in_the_stash(club, player, kesh, battle):
    loot(battle)
    hand(club, player, "stash", "Pistol", kesh.id)
    hand(club, player, "stash", "Money", kesh.id, count=5)
    battle.undo()
    sheet = sheet_of(battle, "Bandit 1")
    assert (sheet["money"], [weapon["name"] for weapon in sheet["weapons"]]) == (7, ["Bite", "Knife"])
    assert (counts(club, "stash"), counts(club, kesh.id)) == ({}, {"Money": 5, "Sword": 1, "Pistol": 1})
    assert "does not go back to Bandit 1: 5 in money, Pistol." in player.browser.get(f"/{club.path}").text


def test_looting_is_undone_in_a_restored_archive(club, gm, battle):
    before = sheet_of(battle, "Bandit 1")
    loot(battle)
    (twin,) = gm.get(f"campaigns/{restore(gm, archive_of(club))['id']}/encounters/")["results"]
    battle.path = f"encounters/{twin['id']}/"
    battle.undo()
    assert sheet_of(battle, "Bandit 1") == before


def test_a_copy_of_the_fight_has_what_was_looted_or_handed_over(club, gm, battle):
    before = sheet_of(battle, "Bandit 1")
    loot(battle)
    hand(club, gm, battle.fighter("Bandit 1")["character"], before["armour"][0]["name"], "stash")
    battle.path = f"encounters/{gm.post(f'{battle.path}copies/')['id']}/"
    assert sheet_of(battle, "Bandit 1") == before


def test_the_library_keeps_what_a_copy_of_the_fight_would_wear(new_club, gm):
    club = new_club("universom")
    battle = Fight(club)
    battle.submit({"line": "guard: helmet"}, path="add/")
    hand(club, gm, battle.fighter("Guard 1")["character"], "Helmet", "stash")
    hand(club, gm, "stash", "Helmet", "nowhere")
    assert "Guard 1" in gm.delete(f"{club.path}library/protections/helmet/", 400)["detail"]


@pytest.mark.parametrize("when", ["before the end", "after it"])
def test_the_award_is_the_same_for_looting(battle, when):
    battle.wound("Bandit 2", 500)
    xp = award_at_the_end(battle)
    if when == "before the end":
        loot(battle)
    battle.command("end")
    if when == "after it":
        loot(battle)
    assert battle.read()["award"]["xp"] == xp


def test_the_award_stays_as_it_was_when_the_heroes_have_grown(gm, kesh, battle):
    xp = battle.command("end")["award"]["xp"]
    gm.patch(f"characters/{kesh.id}/", {"sheet": {"max_hp": 5000}})
    assert battle.read()["award"]["xp"] == xp


def test_a_foe_who_surrendered_is_looted_and_one_who_fled_is_not(new_club):
    club = new_club("universom")
    guard = club.character("Guard", spacer(money=5))
    battle = Fight(club, club.character("Vega", spacer(), kind="pc"), {"character": guard, "count": 3})
    battle.command("surrender", "Guard 1")
    battle.command("flee", "Guard 2")
    assert ["Loot to the stash" in battle.page(path=f"fighters/{battle.id(f'Guard {n}')}/") for n in (1, 2, 3)] == [
        True,
        False,
        False,
    ]
    loot(battle)
    assert counts(club, "stash")["Money"] == 5


def test_a_great_haul_takes_several_presses(club, battle, monkeypatch):
    monkeypatch.setattr(spoils, "MOST_AT_ONCE", 3)
    battle.wound("Bandit 2", 500)
    battle.command("end")
    assert ["Loot the fallen foes" in loot(battle) for _press in range(2)] == [True, False]
    assert counts(club, "stash")["Money"] == 24


def test_the_summary_says_what_was_looted(battle, player):
    battle.command("end")
    version = battle.read(player)["version"]
    assert "Put in the stash: 12 in money, Pistol, Knife, Rope." in loot(battle)
    assert battle.read(player)["version"] > version
    assert "From Bandit 1 to the stash" in battle.page(player)


def test_the_fallen_who_were_removed_count_at_the_end(club, battle, player):
    xp = award_at_the_end(battle)
    battle.command("remove", "Bandit 1")
    battle.command("remove", "Bandit 2")
    assert battle.names() == ["Kesh"]
    assert battle.command("end")["award"]["xp"] == xp
    assert "Bandit 1" in battle.page(player).partition('id="summary"')[2].partition("</table>")[0]
    assert battle.names() == ["Kesh", "Bandit 1"]
    loot(battle)
    assert counts(club, "stash")["Money"] == 12
    battle.undo()
    battle.undo()
    assert battle.names() == ["Kesh"]


def test_one_who_was_removed_and_came_back_is_there_once(duel, ogre):
    duel.command("flee", "Ogre")
    duel.command("remove", "Ogre")
    duel.command("add", character=str(ogre.id), side="foes")
    duel.command("end")
    assert sorted(duel.names()) == ["Kesh", "Ogre"]

from random import Random

import pytest

from rules.errors import Refusal
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.machines.seats import Aboard
from tests.rules.characters import rulebook
from tests.rules.table import PLAYER, Fight, npc, pc

BOOK = rulebook()
PERSON = {
    "attributes": dict.fromkeys(("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), 10),
    "max_hp": 20,
    "max_sdc": 10,
    "hand_to_hand": {"style": "basic"},
}
GUN = {"damage": "1d100", "reach": "gun", "mega": True}
WALKER = {
    "max_mdc": 50,
    "seats": 2,
    "lends": {"actions": 2, "strike": 3, "dodge": 4},
    "locations": [{"name": "Turret", "points": 10}],
    "weapons": [GUN | {"name": "Cannon", "ammo": 2, "location": "Turret"}],
}


def field(walker=None, first="Raider", **secrecy):
    """Juno pilots the walker, with Pip beside her. The raider has a mega-damage rifle."""
    fight = Fight(
        BOOK,
        pc("Juno", PERSON),
        pc("Pip", PERSON),
        npc("Walker", WALKER | (walker or {}), kind="object", side="party", **secrecy),
        npc("Raider", PERSON | {"max_mdc": 500, "weapons": [GUN | {"name": "Rifle"}]}),
    )
    fight.gm("place", "Juno", machine="Walker", pilot=True).gm("place", "Pip", machine="Walker")
    return fight.begin(**{"Juno": 3, "Pip": 2, "Raider": 1} | {first: 20})


def seen(fight, name, viewer):
    return next(fighter for fighter in fight.view(viewer).fighters if fighter.id == name)


def test_a_pilot_has_the_machines_actions_bonuses_and_weapons_and_spends_its_shots():
    fight = field(first="Juno")
    assert (fight["Juno"].actions_left, fight["Pip"].actions_left) == (6, 4)
    fight.attack("Raider", weapon="Cannon", strike=2, damage=7).take_it()
    assert fight.health("Raider")["mdc"] == 493
    assert fight["Walker"].arms[0].shots_left(fight.tallies["Walker"]) == 1
    assert fight.wounds("Juno") == 0


@pytest.mark.parametrize("target", ["Walker", "Juno", "Pip"])
def test_the_pilot_dodges_for_all_aboard(target):
    fight = field().attack(target, strike=14, damage=9)
    assert fight.asked == [("defend", "Juno")]
    assert fight.dodge(10).health("Walker")["mdc"] == 50


def test_those_aboard_are_hit_only_once_the_main_body_is_gone_and_undo_seats_them_again():
    fight = field().attack("Pip", strike=14, damage=90).take_it()
    assert (fight["Walker"].status, fight.wounds("Pip"), fight.wounds("Juno")) == ("destroyed", 0, 0)
    assert (fight["Juno"].state(Aboard).machine, fight["Juno"].actions_left, len(fight["Juno"].arms)) == ("", 4, 1)
    fight.undo()
    assert (fight.health("Walker")["mdc"], fight["Juno"].state(Aboard).pilots, fight["Pip"].state(Aboard).machine) == (
        50,
        True,
        "Walker",
    )
    fight.take_it().wait().wait().attack("Pip", strike=14, damage=1).take_it()
    assert fight["Pip"].status == "dead"


def test_a_called_shot_wrecks_a_location_and_silences_its_weapon_until_repaired():
    fight = field().attack("Walker", part="Turret", strike=12, damage=30).take_it()
    assert (fight.health("Walker")["locations"], fight.health("Walker")["mdc"]) == ({"Turret": 0}, 50)
    assert fight["Raider"].actions_left == 2
    with pytest.raises(Refusal, match="Cannon is silent: Turret is destroyed"):
        fight.attack("Raider", weapon="Cannon")
    fight.gm("heal", "Walker", amount=1, part="Turret").attack("Raider", weapon="Cannon", strike=10)
    assert fight.asked == [("defend", "Raider")]


def test_each_of_a_pair_has_its_own_points_and_their_weapon_is_silent_once_both_are_gone():
    fight = field({"locations": [{"name": "Turret", "points": 10, "count": 2}]})
    fight.attack("Walker", part="turret B", strike=12, damage=30).take_it()
    assert fight.health("Walker")["locations"] == {"Turret A": 10, "Turret B": 0}
    assert not fight.view().prompts[0].arms[0].hindrance
    fight.gm("damage", "Walker", amount=10, mega=True, part="Turret")
    with pytest.raises(Refusal, match="Cannon is silent: Turret is destroyed"):
        fight.attack("Raider", weapon="Cannon")
    fight.gm("heal", "Walker", amount=4, part="Turret B")
    assert fight.health("Walker")["locations"] == {"Turret A": 0, "Turret B": 4}
    assert not fight.view().prompts[0].arms[0].hindrance


def test_a_weapon_may_be_mounted_on_one_of_a_pair():
    cannon = GUN | {"name": "Cannon", "location": "Arms B"}
    fight = field({"locations": [{"name": "Arms", "points": 10, "count": 2}], "weapons": [cannon]})
    fight.attack("Walker", part="Arms B", strike=12, damage=30).take_it()
    with pytest.raises(Refusal, match="Cannon is silent: Arms B is destroyed"):
        fight.attack("Raider", weapon="Cannon")


@pytest.mark.parametrize(("mount", "after"), [("Arms", "Booms"), ("arms b", "Booms B")])
def test_a_weapon_stays_on_a_location_that_is_renamed(mount, after):
    arms = {"id": "arms", "name": "Arms", "points": 10, "count": 2}
    given = WALKER | {"locations": [arms], "weapons": [GUN | {"name": "Cannon", "location": mount}]}
    stored = BOOK.admit(given, "object", Random(1))
    amended = BOOK.amend(stored, {"locations": [arms | {"name": "Booms"}]}, "object", Random(1))
    assert amended["weapons"][0]["location"] == after


def test_a_called_shot_at_a_pilot_is_offered_the_locations_of_the_machine():
    (prompt,) = field().view().prompts
    aimed = {way.needs["targets"] for way in prompt.parts["moves"].ways if "part" in way.needs}
    assert aimed == {"Juno", "Pip", "Walker"}


def test_a_location_that_the_machine_lacks_is_refused():
    with pytest.raises(Refusal, match="not one of: Turret"):
        field().attack("Walker", part="Tail")
    with pytest.raises(Refusal, match="has no locations"):
        field(first="Juno").attack("Raider", weapon="Cannon", part="Turret")
    with pytest.raises(Refusal, match="no location called “Turret”"):
        field({"locations": []})


def test_leaving_and_taking_the_controls_each_cost_an_action():
    fight = field(first="Juno").answer("board")
    assert (fight["Juno"].state(Aboard).machine, fight["Juno"].actions_left) == ("", 3)
    fight.answer("board", machine="Walker", pilot=True)
    assert fight["Pip"].actions_left == 5
    assert fight.view().prompts[0].machines == []
    with pytest.raises(Refusal, match="held by the other side"):
        fight.answer("board", machine="Walker")


def test_seats_are_counted_and_one_who_has_fled_frees_theirs():
    fight = field()
    with pytest.raises(Refusal, match="full"):
        fight.gm("place", "Raider", machine="Walker")
    with pytest.raises(Refusal, match="already has a pilot"):
        fight.gm("place", "Pip", machine="Walker", pilot=True)
    fight.gm("flee", "Juno").gm("place", "Raider", machine="Walker", pilot=True)
    assert (fight["Walker"].side, fight["Juno"].state(Aboard).pilots) == ("foes", False)


def test_with_its_pilot_fallen_a_machine_takes_every_blow_until_a_passenger_takes_over():
    fight = field().gm("damage", "Juno", amount=31).attack("Pip", strike=14, damage=5)
    assert (fight.health("Walker")["mdc"], fight.asked) == (45, [("act", "Pip")])
    fight.answer("board", machine="Walker", pilot=True)
    assert (fight["Pip"].state(Aboard).pilots, fight["Juno"].state(Aboard).pilots) == (True, False)


def test_a_force_field_takes_the_blow_and_recharges_each_round():
    fight = field({"armour": [{"name": "Field", "points": 20, "mega": True, "recharge": 5}]})
    fight.attack("Walker", strike=14, damage=8).take_it()
    assert fight.health("Walker")["armour"] == [12]
    for left in (17, 20):
        fight.wait_out_the_round()
        assert fight.begin().health("Walker")["armour"] == [left]


def test_only_the_players_aboard_see_its_points():
    fight, juno = field(), Viewer(owns=frozenset({"Juno"}))
    assert (seen(fight, "Walker", juno).health["mdc"], seen(fight, "Juno", juno).parts["machines"].hull.left) == (
        50,
        50,
    )
    assert (seen(fight, "Walker", PLAYER).gauges, seen(fight, "Juno", PLAYER).parts["machines"].hull) == ([], None)


@pytest.mark.parametrize("hidden", ["Raider", "Walker"])
def test_a_hidden_pilot_or_machine_stays_secret_until_a_blow_gives_it_away(hidden):
    fight = Fight(BOOK, pc("Juno", PERSON), npc("Raider", PERSON), npc("Walker", WALKER, kind="object"))
    fight.gm("hide", hidden).gm("place", "Raider", machine="Walker", pilot=True)
    assert hidden not in repr(fight.view(PLAYER)) + repr(fight.log(for_gm=False))
    fight.begin(Juno=20, Raider=1).attack("Walker" if hidden == "Raider" else "Raider", strike=15).take_it()
    assert "Juno hits Walker" in " ".join(fight.log(for_gm=False))


def test_a_called_shot_names_its_location_to_whoever_defends():
    assert "(Called shot, Turret)" in str(field().attack("Walker", part="Turret", strike=12).view().prompts[0].text)

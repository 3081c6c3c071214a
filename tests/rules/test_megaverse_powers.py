import pytest

from rules.errors import Refusal
from rules.megaverse.mechanics.casting.incantation import Incantation
from tests.rules.characters import rulebook
from tests.rules.table import PLAYER, Fight, faces, npc, pc
from tests.sheets import plain

PLAIN = plain() | {"max_hp": 30, "max_sdc": 0}
BOLT = {"name": "Cinder", "cost": 4, "damage": "2d6"}
SLOW = BOLT | {"actions": 2}


def duel(power, *others, bob=None, **mage):
    ann = pc("Ann", PLAIN | {"max_ppe": 10, "powers": [power]} | mage)
    fight = Fight(rulebook(), ann, npc("Bob", PLAIN | (bob or {})), *others)
    return fight.begin(Ann=20, Bob=10, **{other.name: 1 for other in others if other.kind != "object"})


def cast(fight, *targets, **dice):
    return fight.answer("cast", power="Cinder", targets=list(targets) or None, dice=faces(**dice))


def test_a_power_is_paid_for_and_undo_gives_it_all_back():
    fight = cast(duel(BOLT), "Bob", damage=[3, 4])
    assert (fight.health("Ann")["ppe"], fight.health("Bob")["hp"], fight["Ann"].spent) == (6, 23, 1)
    fight.undo()
    assert (fight.health("Ann")["ppe"], fight.health("Bob")["hp"], fight.asked) == (10, 30, [("act", "Ann")])


@pytest.mark.parametrize(
    ("power", "dice", "why"),
    [
        (BOLT | {"cost": 11}, {}, "11 needed, and only 10 left"),
        (BOLT, {"damage": [7, 1]}, "A d6 shows"),
        (BOLT, {"healing": 1}, "no such dice"),
        (BOLT | {"name": "Other"}, {}, "no power called"),
    ],
)
def test_a_refused_casting_spends_nothing(power, dice, why):
    fight = duel(power)
    with pytest.raises(Refusal, match=why):
        cast(fight, "Bob", **dice)
    assert (fight.health("Ann")["ppe"], fight["Ann"].spent) == (10, 0)


def test_a_long_casting_shows_and_is_proposed_until_it_goes_off():
    fight = cast(duel(SLOW), "Bob", damage=[1, 1]).wait()
    assert fight.health("Ann")["ppe"] == 10
    assert [str(c.text) for c in fight.view(PLAYER).fighters[0].conditions] == ["Casting Cinder"]
    assert [str(hint) for hint in fight.view().prompts[0].hints] == ["Cinder is being cast. Any other action loses it."]
    fight.give(fight.proposal)
    assert (fight.health("Ann")["ppe"], fight.health("Bob")["hp"], fight["Ann"].state(Incantation)) == (
        6,
        28,
        Incantation(),
    )


@pytest.mark.parametrize(
    "upset",
    [
        lambda fight: fight.attack("Ann", strike=15, damage=1).take_it(),
        lambda fight: fight.attack("Ann", strike=10).dodge(19),
        lambda fight: fight.gm("damage", "Ann", amount=1),
        lambda fight: fight.wait().wait(),
        lambda fight: fight.gm("remove", "Bob"),
    ],
)
def test_a_casting_is_lost_at_no_cost(upset):
    fight = upset(cast(duel(SLOW), "Bob"))
    assert (fight["Ann"].state(Incantation), fight.health("Ann")["ppe"]) == (Incantation(), 10)
    assert "Ann loses the power being cast." in fight.log()
    assert fight.undo().view().prompts


def test_a_blow_that_armour_stops_does_not_break_a_casting():
    fight = cast(duel(SLOW, armour=[{"name": "Coat", "points": 9}]), "Bob").gm("damage", "Ann", amount=5)
    assert fight["Ann"].state(Incantation).power


@pytest.mark.parametrize(("halves", "hp"), [(False, 30), (True, 27)])
def test_each_target_saves_for_itself(halves, hp):
    power = BOLT | {"save": "magic", "save_target": 12, "save_halves": halves, "stuns": True, "rounds": 1}
    fight = cast(duel(power, npc("Cy", PLAIN)), "Bob", "Cy", save=[13, 11], damage=[3, 4])
    assert (fight.health("Bob")["hp"], fight["Bob"].can_act) == (hp, True)
    assert (fight.health("Cy")["hp"], fight["Cy"].can_act) == (23, False)


def test_healing_wakes_from_a_coma():
    fight = duel({"name": "Cinder", "healing": "1d6"}).gm("damage", "Bob", amount=32)
    assert cast(fight, "Bob", healing=5).health("Bob")["hp"] == 3
    assert fight.log(for_gm=False)[1:] == ["Bob is tended.", "Bob comes round."]


def test_a_ward_is_the_outermost_layer_while_it_lasts():
    fight = duel({"name": "Cinder", "armour": 5, "rounds": 1, "extra_actions": 1, "modifier": 2})
    actions = fight["Ann"].actions
    cast(fight).attack("Ann", strike=19, damage=3).take_it()
    assert (fight.wounds("Ann"), fight["Ann"].actions, fight["Ann"].hindrances[0].value) == (0, actions + 1, 2)
    assert fight.gm("damage", "Ann", amount=6).health("Ann")["hp"] == 26
    assert fight.undo().view().fighters[0].gauges[0].left == 2
    fight.wait_out_the_round()
    fight.begin().wait_out_the_round()
    assert (fight.gm("damage", "Ann", amount=2).health("Ann")["hp"], fight["Ann"].actions) == (28, actions)


def test_a_mega_ward_shrugs_off_ordinary_damage():
    fight = cast(duel({"name": "Cinder", "armour": 5, "armour_is_mega": True})).gm("damage", "Ann", amount=20)
    assert (fight.wounds("Ann"), fight.view().fighters[0].gauges[0].left) == (0, 5)


def test_a_machine_takes_the_damage_once_for_all_aboard():
    fight = duel(BOLT | {"mega": True}, npc("Van", {"max_mdc": 50, "seats": 2}, kind="object"))
    cast(fight.gm("place", "Bob", machine="Van"), "Bob", "Van", damage=[3, 4])
    assert (fight.health("Van")["mdc"], fight.wounds("Bob")) == (43, 0)


def test_a_hidden_caster_appears_and_keeps_its_figures():
    witch = npc("Bob", PLAIN | {"max_ppe": 77, "powers": [BOLT]}, hidden=True, alias="Shade")
    fight = Fight(rulebook(), pc("Ann", PLAIN), witch).begin(Ann=1, Bob=20)
    assert cast(fight, "Ann").log(for_gm=False)[:2] == ["Shade appears!", "Shade casts Cinder"]
    assert "73 left" in fight.log()[1]
    assert "cast" not in fight.options

"""Kinds of damage, regeneration, strength and the GM's last word."""

import pytest

from rules.errors import Refusal
from rules.fight.viewer import Viewer
from tests.rules.characters import CLASSIC, Hero
from tests.rules.crew import BOOK, crew
from tests.rules.table import Fight, npc, pc
from tests.sheets import arm, layer, plain, veteran

STALKER = plain(max_hp=60, max_sdc=0, weapons=[arm("Fangs", "1d6")]) | {
    "resistances": [
        {"kind": "other", "factor": 0},
        {"kind": "silver", "factor": 2, "point_for_point": True},
        {"kind": "magic", "factor": 1, "point_for_point": True},
    ]
}
LASER, KNIFE = arm("Laser", "3d6", reach="gun", mega=True), arm("Knife", "1d6", kinds=["Sílver"])
HUNTER = veteran(max_ppe=20, weapons=[LASER, KNIFE], powers=[{"name": "Bolt", "damage": "4d6", "mega": True}])
BEAST = plain(max_mdc=100, resistances=[{"kind": "fire", "factor": 0.5}, {"kind": "holy", "factor": 2}])


def duel(ann, bob, book=CLASSIC):
    return Fight(book, pc("Ann", ann), npc("Bob", bob)).begin(Ann=15, Bob=9)


def state(fight, name="Bob"):
    health = fight.health(name)
    return health["status"], health["sdc"], health["hp"]


def next_round(fight):
    fight.wait_out_the_round()
    return fight.begin(Ann=15)


def axed(bob=None):
    return duel(plain(weapons=[arm("Axe")]), bob or plain()).attack(strike=15, damage=[6, 6], weapon="Axe").take_it()


def test_only_silver_and_magic_hurt_a_night_stalker():
    fight = duel(HUNTER, STALKER).attack(strike=15, damage=[4, 4, 4], weapon="Laser").take_it()
    assert state(fight) == ("ok", 0, 60)
    assert state(fight.wait().attack(strike=15, damage=4, weapon="Knife").take_it()) == ("ok", 0, 52)
    assert state(fight.wait().cast_at("Bob", damage=[3, 3, 4, 4])) == ("ok", 0, 38)


def test_the_gm_reads_which_resistance_applied_and_players_only_how_the_blow_went():
    fight = duel(HUNTER, STALKER).attack(strike=15, damage=[4, 4, 4], weapon="Laser").take_it()
    assert fight.log() == ["Ann hits Bob for 12 M.D. (other ×0), to no effect"]
    assert fight.log(for_gm=False) == ["Ann hits Bob for 12 M.D., to no effect"]
    fight.wait().attack(strike=15, damage=4, weapon="Knife").take_it()
    assert fight.log() == ["Ann hits Bob for 4 (silver ×2, point for point: 8 in all): HP 52 left"]
    assert fight.log(for_gm=False) == ["Ann hits Bob for 4"]


def test_a_players_card_is_the_same_whatever_the_foe_resists():
    resisting, ordinary = (duel(HUNTER, bob).view(Viewer(owns=frozenset(["Ann"]))) for bob in (STALKER, plain()))
    cards = [(v.prompts[0].proposal["weapon"], [a.odds for a in v.prompts[0].arms]) for v in (resisting, ordinary)]
    assert cards[0] == cards[1]


def test_an_npc_is_proposed_the_weapon_that_hurts():
    assert duel(STALKER, HUNTER).wait().proposal["weapon"] == "Knife"
    assert duel(plain(), HUNTER).wait().proposal["weapon"] == "Laser"


@pytest.mark.parametrize(("kinds", "left"), [(["fire"], 96), (["fire", "holy"], 82), (["cold"], 91), ([], 91)])
def test_the_highest_factor_counts(kinds, left):
    assert duel(plain(), BEAST).gm("damage", "Bob", amount=9, mega=True, kinds=kinds).health("Bob")["mdc"] == left


def test_ordinary_damage_harms_an_mdc_body_point_for_point():
    wisp = plain(max_mdc=20, resistances=[{"kind": "silver", "factor": 2, "point_for_point": True}])
    assert duel(HUNTER, wisp).attack(strike=15, damage=4, weapon="Knife").take_it().health("Bob")["mdc"] == 12


def test_armour_is_not_resistant():
    fight = duel(plain(), STALKER | {"armour": [layer(5)]}).gm("damage", "Bob", amount=12, kinds=["fire"])
    assert (fight.health("Bob")["armour"], state(fight)) == ([0], ("ok", 0, 60))


def test_regeneration_comes_as_each_later_round_begins():
    fight = duel(plain(), STALKER | {"regeneration": {"dice": "10", "every": "round"}}).gm("damage", "Bob", amount=22)
    assert [next_round(fight).health("Bob")["hp"] for _ in range(3)] == [48, 58, 60]
    assert "regenerates" not in " ".join(fight.log(for_gm=False))


def test_regeneration_by_the_minute_comes_every_fourth_round():
    fight = duel(plain(), plain(max_mdc=100, regeneration={"dice": "10", "every": "minute"}))
    fight.gm("damage", "Bob", amount=50, mega=True)
    assert [next_round(fight).health("Bob")["mdc"] for _ in range(8)] == [50, 50, 50, 60, 60, 60, 60, 70]


@pytest.mark.parametrize(("damage", "status"), [(22, "ok"), (40, "dead")])
def test_regeneration_wakes_in_time_for_initiative_and_raises_nobody(damage, status):
    fight = duel(plain(), plain(regeneration={"dice": "5", "every": "round"})).gm("damage", "Bob", amount=damage)
    assert (next_round(fight)["Bob"].status, fight["Bob"].initiative is not None) == (status, status == "ok")


def test_a_rest_adds_the_mean_of_regeneration():
    dragon = Hero(plain(max_mdc=300, regeneration={"dice": "2d6", "every": "hour"})).hit(250, mega=True)
    dragon.profile.rest_hours(dragon.tally, 3, meditate=False)
    assert dragon.health["mdc"] == 50 + 21
    assert dragon.rest(1).health["mdc"] == 71 + 168 + 2


@pytest.mark.parametrize(
    ("strength", "ps", "damage", "mega", "carried"),
    [
        ("supernatural", 15, "4d6", False, 345),
        ("supernatural", 28, "3d6", True, 644),
        ("robotic", 16, "1", True, 176),
        ("augmented", 40, "1d4", False, 360),
        ("augmented", 51, "1d8", True, 459),
        ("normal", 51, "1d4", False, 255),
    ],
)
def test_strength_gives_the_punch_and_the_load(strength, ps, damage, mega, carried):
    derived = Hero(plain(ps=ps, strength=strength)).derived
    assert (derived["punch"], derived["carry_kg"]) == ({"damage": damage, "mega": mega}, carried)


@pytest.mark.parametrize(
    ("sheet", "move", "faces", "taken"),
    [
        ({"strength": "supernatural"}, None, [2] * 3, 600),
        ({"strength": "supernatural"}, "power_blow", [2] * 6, 1200),
        ({"strength": "supernatural"}, "restrained", [2] * 5, 10 + 13),
        ({"strength": "robotic"}, "kick", [2] * 2, 400),
        ({"strength": "augmented"}, "power_blow", [2], 200),
        ({"strength": "supernatural", "punch": "1d8", "hand_to_hand": {"style": "basic"}}, "power_blow", [2], 4 + 13),
    ],
)
def test_each_blow_of_great_strength_has_its_own_dice(sheet, move, faces, taken):
    fight = duel(plain(ps=28, **sheet), plain(max_sdc=5000)).attack(strike=15, damage=faces, move=move).take_it()
    assert fight.wounds("Bob") == taken


def test_a_natural_fighter_parries_free():
    fight = duel(plain(), plain(natural_fighter=True)).attack(strike=10).parry(10)
    assert fight["Bob"].actions_left == 2


@pytest.mark.parametrize(("level", "offered"), [(2, False), (3, True)])
def test_a_style_can_bring_an_automatic_dodge(level, offered):
    assert ("auto_dodge" in duel(plain(), veteran("quickstep", level=level)).attack(strike=10).options) == offered


def test_a_creature_loses_a_weapon_with_its_location():
    drake = plain(max_mdc=90, locations=[layer(5, "Throat")], weapons=[arm("Breath", location="Throat")])
    fight = duel(HUNTER, drake).attack(strike=15, damage=[4, 4, 4], weapon="Laser", part="Throat").take_it()
    assert (fight.health("Bob")["mdc"], fight.health("Bob")["locations"]) == (90, {"Throat": 0})
    with pytest.raises(Refusal, match="Throat is destroyed"):
        fight.attack(weapon="Breath")


def test_a_hit_is_amended_from_its_roll_each_time():
    fight = axed()
    assert [state(fight), state(fight.amend(factor=0.5)), state(fight.amend(factor=0))] == [
        ("ok", 0, 7),
        ("ok", 0, 13),
        ("ok", 4, 15),
    ]
    assert (state(fight.undo()), state(fight.amend(amount=1))) == (("ok", 0, 13), ("ok", 3, 15))
    assert (fight["Ann"].score.dealt, fight["Bob"].score.taken) == (1, 1)
    assert fight.log(for_gm=False) == ["The GM amends the hit on Bob"]


def test_an_amend_gives_back_every_layer_and_leaves_later_hits():
    fight = axed(plain(armour=[layer(5)])).gm("damage", "Bob", amount=2).amend(factor=0)
    assert (fight.health("Bob")["armour"], state(fight)) == ([5], ("ok", 4, 13))


def test_status_follows_an_amend_both_ways():
    fight = axed()
    statuses = [
        fight.amend(**how)["Bob"].status for how in ({"factor": 2}, {"amount": 99}, {"factor": 2}, {"factor": 1})
    ]
    assert statuses == ["coma", "dead", "coma", "ok"]


def test_an_amend_overrules_a_resistance_and_points_still_count_one_for_one():
    fight = duel(HUNTER, STALKER).cast_at("Bob", damage=[3, 3, 4, 4])
    assert state(fight.amend(factor=0.5)) == ("ok", 0, 53)
    fight = duel(plain(), STALKER).attack(strike=15, damage=3).take_it()
    assert state(fight.amend(factor=1)) == ("ok", 0, 57)


def test_an_amend_that_spares_a_machine_puts_its_pilot_back():
    suit = npc("Suit", {"max_mdc": 5, "seats": 1}, kind="object", driver="Bob")
    fight = Fight(CLASSIC, pc("Ann", HUNTER), npc("Bob", plain()), suit).begin(Ann=15, Bob=9)
    assert fight.attack("Bob", strike=15, damage=[4, 4, 4], weapon="Laser").take_it()["Bob"].shelter is None
    assert fight.amend(amount=2)["Bob"].lender is fight["Suit"]


def test_in_universom_an_amend_takes_back_a_mortal_wound():
    fight = Fight(BOOK, pc("Ann", crew()), npc("Bob", crew())).begin(Ann=9, Bob=1)
    fight.attack(strike=5, damage=8, location=20, weapon="Sword").take_it()
    assert fight.amend(amount=90)["Bob"].status == "dead"
    assert (fight.amend(factor=0)["Bob"].status, fight.tallies["Bob"].dump()) == ("ok", {"counts": {}, "marks": {}})


@pytest.mark.parametrize("how", [{}, {"factor": 1, "amount": 1}, {"factor": -1}])
def test_an_amend_takes_a_factor_or_an_amount(how):
    with pytest.raises(Refusal):
        axed().amend(**how)


def test_several_are_wounded_healed_and_marked_as_one_command():
    fight, both = duel(plain(), plain()), ["Ann", "Bob", "Ann"]
    fight.gm("damage", fighters=both, amount=3).gm("heal", fighters=both, amount=1)
    fight.gm("condition", fighters=both, name="Wet")
    assert [(fight.wounds(name), len(fight[name].conditions)) for name in both[:2]] == [(2, 1), (2, 1)]
    assert [fight.undo().undo().undo().wounds("Ann"), fight.wounds("Bob")] == [0, 0]


def test_a_defence_and_a_roll_each_take_their_own_modifier():
    fight = duel(plain(), veteran()).attack(strike=12, damage=4)
    fight.answer("defend", **{"with": "dodge"}, modifier=-3, dice={"defence": [14]})
    fight.answer("impact", **{"with": "roll"}, modifier=1, dice={"impact": [9]})
    assert fight.wounds("Bob") == 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"resistances": [{"kind": "fire", "factor": -1}]}, "at least 0"),
        ({"regeneration": {"dice": "1", "every": "week"}}, "round, minute, hour, day"),
        ({"powers": [{"name": "Bolt", "strike_bonus": 0, "dodge_target": 18}]}, "not both"),
        ({"powers": [{"name": "Bolt", "damage": "90000", "per_level": ["damage"]}]}, "at most"),
        ({"machine_training": [{"grade": "elite"}]}, "Name it"),
    ],
)
def test_nonsense_is_refused_with_its_reason(fields, cause):
    with pytest.raises(Refusal, match=cause):
        Hero(plain(**fields))

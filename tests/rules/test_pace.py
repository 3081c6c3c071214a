"""Quick pace: standing orders, serious blows, rounds that begin by themselves, and groups."""

import pytest

from rules.errors import Refusal
from tests.rules.characters import CLASSIC
from tests.rules.crew import BOOK, crew
from tests.rules.table import Fight, npc, pc
from tests.sheets import arm, layer, plain, veteran

GAMES = pytest.mark.parametrize(("book", "sheet"), [(CLASSIC, plain()), (BOOK, crew())], ids=["megaverse", "universom"])
LIGHT, SERIOUS = 12, 11
"""The S.D.C. of a target that a 2d6 sword cannot, or can just, get through."""
BOW = arm("Bow", reach="bow", ammo=2)


def struck(target, weapon=None):
    """Bob is struck with a total that no die can answer."""
    ann = pc("Ann", plain(weapons=[weapon or arm()]))
    fight = Fight(CLASSIC, ann, target, pace="quick").begin(Ann=15, Bob=9)
    return fight.attack(strike=19, modifier=20, damage=[1, 1])


def outcome(fight):
    return fight.asked[0][0], fight["Bob"].spent


@pytest.mark.parametrize("member", [pc, npc])
@pytest.mark.parametrize(
    ("order", "reach", "expected"),
    [
        ("ask", "melee", ("defend", 0)),
        ("parry", "melee", ("act", 1)),
        ("dodge", "melee", ("act", 1)),
        ("none", "melee", ("act", 0)),
        ("parry", "bow", ("defend", 0)),
    ],
)
def test_a_named_defence_is_made_and_asked_only_where_it_is_impossible(member, order, reach, expected):
    bob = member("Bob", plain(), {"defend": order, "impact": "never"}, side="foes")
    assert outcome(struck(bob, arm(reach=reach))) == expected


@pytest.mark.parametrize(
    ("member", "sdc", "expected"),
    [(npc, LIGHT, ("act", 0)), (npc, SERIOUS, ("act", 1)), (pc, LIGHT, ("defend", 0)), (pc, SERIOUS, ("defend", 0))],
)
def test_with_no_free_defence_a_player_is_asked_and_an_npc_weighs_the_blow(member, sdc, expected):
    assert outcome(struck(member("Bob", plain(max_sdc=sdc), {"impact": "never"}, side="foes"))) == expected


@pytest.mark.parametrize(
    ("member", "orders", "sdc", "expected"),
    [
        (pc, {}, LIGHT, ("act", 0)),
        (pc, {}, SERIOUS, ("impact", 0)),
        (npc, {}, SERIOUS, ("act", 1)),
        (npc, {"impact": "ask"}, LIGHT, ("impact", 0)),
        (pc, {"impact": "always"}, LIGHT, ("act", 1)),
        (pc, {"impact": "never"}, SERIOUS, ("act", 0)),
        (pc, {"impact": "always", "real_dice": True}, LIGHT, ("impact", 0)),
        (pc, {"real_dice": True}, LIGHT, ("act", 0)),
        (npc, {"real_dice": True}, SERIOUS, ("impact", 0)),
    ],
)
def test_orders_for_rolling_with_a_blow(member, orders, sdc, expected):
    assert outcome(struck(member("Bob", plain(max_sdc=sdc), {"defend": "none"} | orders, side="foes"))) == expected


@pytest.mark.parametrize(("points", "mega", "spent"), [(13, True, 0), (12, True, 1), (1, False, 0)])
def test_a_blow_that_could_use_up_mega_armour_is_serious(points, mega, spent):
    bob = npc("Bob", veteran(armour=[layer(points, mega=True)]))
    assert struck(bob, arm(mega=mega))["Bob"].spent == spent


@pytest.mark.parametrize("member", [pc, npc])
@pytest.mark.parametrize(
    ("orders", "asked", "made"),
    [
        ({}, "act", 1),
        ({"defend": "dodge"}, "act", 1),
        ({"defend": "none"}, "act", 0),
        ({"defend": "ask"}, "defend", 0),
        ({"real_dice": True}, "defend", 0),
    ],
)
def test_the_one_defence_of_a_phase_counts_as_free(member, orders, asked, made):
    fight = Fight(BOOK, pc("Ann", crew()), member("Bob", crew(), orders, side="foes"), pace="quick").begin(Ann=9, Bob=1)
    fight.attack(weapon="Sword", strike=1, location=60, damage=1)
    assert (fight.asked, fight["Bob"].defences) == ([(asked, "Bob")], made)


@GAMES
@pytest.mark.parametrize(("wound", "asked"), [(0, "round"), (500, "act")])
def test_real_dice_hold_the_round_only_while_their_owner_can_act(book, sheet, wound, asked):
    members = pc("Ann", sheet), pc("Cy", sheet, {"real_dice": True}), npc("Bob", sheet)
    fight = Fight(book, *members, pace="quick").begin().gm("damage", "Cy", amount=wound)
    fight.wait_out_the_round()
    assert fight.asked[0][0] == asked


@GAMES
def test_initiative_typed_by_five_players_is_kept_for_one_round(book, sheet):
    names = ["A", "B", "C", "D", "E"]
    fight = Fight(book, *(pc(name, sheet) for name in names), npc("Bob", sheet), pace="quick").begin()
    for face, name in enumerate(["Bob", *names], start=1):
        fight.gm("ready", name, initiative=face)
    fight.wait_out_the_round()
    assert fight.order == [*reversed(names), "Bob"]
    assert {fight[name].next_face for name in names} == {None}


def archer(*weapons):
    """Ann has shot once, and the next round will put her last."""
    members = pc("Ann", plain(weapons=list(weapons))), npc("Bob", veteran())
    fight = Fight(CLASSIC, *members, pace="quick").begin(Ann=20, Bob=1).attack(weapon="Bow", strike=1)
    return fight.gm("ready", "Ann", initiative=1).gm("ready", "Bob", initiative=20)


@pytest.mark.parametrize(("ammo", "first"), [(2, "Ann"), (1, "Bob")])
def test_whoever_last_shot_opens_the_next_round_if_the_weapon_can_still_fire(ammo, first):
    fight = archer(BOW | {"ammo": ammo})
    fight.wait_out_the_round()
    assert fight.asked == [("act", first)]


def test_an_opening_that_came_by_itself_can_be_declined():
    fight = archer(BOW)
    fight.wait_out_the_round()
    assert fight.answer("decline").wait_out_the_round()[:4] == ["Bob", "Ann", "Bob", "Ann"]


def test_a_bow_that_was_given_away_earns_no_opening_for_another_weapon():
    fight = archer(BOW).edit("Ann", weapons=[arm("Rifle", reach="gun")])
    fight.wait_out_the_round()
    assert fight.asked == [("act", "Bob")]


def test_a_ranged_opening_is_not_spent_on_breaking_free():
    fight = Fight(CLASSIC, pc("Ann", plain(weapons=[arm(), BOW])), npc("Bob", plain())).begin(Ann=20, Bob=1)
    fight.attack(weapon="Sword", strike=10).defend("entangle", 15).wait_out_the_round()
    assert fight.begin({"Ann": "ranged"}, Ann=1, Bob=20).options == ["attack", "pass", "decline"]
    with pytest.raises(Refusal, match="a shot or a pass"):
        fight.answer("break_free")
    assert "break_free" in fight.answer("decline").wait().options


def pack(book, sheet):
    members = pc("Ann", sheet), pc("Cy", sheet), npc("Wolf", sheet, count=3, group=True)
    return Fight(book, *members).begin(Ann=2, Cy=1, Wolf_2=10)


@GAMES
@pytest.mark.parametrize("loss", [{"command": "damage", "amount": 500}, {"command": "remove"}, {"command": "flee"}])
def test_a_group_that_loses_its_leader_is_asked_in_the_name_of_the_next(book, sheet, loss):
    fight = pack(book, sheet).gm(fighter="Wolf_1", **loss)
    assert fight.asked == [("act", "Wolf_2")]
    assert (fight.wait().asked, fight["Wolf_3"].spent) == ([("act", "Ann")], 1)


@GAMES
@pytest.mark.parametrize("loner", ["Wolf_1", "Wolf_2"])
def test_one_who_leaves_its_group_in_mid_question_still_acts_once(book, sheet, loner):
    fight = pack(book, sheet).gm("ungroup", loner).wait().wait()
    assert (fight.asked, [fight[f"Wolf_{n}"].spent for n in (1, 2, 3)]) == ([("act", "Ann")], [1, 1, 1])


@GAMES
def test_removing_one_attacker_of_a_group_cancels_only_its_blow(book, sheet):
    fight = pack(book, sheet).attack(targets=["Ann", "Cy"], weapon=None, strike=10, damage=3)
    other = fight.table.flow.prompts[1].id
    fight.gm("remove", "Wolf_1")
    assert [blow.attacker for blow in fight.table.flow.blows] == ["Wolf_2", "Wolf_3"]
    assert (sorted(fight.asked), fight.table.flow.prompts[0].id) == ([("defend", "Ann"), ("defend", "Cy")], other)

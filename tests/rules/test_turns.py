"""Whose turn it is, why, and what is proposed."""

import pytest

from rules.dice import Sum, Term
from rules.errors import Refusal
from rules.fight.viewer import Viewer
from tests.rules.characters import CLASSIC, rulebook
from tests.rules.table import PLAYER, Fight, npc, pc
from tests.sheets import arm, plain, veteran

ARCHER = plain(weapons=[arm("Bow", reach="bow")])


def trio(b=None, c=None, book=CLASSIC, **settings):
    return Fight(book, pc("A", plain()), b or npc("B", plain()), c or npc("C", plain()), **settings)


def begun(**parts):
    return trio(**parts).begin(A=15, B=10, C=5)


def test_fighters_take_one_action_each_until_all_are_spent():
    fight = Fight(CLASSIC, pc("A", veteran()), npc("B", plain())).begin(A=15, B=9)
    assert fight.wait_out_the_round() == list("ABABAA")
    assert fight.asked == [("round", None)]


@pytest.mark.parametrize(
    ("speed", "why"), [(12, "C goes before B, with the higher Spd."), (10, "B goes before C, having joined first.")]
)
def test_everybody_sees_why_a_tie_was_broken(speed, why):
    fight = trio(c=npc("C", plain(spd=speed))).begin(A=15, B=9, C=9)
    assert str(fight.view().fighters[2].tie) == str(fight.view(PLAYER).fighters[2].tie) == why


def test_an_initiative_of_zero_is_kept_and_sorted_above_the_fallen(monkeypatch):
    fight = trio().gm("damage", "A", amount=20)
    monkeypatch.setattr(type(fight["B"].character.profile), "initiative", Sum(Term("Slow", -2)))
    fight.begin(B=1, C=2)
    assert [(seen.id, seen.initiative) for seen in fight.view().fighters] == [("C", 0), ("B", -1), ("A", None)]


def test_a_player_who_ends_the_last_turn_begins_the_next_round_at_quick_pace():
    fight = trio(pace="quick").begin(A=1, B=10, C=5)
    for _ in range(5):
        fight.wait()
    assert fight.answer("pass", by=Viewer(owns=frozenset("A"))).view().round == 2


def test_the_fallen_get_no_turn():
    assert begun().gm("damage", "A", amount=20).wait_out_the_round() == list("BCBC")


def test_nothing_hangs_when_nobody_can_act():
    fight = begun(pace="quick")
    for name in "ABC":
        fight.gm("condition", name, name="Asleep", skips=True)
    assert fight.asked == fight.begin().asked == [("round", None)]


def test_removing_the_last_fighter_on_its_turn_gives_nobody_two_turns():
    assert begun().wait().wait().gm("remove", "C").wait_out_the_round() == list("AB")


@pytest.mark.parametrize(("gone", "turn"), [("A", "B"), ("B", "C")])
def test_removing_either_side_of_an_exchange_cancels_it(gone, turn):
    assert begun().attack("B", strike=15).gm("remove", gone).asked == [("act", turn)]


def test_swapping_places_in_mid_pass_skips_nobody():
    assert begun().wait().gm("reorder", fighters=["C", "A"]).wait_out_the_round() == list("BCCBA")


def test_a_latecomer_whose_place_has_gone_by_waits_for_the_next_pass():
    fight = trio().begin(A=1, B=1, C=1).wait().add(npc("D", plain(spd=30)))
    assert fight.wait_out_the_round() == list("BCDABCD")


def test_openers_go_first_in_the_first_pass_only():
    fight = trio(b=npc("B", ARCHER)).begin({"B": "ranged", "C": "surprise"}, A=15, B=10, C=5)
    assert fight.wait_out_the_round() == list("CBAABC")


def test_a_latecomer_who_arrives_during_an_opening_has_its_place_in_that_pass():
    fight = trio(c=npc("C", ARCHER)).begin({"C": "ranged"}, A=1, B=1, C=1).attack("A", strike=10, damage=[1, 1])
    assert fight.add(npc("D", plain(spd=30))).take_it().asked == [("act", "D")]


def test_a_declined_opening_costs_nothing():
    fight = trio(b=npc("B", ARCHER)).begin({"B": "ranged"}, A=15, B=10, C=5)
    assert fight.answer("decline").wait_out_the_round() == list("ABCABC")


def test_a_paid_defence_can_cost_the_next_turn():
    fight = begun(book=rulebook(defence_skips_turn=True)).attack("B", strike=10).dodge(20)
    assert fight.wait_out_the_round() == list("CABC")


def test_undoing_a_round_gives_back_what_bled():
    fight = trio().gm("condition", "A", name="Bleeding", damage=3)
    assert fight.begin().undo().begin().wounds("A") == 3


def test_the_proposal_is_the_best_weapon_and_then_the_last_attack_while_its_target_stands():
    ann = pc("A", veteran(weapons=[arm("Knife", "1d6"), arm()]))
    fight = Fight(CLASSIC, ann, npc("B", plain()), npc("C", plain())).begin(A=15, B=10, C=5)

    def proposed():
        return fight.proposal.get("weapon"), fight.proposal.get("target")

    assert proposed() == ("Sword", "B")
    fight.attack("C", weapon="Knife", strike=1).wait().wait()
    assert proposed() == ("Knife", "C")
    fight.gm("damage", "C", amount=20)
    assert proposed() == ("Sword", "B")
    assert fight.gm("hide", "B").proposal["type"] == "pass"


def test_a_group_is_asked_once_and_spreads_its_blows():
    members = pc("A", plain()), pc("B", plain()), npc("Wolf", plain(), count=3, group=True)
    fight = Fight(CLASSIC, *members).begin(A=2, B=1, Wolf_3=20).attack(strike=11, damage=1)
    assert fight.asked == [("defend", "A"), ("defend", "B")]
    assert fight.take_it().asked == [("act", "A")]
    assert (fight.wounds("A"), fight.wounds("B")) == (2, 1)


def test_a_refusal_does_not_give_away_a_true_name():
    fight = begun(b=npc("B", plain(), alias="Stranger")).gm("flee", "B")
    with pytest.raises(Refusal, match="Stranger is out of the fight"):
        fight.attack("B", by=Viewer(owns=frozenset("A")))


def test_a_hidden_fighter_who_lets_go_is_not_noticed():
    fight = begun().attack("B", strike=10).defend("entangle", 20).gm("hide", "B")
    before = fight.view(PLAYER)
    assert fight.answer("let_go").view(PLAYER) == before


def test_a_hidden_turn_does_not_show_in_the_opening_of_one_who_is_passed_over():
    fight = trio(b=npc("B", ARCHER), c=npc("C", plain(), hidden=True))
    fight.begin({"B": "ranged", "C": "surprise"}).gm("condition", "B", name="Asleep", skips=True)
    before = fight.view(PLAYER).fighters
    assert fight.wait().view(PLAYER).fighters == before


def test_a_tie_names_a_group_and_none_of_its_members():
    fight = Fight(CLASSIC, pc("A", plain()), npc("Wolf", plain(), count=2, group=True)).begin(A=9, Wolf_1=9)
    assert {str(seen.tie) for seen in fight.view().fighters if seen.tie} == {"A goes before Wolf, having joined first."}


@pytest.mark.parametrize(("said", "shoots"), [({}, True), ({"opening": None}, False), ({"opening": "ranged"}, True)])
def test_the_gm_and_the_player_see_one_answer_to_who_shoots_first(said, shoots):
    fight = Fight(CLASSIC, pc("A", ARCHER), npc("B", plain())).gm("ready", "A", **said)
    assert [view.fighters[0].parts["openings"].shoots_first for view in (fight.view(), fight.view(PLAYER))] == [
        shoots
    ] * 2

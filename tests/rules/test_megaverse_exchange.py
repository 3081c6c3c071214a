"""One blow, from strike to damage. Ann attacks Bob, who unless told otherwise has 2 actions, 4 S.D.C. and 15 HP."""

import pytest

from rules.errors import Conflict, Forbidden, Refusal
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.holds.mechanic import Hold
from tests.rules.characters import rulebook
from tests.rules.table import PLAYER, Fight, npc, pc
from tests.sheets import arm, layer, plain, veteran

SWORDSMAN = plain(weapons=[arm()])
BOWMAN = plain(weapons=[arm("Bow", reach="bow", ammo=1)])


def duel(ann=SWORDSMAN, bob=None, pace="full", orders=None, **house_rules):
    members = pc("Ann", ann), npc("Bob", bob or plain(), orders)
    return Fight(rulebook(**house_rules), *members, pace=pace).begin(Ann=15, Bob=9)


def body(fight):
    health = fight.health("Bob")
    return health["status"], health["sdc"], health["hp"]


def test_a_failed_parry_then_a_roll_with_the_blow():
    fight = duel(veteran(pp=18, ps=20, weapons=[arm()]), veteran())
    fight.attack(strike=12, damage=[4, 4]).parry(13).roll_with_it(12)
    assert body(fight) == ("ok", 0, 13)
    assert fight["Bob"].actions_left == 3


@pytest.mark.parametrize(("strike", "modifier", "asked"), [(4, 0, "act"), (5, 0, "defend"), (9, -5, "act")])
def test_a_total_of_four_or_less_misses(strike, modifier, asked):
    assert duel().attack(strike=strike, modifier=modifier).asked == [(asked, "Bob")]


@pytest.mark.parametrize("how", ["parry", "dodge", "entangle"])
def test_a_tie_goes_to_the_defender(how):
    assert duel().attack(strike=11).defend(how, 11).asked == [("act", "Bob")]
    assert duel().attack(strike=11).defend(how, 10).asked == [("impact", "Bob")]


@pytest.mark.parametrize("face", [1, 20])
@pytest.mark.parametrize(
    ("bob", "how", "cost"),
    [(veteran(), "parry", 0), (veteran(), "dodge", 1), (veteran(), "entangle", 1), (plain(), "parry", 1)],
)
def test_only_a_trained_parry_is_free_won_or_lost(bob, how, cost, face):
    assert duel(bob=bob).attack(strike=11).defend(how, face)["Bob"].spent == cost


def test_with_no_action_left_only_the_trained_are_asked():
    assert duel(bob=veteran()).gm("adjust", "Bob", actions_left=0).attack(strike=11).options == ["parry", "none"]
    assert duel().gm("adjust", "Bob", actions_left=0).attack(strike=11, damage=[1, 2]).wounds("Bob") == 3


def test_a_shot_can_only_be_dodged():
    fight = duel(BOWMAN).attack(strike=11)
    assert fight.options == ["dodge", "none"]
    with pytest.raises(Refusal, match="The choices are: dodge, none"):
        fight.parry(20)


def test_an_empty_bow_is_refused_until_it_is_reloaded_or_the_shot_undone():
    fight = duel(BOWMAN).attack(strike=1).wait()
    with pytest.raises(Refusal, match="Bow is empty"):
        fight.attack(weapon="Bow")
    assert "reload" in fight.options
    assert fight.undo().undo().proposal["weapon"] == "Bow"


def test_a_caught_weapon_is_useless_until_it_is_wrenched_free():
    fight = duel(bob=veteran()).attack(strike=11).defend("entangle", 14)
    assert fight.options == ["pass", "let_go"]
    with pytest.raises(Refusal, match="Sword is caught"):
        fight.wait().attack(weapon="Sword")
    assert fight.answer("break_free", dice={"defence": [13]})["Ann"].state(Hold).by
    assert not fight.undo().answer("break_free", dice={"defence": [14]})["Ann"].state(Hold).by


@pytest.mark.parametrize(("face", "wounds"), [(11, 3), (10, 7)])
def test_rolling_with_a_blow_halves_it_rounding_down(face, wounds):
    fight = duel().attack(strike=11, damage=[3, 4]).defend("none").roll_with_it(face)
    assert (fight.wounds("Bob"), fight["Bob"].spent) == (wounds, 1)


@pytest.mark.parametrize(("criticals", "wounds"), [("total", 16), ("dice", 11), ("nothing", 8)])
def test_a_critical_doubles_what_the_house_rule_says(criticals, wounds):
    fight = duel(plain(ps=20, weapons=[arm()]), criticals=criticals)
    assert fight.attack(strike=20, damage=[1, 2]).take_it().wounds("Bob") == wounds


def test_a_critical_is_doubled_before_it_is_halved():
    assert duel().attack(strike=20, damage=[3, 4]).defend("none").roll_with_it(20).wounds("Bob") == 7


def test_only_a_natural_twenty_stops_a_natural_twenty():
    nimble = plain(pp=24)
    assert duel(bob=nimble).attack(strike=20).dodge(19).asked == [("act", "Bob")]
    assert duel(bob=nimble, natural_rolls=True).attack(strike=20).dodge(19).asked == [("impact", "Bob")]
    assert duel(bob=nimble, natural_rolls=True).attack(strike=20).dodge(20).asked == [("act", "Bob")]


def test_a_feeble_blow_heals_nobody():
    fight = duel(plain(weapons=[arm(damage="1d8-4")])).gm("damage", "Bob", amount=3)
    assert fight.attack(weapon="Sword", strike=11, damage=2).take_it().wounds("Bob") == 3


def test_damage_overflows_from_layer_to_layer_and_only_the_gm_reads_what_is_left():
    fight = duel(bob=plain(armour=[layer(5, "Cloak"), layer(30)])).attack(strike=11, damage=[6, 6]).take_it()
    assert fight.health("Bob")["armour"] == [0, 23]
    assert fight.log() == ["Ann hits Bob for 12: Cloak 0 left, Mail 23 left"]
    assert fight.log(for_gm=False) == ["Ann hits Bob for 12"]


def test_the_blow_that_destroys_mega_armour_stops_there():
    fight = duel(plain(weapons=[arm(damage="2d6x10+10", mega=True)]), plain(armour=[layer(65, mega=True)]))
    fight.attack(strike=11, damage=[6, 6]).take_it()
    assert (fight.health("Bob")["armour"], body(fight)) == ([0], ("ok", 4, 15))


def test_one_point_of_mega_damage_is_a_hundred():
    fight = duel(plain(weapons=[arm(damage="1d4", mega=True)]), plain(max_sdc=20))
    assert body(fight.attack(strike=11, damage=1).take_it()) == ("dead", 0, -65)


def test_the_comatose_are_asked_nothing_and_the_dead_cannot_be_attacked():
    fight = duel().gm("damage", "Bob", amount=27)
    assert body(fight) == ("coma", 0, -8)
    assert body(fight.attack("Bob", strike=11, damage=1)) == ("coma", 0, -9)
    assert body(fight.undo().attack("Bob", strike=11, damage=2)) == ("dead", 0, -10)
    with pytest.raises(Refusal, match="Bob is out of the fight"):
        fight.attack("Bob")


def test_a_surprise_leaves_no_defence():
    fight = Fight(rulebook(), pc("Ann", SWORDSMAN), npc("Bob", veteran())).begin({"Ann": "surprise"}, Ann=1, Bob=20)
    assert fight.attack(strike=11, damage=[1, 1]).wounds("Bob") == 2


def test_typed_dice_are_marked_and_get_their_bonus():
    roll = duel(plain(pp=18)).attack(strike=12).entries[0].lines[0].roll
    assert (roll.typed, roll.total) == (True, 14)
    assert not duel().attack().entries[0].lines[0].roll.typed


@pytest.mark.parametrize(
    ("attack", "field"),
    [
        ({"strike": 21}, "dice.strike"),
        ({"strike": [3, 4]}, "dice.strike"),
        ({"strike": 1, "damage": [7, 1]}, "dice.damage"),
        ({"damage": 4}, "dice.damage"),
        ({"weapon": "Spoon"}, "weapon"),
        ({"target": "Ann"}, "target"),
        ({"target": "Nobody"}, "target"),
    ],
)
def test_an_impossible_attack_is_refused_at_once(attack, field):
    with pytest.raises(Refusal) as refusal:
        duel().attack(**attack)
    assert refusal.value.field == field


def test_a_question_takes_one_answer_of_its_own_kind_from_its_own_player():
    fight = duel().attack(strike=11)
    parry = fight.proposal
    with pytest.raises(Refusal, match="does not answer"):
        fight.wait()
    with pytest.raises(Refusal, match="shows 1 to 20"):
        fight.parry(21)
    with pytest.raises(Forbidden):
        fight.give(parry, Viewer(owns=frozenset({"Ann"})))
    with pytest.raises(Conflict):
        fight.give(parry).undo().give(parry)


@pytest.mark.parametrize(("wounds", "spent"), [(0, 0), (19, 2)])
def test_at_quick_pace_an_npc_pays_only_against_a_serious_blow(wounds, spent):
    fight = duel(bob=plain(max_sdc=20), pace="quick").gm("damage", "Bob", amount=wounds)
    assert fight.attack(strike=19, modifier=10, damage=[1, 1])["Bob"].spent == spent


@pytest.mark.parametrize(
    ("orders", "kind"), [({}, "act"), ({"real_dice": True}, "defend"), ({"defend": "ask"}, "defend")]
)
def test_at_quick_pace_a_free_parry_is_not_asked_unless_ordered(orders, kind):
    assert duel(bob=veteran(), pace="quick", orders=orders).attack(strike=11, damage=[1, 1]).asked == [(kind, "Bob")]


def test_a_secret_attack_hides_its_numbers_but_not_the_question():
    fight = duel().wait().attack(strike=17, secret=True)
    question = fight.view(PLAYER).prompts[0]
    assert str(question.text) == "Bob attacks Ann: ? to strike, Fist ?"
    assert {choice.odds for choice in question.choices} == {None}


def test_a_secret_attack_by_a_group_hides_its_damage_too():
    members = pc("Ann", plain(), {"defend": "none", "impact": "never"}), npc("Wolf", plain(), count=2, group=True)
    fight = Fight(rulebook(), *members, pace="quick").begin(Ann=1, Wolf_1=20)
    fight.attack(strike=11, damage=3, secret=True)
    assert fight.log() == ["Wolf: 2 of 2 blows land (Ann takes 6)"]
    assert fight.log(for_gm=False) == ["Wolf: 2 of 2 blows land (Ann takes ?)"]

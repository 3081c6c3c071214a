"""What each house rule changes in a fight, and that the odds shown are true under all of them."""

import pytest

from rules.megaverse.mechanics.holds.mechanic import Hold
from tests.rules.characters import rulebook
from tests.rules.crew import BOOK, crew
from tests.rules.table import Fight, npc, pc
from tests.rules.test_megaverse_exchange import duel
from tests.sheets import arm, layer, plain, veteran

GUNMAN = plain(pp=20, weapons=[arm("Gun", reach="gun")])


def winning_share(fight, command, how, purpose, sides, won):
    """Try every face of the die, and return the share that wins beside the odds that were shown."""
    prompt = fight.view().prompts[0]
    body = {"type": command, "prompt": prompt.id} | ({} if how == command else {"with": how})
    wins = sum(won(fight.attempt(body | {"dice": {purpose: [face]}})) for face in range(1, sides + 1))
    return wins / sides, next(choice.odds for choice in prompt.choices if choice.key == how)


@pytest.mark.parametrize("preset", ["classic", "ultimate"])
@pytest.mark.parametrize("how", ["parry", "dodge", "entangle", "roll"])
@pytest.mark.parametrize(("strike", "modifier"), [(5, 0), (13, 0), (20, 0), (19, 9)])
def test_the_odds_of_an_answer_are_the_share_of_faces_that_work(preset, how, strike, modifier):
    fight = duel(plain(), veteran(pp=24), preset=preset).gm("condition", "Bob", name="Dazed", modifier=-1)
    fight.attack(strike=strike, modifier=modifier, damage=2)
    if how == "roll":
        fight.defend("none")
        counted, shown = winning_share(
            fight, "impact", how, "impact", 20, lambda t: t.by_id["Bob"].score.taken <= 1 + (strike == 20)
        )
    else:
        counted, shown = winning_share(fight, "defend", how, "defence", 20, lambda table: not table.flow.blows)
    assert counted == shown


def test_the_odds_of_breaking_free_are_true():
    fight = duel(plain(pp=18)).attack(strike=5).defend("entangle", 14).wait()
    free = winning_share(
        fight, "break_free", "break_free", "defence", 20, lambda table: not table.by_id["Ann"].state(Hold).by
    )
    assert free == (0.45, 0.45)


@pytest.mark.parametrize("how", ["parry", "dodge"])
@pytest.mark.parametrize("modifier", [-50, 0, 90])
def test_the_odds_of_a_percentile_defence_are_true(how, modifier):
    fight = Fight(BOOK, pc("Ann", crew()), npc("Bob", crew())).begin(Ann=9, Bob=1)
    fight.gm("condition", "Bob", name="Odd", modifier=modifier).attack(weapon="Sword", strike=1)
    counted, shown = winning_share(fight, "defend", how, "defence", 100, lambda t: not t.by_id["Ann"].score.hits)
    assert counted == shown


@pytest.mark.parametrize(
    ("on", "face", "modifier", "asked"),
    [(False, 1, 9, "defend"), (True, 1, 9, "act"), (False, 20, -18, "act"), (True, 20, -18, "defend")],
)
def test_a_natural_one_misses_and_a_natural_twenty_hits(on, face, modifier, asked):
    assert duel(natural_rolls=on).attack(strike=face, modifier=modifier).asked == [(asked, "Bob")]


@pytest.mark.parametrize(("on", "mail"), [(False, 26), (True, 30)])
def test_a_natural_twenty_goes_past_any_rating(on, mail):
    fight = duel(bob=plain(armour=[layer(30, rating=20)]), natural_rolls=on).attack(strike=20, damage=[1, 1]).take_it()
    assert fight.health("Bob")["armour"] == [mail]


@pytest.mark.parametrize(("on", "face", "asked"), [(False, 2, "defend"), (True, 7, "act"), (True, 8, "defend")])
def test_a_modern_gun_needs_an_eight_without_its_bearers_prowess(on, face, asked):
    assert duel(GUNMAN, modern_shooting=on).attack(strike=face).asked == [(asked, "Bob")]


@pytest.mark.parametrize(("reach", "asked"), [("bow", "act"), ("gun", "impact")])
def test_the_penalty_to_dodge_is_for_guns_alone(reach, asked):
    fight = duel(plain(weapons=[arm(reach=reach)]), shot_dodge_penalty=5)
    assert fight.attack(strike=10).dodge(14).asked == [(asked, "Bob")]


@pytest.mark.parametrize(("weapon", "asked"), [("Sword", "act"), (None, "impact")])
def test_one_can_be_allowed_to_roll_only_with_blunt_blows(weapon, asked):
    fight = duel(impact_only_when_blunt=True).attack(weapon=weapon, strike=10)
    assert fight.defend("none").asked == [(asked, "Bob")]


def test_a_borrowed_dodge_is_paid_in_the_next_round():
    fight = duel(borrow_actions=True).gm("adjust", "Bob", actions_left=0).attack(strike=10)
    assert fight.options == ["dodge", "none"]
    fight.dodge(15).wait()
    assert fight.begin(Ann=15, Bob=9).wait_out_the_round() == ["Ann", "Bob", "Ann"]


def test_skipped_turns_add_up_and_cost_no_further_action():
    members = npc("Wolf", plain(), count=2, group=True), pc("Ann", veteran())
    fight = Fight(rulebook(defence_skips_turn=True), *members).begin(Wolf_1=20, Ann=1)
    assert fight.attack(strike=10).dodge(20).dodge(20).wait_out_the_round() == ["Wolf_1", "Ann", "Ann"]


@pytest.mark.parametrize(("on", "order"), [(False, ["Bob", "Ann"]), (True, ["Ann", "Bob"])])
def test_the_first_order_can_stand_for_the_whole_fight(on, order):
    fight = duel(keep_initiative=on)
    fight.wait_out_the_round()
    assert fight.begin(Ann=1, Bob=20).order == order


def test_the_untrained_can_be_held_to_one_action():
    assert duel(untrained_attacks_limited=True).wait_out_the_round() == ["Ann", "Bob"]


@pytest.mark.parametrize(("face", "wounds"), [(17, 2), (18, 4)])
def test_training_widens_the_critical_range(face, wounds):
    expert = veteran("expert", xp=22_000)
    assert duel(expert).attack(strike=face, damage=2).take_it().wounds("Bob") == wounds

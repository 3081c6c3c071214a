"""Each move, worked through. Ann acts first. Bob, unless told otherwise, has 2 actions and 100 S.D.C."""

import pytest

from rules.errors import Refusal
from rules.fight import engine
from rules.fight.viewer import GM
from rules.games import vocabulary
from tests.rules.characters import rulebook
from tests.rules.table import Fight, faces, npc, pc
from tests.sheets import arm, layer, plain, veteran

BLADES = [arm(), arm("Knife", "1d6")]
MASTER = veteran("martial_arts", level=15, weapons=BLADES)
RIFLE = arm("Rifle", "2d6", reach="gun", ammo=8, burst=5, burst_damage="4d6", proficiency="Sword")
ROCKETS = arm("Rockets", "1d6", reach="gun", ammo=5, missile=True, blast=True)
GUNNER = plain(weapons=[RIFLE, ROCKETS])


def duel(ann=MASTER, bob=None, *others):
    fight = Fight(rulebook(), pc("Ann", ann), npc("Bob", bob or plain(max_sdc=100)), *others)
    initiative = {"Ann": 20, "Bob": 2} | {other.name: 1 for other in others}
    return fight.begin(dict.fromkeys(initiative), **initiative)


def strike(fight, move, weapon="Sword", dice=None, **body):
    return fight.attack("Bob", move=move, weapon=weapon, dice=faces(**({"strike": 10} | (dice or {}))), **body)


def bonus(fight, key):
    return fight["Ann"].character.profile.figures.bonus(key).total


@pytest.mark.parametrize(
    ("move", "dice", "damage", "cost", "lost"),
    [
        ("kick", [3, 4], 7, 1, 0),
        ("leap_kick", [1, 2, 8], 11, 2, 0),
        ("throw", [5], 5, 1, 1),
        ("power_blow", [3, 4], 14, 2, 0),
    ],
)
def test_a_move_has_its_own_dice_and_cost(move, dice, damage, cost, lost):
    fight = strike(duel(), move, dice={"damage": dice}).take_it()
    assert fight.wounds("Bob") == damage + bonus(fight, "damage")
    assert (fight["Ann"].spent, fight["Bob"].spent) == (cost, lost)


@pytest.mark.parametrize(
    ("move", "pull", "damage"),
    [("pull_half", 9, 6), ("pull_quarter", 9, 3), ("pull_one", 9, 1), ("pull_none", 9, 0), ("pull_none", 8, 12)],
)
def test_a_punch_is_pulled_on_eleven(move, pull, damage):
    fight = strike(duel(veteran(weapons=BLADES)), move, dice={"damage": [6, 6], "pull": pull}).take_it()
    assert fight.wounds("Bob") == damage


def test_a_disarmed_fighter_spends_an_action_to_pick_the_weapon_up():
    fight = strike(duel(bob=plain(weapons=[arm("Axe")])), "disarm").take_it()
    assert fight.wounds("Bob") == 0
    assert [str(condition.text) for condition in fight.view().fighters[1].conditions] == ["Dropped: Axe"]
    with pytest.raises(Refusal, match="on the ground"):
        fight.attack("Ann", weapon="Axe")
    assert fight.answer("pick_up").wait().attack("Ann", weapon="Axe")["Bob"].spent == 2


@pytest.mark.parametrize(("face", "until"), [(17, []), (18, [4])])
def test_a_knockout_stuns_when_the_die_is_in_range(face, until):
    fight = strike(duel(), "knockout", dice={"strike": face, "damage": [1, 1], "stun": 3}).take_it()
    assert [condition.until for condition in fight["Bob"].conditions] == until


def test_a_death_blow_goes_past_armour_and_sdc():
    bob = plain(max_hp=50, armour=[layer(30)])
    fight = strike(duel(bob=bob), "death_blow", dice={"strike": 20, "damage": [2, 3]}).take_it()
    assert 50 - fight.health("Bob")["hp"] == fight.wounds("Bob") == 2 * (5 + bonus(fight, "damage"))
    assert strike(duel(bob=bob), "death_blow", dice={"damage": [2, 3]}).take_it().health("Bob")["hp"] == 50


def test_paired_weapons_strike_twice_for_one_action():
    dice = {"damage": [1, 2], "second_strike": 10, "second_damage": 4}
    fight = strike(duel(), "paired", dice=dice).take_it()
    assert (fight.wounds("Bob"), fight["Ann"].spent) == (7 + 2 * bonus(fight, "damage"), 1)


def test_a_simultaneous_attack_lands_even_from_one_whom_the_blow_kills():
    fight = duel(plain(weapons=[arm(damage="1d6x10")]), veteran(weapons=[arm()]))
    fight.attack(strike=15, damage=6).defend("strike_back", 15)
    assert (fight["Bob"].status, fight["Ann"].score.taken >= 2) == ("dead", True)


def test_paired_weapons_parry_and_strike_back_at_once():
    fight = duel(plain(weapons=[arm()]), veteran("assassin", weapons=BLADES))
    fight.attack(strike=10).defend("parry_and_strike", 15)
    assert (fight.wounds("Bob"), fight["Bob"].spent, fight["Bob"].score.blows) == (0, 1, 1)


@pytest.mark.parametrize(("face", "asked"), [(10, "act"), (9, "impact")])
def test_an_automatic_dodge_is_free_and_adds_only_pp_and_its_own_bonus(face, asked):
    fight = duel(plain(), veteran(level=2, pp=18, auto_dodge=3)).attack(strike=15).defend("auto_dodge", face)
    assert (fight.asked, fight["Bob"].spent) == ([(asked, "Bob")], 0)


@pytest.mark.parametrize(("move", "least", "cost"), [("aimed", 3, 2), ("called", 12, 2), ("wild", 11, 1)])
def test_the_lowest_die_with_which_a_shot_hits(move, least, cost):
    hit, miss = (strike(duel(GUNNER), move, "Rifle", {"strike": face}).take_it() for face in (least, least - 1))
    assert (hit["Ann"].score.hits, miss["Ann"].score.hits, hit["Ann"].spent) == (1, 0, cost)


def test_a_burst_has_half_the_wp_bonus_and_its_own_damage_and_shots():
    ann = GUNNER | {"level": 15, "proficiencies": [{"name": "Sword"}]}
    single = strike(duel(ann), None, "Rifle").table.flow.blows[0].total - 10
    fight = strike(duel(ann), "burst", "Rifle", {"damage": [1, 2, 3, 4]})
    assert 0 < fight.table.flow.blows[0].total - 10 == single // 2
    assert fight.take_it().wounds("Bob") == 10
    with pytest.raises(Refusal, match="takes 5 shots, and Rifle has 3"):
        strike(fight.wait(), "burst", "Rifle")


def test_a_blast_strikes_once_and_each_target_answers():
    fight = duel(GUNNER, None, npc("Cy", plain()))
    fight.answer("attack", targets=["Bob", "Cy"], weapon="Rockets", dice=faces(strike=12, damage=3))
    assert fight.asked == [("defend", "Bob"), ("defend", "Cy")]
    fight.dodge(12).take_it()
    assert (fight.wounds("Bob"), fight.wounds("Cy"), fight.wounds("Ann")) == (0, 3, 1)


@pytest.mark.parametrize(("shots", "asked"), [(3, "defend"), (4, "impact")])
def test_four_missiles_cannot_be_dodged(shots, asked):
    fight = strike(duel(GUNNER), "volley", "Rockets", {"damage": 5}, shots=shots)
    assert fight.asked == [(asked, "Bob")]
    assert fight.take_it().wounds("Bob") == 5 * shots


@pytest.mark.parametrize(("face", "order", "spent"), [(13, ["Ann", "Bob"], 0), (12, ["Bob", "Ann"], 1)])
def test_horror_costs_the_initiative_an_action_and_one_defence(face, order, spent):
    fight = Fight(rulebook(), pc("Ann", veteran()), npc("Bob", plain(horror_factor=12)))
    fight.answer("begin_round", initiative={"Ann": 20, "Bob": 1}, saves={"Ann": face})
    assert (fight.order, fight["Ann"].spent) == (order, spent)
    if not spent:
        fight.wait()
    assert fight.attack(strike=10, damage=1).asked == [("impact" if spent else "defend", "Ann")]
    assert fight.take_it().wait().attack(strike=10).asked == [("defend", "Ann")]


def test_a_supernatural_punch_does_mega_damage_with_no_bonus():
    fight = duel(plain(ps=30, punch="2d6", punch_is_mega=True), plain(max_mdc=20))
    assert fight.attack(strike=10, damage=[3, 4]).take_it().health("Bob")["mdc"] == 13


@pytest.mark.parametrize(
    ("ann", "body", "cause"),
    [
        (veteran(weapons=BLADES), {"move": "kick"}, "cannot do that"),
        (MASTER, {"move": "aimed"}, "cannot do that"),
        (MASTER, {"move": "somersault"}, "no move called"),
        (MASTER, {"move": "power_blow"}, "takes 2 actions, and 1 is left"),
        (MASTER, {"move": "disarm"}, "holds no weapon"),
        (MASTER, {"move": "paired", "second": "Sword"}, "two different ones"),
        (GUNNER, {"move": "volley", "weapon": "Rockets", "shots": 6}, "takes 6 shots"),
    ],
)
def test_a_refused_move_spends_nothing(ann, body, cause):
    fight = duel(ann).gm("adjust", "Ann", actions_left=1)
    table = fight.lay(fight.stored)
    attack = {"type": "attack", "prompt": table.flow.prompts[0].id, "target": "Bob", "weapon": "Sword"} | body
    with pytest.raises(Refusal, match=cause):
        engine.play(table, vocabulary().read(attack), GM)
    assert table.by_id["Ann"].actions_left == 1
    assert not any(table.by_id["Ann"].character.tally.counts.values())


def test_a_sheet_lists_only_the_moves_that_it_has():
    fight = duel(veteran(level=3, auto_dodge=2), plain())
    ann, bob = ({stat.key: stat.text for stat in fight[name].character.profile.knacks} for name in ("Ann", "Bob"))
    assert ann == {"critical": "20", "kick": "1d8", "disarm": "+0", "pull": "+2"}
    assert bob == {"critical": "20"}


def test_an_automatic_dodge_is_among_the_figures_of_a_fight():
    fight = duel(veteran(level=3, auto_dodge=2), plain())
    glances = (fight[name].character.profile.glance(fight.tallies[name]) for name in ("Ann", "Bob"))
    assert [[stat.text for stat in stats if stat.key == "auto_dodge"] for stats in glances] == [["+2"], []]

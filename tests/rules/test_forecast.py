from random import Random

import pytest

from rules import forecast
from rules.fight.fighter import Character, Fighter
from rules.fight.flow import Flow
from rules.fight.table import Table
from rules.games import GAMES
from rules.orders import Orders
from rules.tally import Tally
from tests.sheets import arm, layer, plain, spacer, veteran

PASSIVE = Orders(defend="none", impact="never")


def lay(hero, foe, system="megaverse", orders=None, **house_rules):
    """A table of two, and its snapshot."""
    game = GAMES[system]
    library = game.starter()
    book = game(library, "classic", house_rules)

    def character(name, kind, sheet):
        stored = book.admit(sheet or book.random_sheet(Random(1)), kind, Random(1))
        return Character(name, name, book.profile(stored, kind), Tally(), orders or Orders())

    cast = {"hero": character("hero", "pc", hero), "foe": character("foe", "npc", foe)}
    table = Table(Flow(fighters=[Fighter("hero", "party", 1), Fighter("foe", "foes", 2)]), cast, book, Random())
    return table, forecast.snapshot(table, system, library, "classic", house_rules)


def outlook(snapshot, runs):
    return forecast.Outlook(forecast.play_out(snapshot, 7, 0, runs))


def frail(strike):
    return plain(max_hp=1, max_sdc=0, modifiers=[{"name": "Clumsy", "to": "strike", "value": strike}])


def test_a_duel_to_the_first_blow_agrees_with_its_exact_odds():
    hits, is_hit, goes_first = 8 / 20, 4 / 20, 210 / 400  # On 13 or more, on 17 or more, and ties go to the hero.
    both_miss = (1 - hits) * (1 - is_hit)
    exact = (goes_first * hits + (1 - goes_first) * (1 - is_hit) * hits) / (1 - both_miss)

    found = outlook(lay(frail(-8), frail(-12), orders=PASSIVE)[1], 3000)

    assert abs(found.wins["party"] - exact) < found.margin(exact) < 0.02
    assert found.rounds[1] == pytest.approx(1 - both_miss**2, abs=0.02)
    assert found.risks["hero"]["down"] == found.any_down == found.wins["foes"]


@pytest.mark.parametrize("system", GAMES)
def test_the_counts_are_the_same_however_the_runs_are_shared_out(system):
    _table, snapshot = lay(None, None, system)
    halves = forecast.add(forecast.play_out(snapshot, 3, 0, 12), forecast.play_out(snapshot, 3, 12, 18))
    assert halves == forecast.play_out(snapshot, 3, 0, 30) != forecast.play_out(snapshot, 4, 0, 30)


def test_a_foe_that_nobody_can_hurt_is_pointed_out_unless_a_house_rule_lets_it_be():
    maul, tank = veteran(weapons=[arm("Maul", "1d100")]), plain(armour=[layer(50, mega=True)])
    assert [fighter.id for fighter in forecast.untouchable(lay(maul, tank)[0])] == ["foe"]
    assert forecast.untouchable(lay(maul, tank, big_hits_harm_mdc=True)[0]) == []


def test_two_who_cannot_hurt_each_other_draw():
    tank = plain(armour=[layer(50, mega=True)])
    found = outlook(lay(tank, tank)[1], 3)
    assert (found.draws, found.wins, found.likely_rounds) == (1, {"foes": 0, "party": 0}, forecast.MOST_ROUNDS)


def test_an_empty_gun_is_reloaded():
    gunner = plain(weapons=[arm("Cannon", "1d4", reach="gun", mega=True, ammo=1)], armour=[layer(50, mega=True)])
    assert outlook(lay(gunner, plain(max_mdc=10))[1], 10).wins["party"] == 1


def test_more_foes_are_a_greater_risk():
    _table, alone = lay(veteran(max_hp=30, weapons=[arm()]), plain())
    foe = alone["cast"]["foe"]
    crowd = forecast.with_foes(alone, name="Thug", sheet=foe["sheet"], kind="npc", side="foes", count=12)
    assert outlook(alone, 40).any_down < 0.1 < 0.5 < outlook(crowd, 40).any_down


@pytest.mark.parametrize(("risk", "count"), [(0.01, 1), (0.5, 10), (0.33, 7), (1, 15)])
def test_the_search_finds_the_count_nearest_to_the_risk(risk, count):
    tried = {}
    while (attempt := forecast.next_count(tried, risk, most=15)) is not None:
        tried[attempt] = attempt / 20
    assert forecast.best_count(tried, risk) == count
    assert len(tried) <= 8


def test_a_stunned_hero_has_fallen():
    found = outlook(lay(spacer(), spacer(earned={"Brawling": 60}), "universom")[1], 100)
    assert found.any_down == found.risks["hero"]["down"] == found.wins["foes"] > 0.5


IMMUNE = [{"kind": "other", "factor": 0}, {"kind": "magic", "factor": 1}, {"kind": "silver", "factor": 1}]
GUN = arm("Gun", "1", reach="gun")


@pytest.mark.parametrize(
    ("unaided", "aid", "foe"),
    [
        ({}, {"powers": [{"name": "Bolt", "damage": "30"}]}, {"resistances": IMMUNE}),
        (
            {"weapons": [arm("Axe", "50")]},
            {"weapons": [arm("Axe", "50"), arm("Pin", "20", kinds=["silver"])]},
            {"resistances": IMMUNE},
        ),
        ({"weapons": [GUN]}, {"weapons": [GUN | {"burst": 3, "burst_damage": "60"}]}, {}),
        ({"ps": 10}, {"strength": "augmented", "ps": 30}, {"max_mdc": 2}),
        ({}, {"powers": [{"name": "Shell", "armour": 5, "armour_is_mega": True}]}, {}),
    ],
    ids=["a spell", "silver", "a burst", "a power punch", "magic armour"],
)
def test_it_plays_what_turns_a_fight(unaided, aid, foe):
    brute = veteran(max_sdc=40, weapons=[arm("Club", "4")], **foe)
    wins = [outlook(lay(veteran(max_sdc=30, **hero), brute)[1], 30).wins["party"] for hero in (unaided, aid)]
    assert wins[0] < 0.2 < 0.8 < wins[1]


def test_regeneration_counts_and_a_spell_makes_nobody_untouchable():
    troll = plain(max_hp=30, weapons=[arm("Club", "3")], regeneration={"dice": "30", "every": "round"})
    assert outlook(lay(veteran(max_sdc=20), troll)[1], 30).wins["foes"] > 0.8
    table, _snapshot = lay(plain(powers=[{"name": "Bolt", "damage": "3"}]), plain(resistances=IMMUNE))
    assert forecast.untouchable(table) == []

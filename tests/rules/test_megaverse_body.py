"""Where damage goes, and how a body mends. A plain character has 4 S.D.C., 15 HP and a P.E. of 10."""

import pytest

from tests.rules.characters import Hero, rulebook
from tests.sheets import layer, plain

UNHURT = ("ok", 4, 15)


def wearing(*layers, **house_rules):
    return Hero(plain(armour=list(layers)), rulebook(**house_rules))


def dragon(**house_rules):
    return Hero({"attributes": {}, "max_mdc": 50}, rulebook(**house_rules))


@pytest.mark.parametrize(
    ("damage", "state"),
    [(4, ("ok", 0, 15)), (18, ("ok", 0, 1)), (19, ("coma", 0, 0)), (28, ("coma", 0, -9)), (29, ("dead", 0, -10))],
)
def test_damage_takes_sdc_then_hp_and_kills_at_minus_pe(damage, state):
    assert Hero(plain()).hit(damage).state == state


def test_each_layer_absorbs_what_it_can():
    knight = wearing(layer(5, "Shield"), layer(30)).hit(12, strike=20)
    assert (knight.health["armour"], knight.state) == ([0, 23], UNHURT)
    assert knight.hit(25, strike=20).state == ("ok", 2, 15)


@pytest.mark.parametrize(("strike", "mail", "sdc"), [(14, 27, 4), (15, 30, 1), (None, 27, 4)])
def test_only_a_strike_above_the_rating_passes_armour_by(strike, mail, sdc):
    knight = wearing(layer(30, rating=14)).hit(3, strike=strike)
    assert (knight.health["armour"], knight.health["sdc"]) == ([mail], sdc)


def test_mega_damage_ignores_the_rating_and_goes_on_as_mega_damage():
    knight = wearing(layer(100, rating=10), layer(10, "Suit", mega=True)).hit(3, mega=True, strike=20)
    assert (knight.health["armour"], knight.state) == ([0, 8], UNHURT)


def test_no_ordinary_blow_gets_through_an_mdc_layer():
    trooper = wearing(layer(1, mega=True, rating=5)).hit(999, strike=20)
    assert (trooper.health["armour"], trooper.state) == ([1], UNHURT)


def test_the_blow_that_destroys_an_mdc_layer_stops_there_but_the_next_does_not():
    trooper = wearing(layer(65, mega=True)).hit(130, mega=True)
    assert (trooper.health["armour"], trooper.state) == ([0], UNHURT)
    assert trooper.hit(1).state == ("ok", 3, 15)


@pytest.mark.parametrize(("strike", "sdc"), [(12, 4), (13, 1), (None, 1)])
def test_a_natural_rating_turns_a_strike_that_is_not_above_it(strike, sdc):
    assert Hero(plain(natural_rating=12)).hit(3, strike=strike).health["sdc"] == sdc


@pytest.mark.parametrize(("ratio", "state"), [(100, ("dead", 0, -65)), (10, ("ok", 10, 15))])
def test_one_point_of_mega_damage_on_flesh(ratio, state):
    victim = Hero(plain(max_sdc=20, natural_rating=18), rulebook(mdc_ratio=ratio))
    assert victim.hit(1, mega=True, strike=5).state == state


def test_only_mega_damage_harms_a_body_of_mdc_which_dies_at_0():
    beast = dragon().hit(999).hit(49, mega=True)
    assert (beast.health["status"], beast.health["mdc"], beast.health["hp"]) == ("ok", 1, None)
    assert beast.hit(1, mega=True).health["status"] == "dead"


@pytest.mark.parametrize(("damage", "ratio", "left"), [(99, 100, 50), (299, 100, 48), (45, 20, 48)])
def test_big_hits_can_take_a_point_of_mdc_for_each_full_hundred(damage, ratio, left):
    switches = {"big_hits_harm_mdc": True, "mdc_ratio": ratio}
    trooper = wearing(layer(50, mega=True), **switches).hit(damage)
    assert (trooper.health["armour"], trooper.state) == ([left], UNHURT)
    assert dragon(**switches).hit(damage).health["mdc"] == left


def test_overflow_carries_on_through_the_next_layer_to_the_wearer():
    trooper = wearing(layer(5, "Field", mega=True), layer(10, mega=True), mdc_overflow=True).hit(8, mega=True)
    assert (trooper.health["armour"], trooper.state) == ([0, 7], UNHURT)
    assert trooper.hit(8, mega=True).state == ("dead", 0, -81)


def test_an_object_has_no_hp_and_is_destroyed_at_0():
    door, tank = Hero({"max_sdc": 100}, kind="object"), Hero({"max_mdc": 5}, kind="object")
    assert (door.hit(99).state, door.profile.actions) == (("ok", 1, None), 0)
    assert door.hit(50).rest(10).state == ("destroyed", 0, None)
    assert [tank.hit(999).health["status"], tank.hit(5, mega=True).health["status"]] == ["ok", "destroyed"]


def test_healing_fills_hp_then_sdc_and_wakes_at_1():
    hero = Hero(plain()).hit(21)
    steps = [(hero.profile.heal(hero.tally, amount), hero.state) for amount in (2, 1, 15, 99)]
    assert steps == [(2, ("coma", 0, 0)), (1, ("ok", 0, 1)), (15, ("ok", 1, 15)), (3, UNHURT)]


@pytest.mark.parametrize(("damage", "shown"), [(22, -2), (2600, 0)])
def test_only_the_living_show_hit_points_below_zero(damage, shown):
    hero = Hero(plain(max_hp=20, max_sdc=0)).hit(damage)
    assert [gauge.left for gauge in hero.profile.gauges(hero.tally)] == [shown]


def test_nothing_raises_the_dead():
    hero = Hero(plain()).hit(29)
    assert hero.profile.heal(hero.tally, 99) == 0
    assert hero.rest(30, care=True).edit(max_hp=99).health["status"] == "dead"


@pytest.mark.parametrize(
    ("days", "care", "sdc", "hp"),
    [(1, False, 4, 3), (4, False, 16, 9), (2, True, 12, 5), (4, True, 24, 13), (99, False, 30, 15)],
)
def test_rest_mends_the_body_but_not_its_armour(days, care, sdc, hp):
    hero = Hero(plain(max_sdc=30, armour=[layer(6)])).hit(50).rest(days, care=care)
    assert (hero.state, hero.health["armour"]) == (("ok", sdc, hp), [0])


def test_a_lowered_maximum_does_not_slow_the_mending():
    assert Hero(plain(max_sdc=30)).hit(30).edit(max_sdc=10).rest(1).health["sdc"] == 4

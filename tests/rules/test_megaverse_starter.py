"""The starter pack's figures, as they reach a character."""

import pytest

from rules.dice import parse
from tests.rules.characters import CLASSIC, Hero, rulebook
from tests.sheets import arm, plain, veteran

HALVES = {15: 0, 16: 1, 17: 1, 18: 2, 29: 7, 30: 8, 50: 8}


@pytest.mark.parametrize(
    ("attribute", "bonuses", "by_value"),
    [
        ("iq", "skills", {15: 0, 16: 2, 30: 16, 34: 16, 35: 18, 40: 20}),
        ("ps", "damage", {15: 0, 16: 1, 30: 15, 31: 16, 60: 45}),
        ("pp", "strike parry dodge entangle", HALVES),
        ("pp", "initiative", {15: 0, 16: 0, 30: 0, 31: 1, 33: 1, 34: 2, 37: 3}),
        ("pp", "roll", {30: 0}),
        ("pe", "lethal_poison poison drugs disease magic ritual", HALVES),
        ("pe", "coma", {15: 0, 16: 4, 17: 5, 18: 6, 19: 8, 30: 30, 31: 31, 40: 40}),
        ("me", "psionics", HALVES),
        ("me", "insanity", {15: 0, 16: 1, 19: 2, 20: 3, 21: 4, 30: 13, 50: 13}),
        ("ma", "trust", {15: 0, 16: 40, 24: 80, 25: 84, 27: 92, 28: 94, 29: 96, 30: 97, 50: 97}),
        ("pb", "charm", {15: 0, 16: 30, 26: 80, 27: 83, 28: 86, 29: 90, 30: 92, 50: 92}),
    ],
)
def test_only_an_attribute_of_16_or_more_gives_a_bonus(attribute, bonuses, by_value):
    for value, bonus in by_value.items():
        derived = Hero(plain(**{attribute: value})).derived
        assert {(derived["bonuses"] | derived["saves"])[key] for key in bonuses.split()} == {bonus}, value


@pytest.mark.parametrize(
    ("style", "actions", "at_15", "knacks"),
    [
        ("basic", "444555556666667", (0, 2, 3, 3, 0, 4, 4, 4, 1, 0), (19, None, None, "1d8")),
        ("expert", "444555556666677", (0, 2, 5, 5, 0, 2, 3, 3, 3, 0), (18, 18, 20, "2d6")),
        ("martial_arts", "444555556666677", (2, 2, 5, 5, 2, 3, 4, 3, 4, 0), (18, 18, 20, "2d6")),
        ("assassin", "355566677777888", (4, 6, 3, 3, 2, 2, 6, 5, 0, 3), (19, 17, 19, "2d6")),
    ],
)
def test_a_styles_gains_add_up_by_degree(style, actions, at_15, knacks):
    assert "".join(str(Hero(veteran(style, level=level)).profile.actions) for level in range(1, 16)) == actions
    figures = Hero(veteran(style, level=15)).profile.figures
    keys = ("initiative", "strike", "parry", "dodge", "entangle", "roll", "damage", "pull", "disarm", "guns")
    assert tuple(figures.bonus(key).total for key in keys) == at_15
    assert tuple(map(figures.trained, ("critical", "knockout", "death_blow", "kick"))) == knacks


def test_a_style_counts_from_the_level_at_which_it_was_learned():
    late = {"hand_to_hand": {"style": "basic", "learned_at": 4}}
    profiles = [Hero(plain(level=level, **late)).profile for level in (3, 4, 6, 7)]
    assert [(profile.is_trained, profile.actions) for profile in profiles] == [
        (False, 3),
        (True, 4),
        (True, 4),
        (True, 5),
    ]


@pytest.mark.parametrize(
    ("limited", "actions", "dodge"), [(False, [2, 3, 3, 3], [0, 0, 0, 0]), (True, [1, 2, 2, 3], [0, 1, 1, 1])]
)
def test_the_untrained_at_levels_2_3_8_and_9(limited, actions, dodge):
    book = rulebook(untrained_attacks_limited=limited)
    derived = [Hero(plain(level=level), book).derived for level in (2, 3, 8, 9)]
    assert ([d["actions"] for d in derived], [d["bonuses"]["dodge"] for d in derived]) == (actions, dodge)


@pytest.mark.parametrize(
    ("families", "strike", "parry"),
    [
        (["Sword"], "112223334445556", "011222333444555"),
        (["Knife"], "011222333444555", "112223334445555"),
        (["Blunt", "Spear"], "112223334445555", "112223334445555"),
        (["Axe"], "011122233334445", "011122233334445"),
        (["Staff"], "112222333444555", "011122233344455"),
        (["Shield"], "000111122223333", "112222333444555"),
        (["Archery"], "122334455667788", "111111111111111"),
        (["Handguns", "Energy Rifle"], "011223344556677", "000000000000000"),
        (["Rifles"], "112233445566777", "000000000000000"),
        (["Energy Pistol"], "112233445566778", "000000000000000"),
    ],
)
def test_a_proficiency_from_degree_1_to_15(families, strike, parry):
    for family in families:
        armed = {"proficiencies": [{"name": family}], "weapons": [arm(proficiency=family)]}
        profiles = [Hero(plain(level=level, **armed)).profile for level in range(1, 16)]
        assert "".join(str(profile.arms[0].strike.total) for profile in profiles) == strike
        assert "".join(str(profile.parry.total) for profile in profiles) == parry


def test_a_proficiency_serves_its_own_family_and_the_best_melee_weapon_parries():
    known = [{"name": "Sword"}, {"name": "Knife", "learned_at": 4}, {"name": "Archery"}]
    weapons = [arm(proficiency=family) for family in ("Sword", "Knife", "Axe")]
    profile = Hero(plain(level=4, proficiencies=known, weapons=weapons)).profile
    assert ([weapon.strike.total for weapon in profile.arms], profile.parry.total) == ([2, 0, 0, 0], 2)
    archer = Hero(plain(proficiencies=known, weapons=[arm(proficiency="Archery", reach="bow")]))
    assert archer.profile.parry.total == 0


def test_strength_adds_only_to_ordinary_melee_damage():
    weapons = [arm(), arm(reach="bow"), arm(mega=True)]
    arms = Hero(plain(ps=20, weapons=weapons)).profile.arms
    assert [str(weapon.damage) for weapon in arms] == ["2d6+5", "2d6", "2d6 M.D.", "1d4+5"]


@pytest.mark.parametrize(("modern", "gun"), [(False, (4 + 4 + 1, 5)), (True, (4 + 1, 8))])
def test_modern_shooting_leaves_a_gun_only_its_own_bonuses(modern, gun):
    weapons = [arm(reach="gun", proficiency="Handguns"), arm(reach="bow")]
    sheet = veteran("assassin", level=8, pp=18, proficiencies=[{"name": "Handguns"}], weapons=weapons)
    arms = Hero(sheet, rulebook(modern_shooting=modern)).profile.arms
    assert [(weapon.strike.total, weapon.hits_on) for weapon in arms[:2]] == [gun, (4, 5)]


@pytest.mark.parametrize(
    ("skill", "body", "fight"),
    [
        ("Body Building", {"ps": (2, 2), "sdc": (10, 10)}, {}),
        ("Boxing", {"ps": (2, 2), "sdc": (3, 18)}, {"actions": 1, "parry": 2, "dodge": 2, "roll": 1}),
        ("Athletics", {"ps": (1, 1), "spd": (1, 6), "sdc": (1, 8)}, {"parry": 1, "dodge": 1, "roll": 1}),
        ("Acrobatics", {"ps": (1, 1), "pp": (1, 1), "pe": (1, 1), "sdc": (1, 6)}, {"roll": 2}),
        ("Gymnastics", {"ps": (2, 2), "pp": (1, 1), "pe": (2, 2), "sdc": (2, 12)}, {"roll": 2}),
        ("Running", {"pe": (1, 1), "spd": (4, 16), "sdc": (1, 6)}, {}),
        ("Wrestling", {"ps": (2, 2), "pe": (1, 1), "sdc": (4, 24)}, {"roll": 1}),
    ],
)
def test_what_a_physical_skill_gives_at_least_and_at_most(skill, body, fight):
    entry = CLASSIC.library.find("physical_skills", skill)
    assert {key: (parse(dice).lowest, parse(dice).highest) for key, dice in entry.build if dice} == body
    assert {key: gain for key, gain in entry.gains if gain} == fight


def test_the_usual_targets_of_saves():
    hero, saves = Hero(plain()), ("lethal_poison", "poison", "drugs", "disease", "magic", "ritual", "insanity")
    assert [hero.check(1, save=save).target for save in saves] == [14, 16, 15, 14, 12, 16, 12]


def test_the_xp_at_which_levels_begin():
    levels = (1, 2, 5, 10, 15, 20)
    assert [Hero(plain(level=n)).derived["xp"] for n in levels] == [0, 2000, 15_000, 80_000, 295_000, 750_000]

from random import Random

import pytest

from rules.errors import Refusal
from tests.rules.characters import Hero
from tests.rules.crew import ATTRIBUTES, BOOK, crew, rulebook


class Spacer(Hero):
    def __init__(self, book=BOOK, **more):
        super().__init__(crew(**more), book)

    def skill(self, name):
        return tuple(self.derived["skills"][name][key] for key in ("chance", "open", "successes"))

    def part(self, key):
        return tuple(self.health["parts"][key][what] for what in ("points", "state"))

    def hurt(self, part, amount):
        self.profile.wound(self.tally, amount, part=part)
        return self

    def succeed(self, skill, times):
        return [str(news) for _ in range(times) for news in self.check(1, skill=skill).news]

    @property
    def rulings(self):
        return {ruling.key: ruling for ruling in self.profile.rulings(self.tally)}

    def rule(self, key):
        self.profile.rule(self.tally, self.rulings[key])
        return self


def test_a_check_succeeds_only_below_the_skill():
    ada = Spacer()
    assert ada.skill("Mechanics") == (52, True, 0)
    assert [ada.check(face, skill="Mechanics").success for face in (51, 52)] == [True, False]
    assert not ada.check(42, skill="Mechanics", modifier=-10).success
    assert ada.skill("Mechanics") == (52, True, 1)


@pytest.mark.parametrize(("skill", "chance", "needed"), [("Mechanics", 52, 5), ("Blades", 55, 10)])
def test_an_open_skill_grows_with_use(skill, chance, needed):
    ada = Spacer()
    assert ada.succeed(skill, needed - 1) == []
    assert ada.skill(skill) == (chance, True, needed - 1)
    assert ada.succeed(skill, 1) == [f"{skill} grows to {chance + 1}%"]
    assert ada.skill(skill) == (chance + 1, True, 0)


def test_a_closed_skill_counts_nothing_until_the_gm_opens_it():
    ada = Spacer()
    ada.succeed("Law", 5)
    assert ada.skill("Law") == (28, False, 0)
    ada.rule("open:law").succeed("Law", 6)
    assert ada.skill("Law") == (29, True, 1)
    assert "open:law" not in ada.rulings


def test_the_figures_follow_from_the_attributes():
    ada = Spacer()
    assert [ada.derived[key] for key in ("physique", "carry_kg", "iq", "seduction")] == [23, 84, 100, 62]
    parts = ("head", "chest", "left_arm", "left_leg", "left_hand")
    assert [ada.part(key)[0] for key in parts] == [12, 23, 12, 18, 6]
    assert [ada.check(face, skill="seduction").success for face in (61, 62)] == [True, False]


def test_boldness_is_optional_only_for_a_player_character():
    assert "boldness" not in Spacer().derived["attributes"]
    assert 4 <= Hero(crew(), BOOK, "npc").derived["attributes"]["boldness"] <= 18


def test_beauty_is_optional():
    ada = Spacer(attributes=ATTRIBUTES | {"beauty": None})
    assert ada.derived["seduction"] is None
    with pytest.raises(Refusal, match="no skill called"):
        ada.check(1, skill="seduction")


@pytest.mark.parametrize(
    ("training", "reason"),
    [({"Law": 40, "Blades": 40}, "75 creation points.*not 80"), ({"Law": 7}, "fives.*Law has 7")],
)
def test_creation_points_are_refused_with_the_reason(training, reason):
    with pytest.raises(Refusal, match=reason):
        Spacer(training=training)


def test_species_and_ethnic_group_add_up_and_count_once():
    ada = Spacer(species="Saurian", ethnic_group="Dune clan").edit(notes="Scaly")
    attributes = ada.derived["attributes"]
    assert [attributes[key] for key in ("strength", "constitution", "dexterity", "aura")] == [14, 14, 10, 5]
    assert ada.skill("Mechanics")[0] == 50
    assert ada.part("tail") == (14, "ok")
    assert ada.profile.warnings() == []
    assert "another species" in str(ada.edit(species="Human").profile.warnings()[0])


@pytest.mark.parametrize(
    ("amount", "limb", "vital"),
    [
        (11, "ok", "ok"),
        (12, "disabled", "stunned"),
        (17, "disabled", "stunned"),
        (18, "paralysed", "coma"),
        (23, "paralysed", "coma"),
        (24, "severed", "dead"),
    ],
)
def test_each_threshold_of_a_part_of_twelve_points(amount, limb, vital):
    ada = Spacer().hurt("left_arm", amount)
    assert (ada.part("left_arm"), ada.health["status"]) == ((12 - amount, limb), "ok")
    assert ada.hurt("head", amount).health["status"] == vital


def test_half_of_an_odd_number_is_not_rounded():
    ada = Spacer().hurt("chest", 34)
    assert ada.part("chest") == (-11, "stunned")
    assert ada.hurt("chest", 1).part("chest") == (-12, "coma")


def test_rest_ends_the_passing_wounds_as_the_points_rise():
    ada = Spacer().hurt("head", 18).hurt("left_arm", 12)
    assert (ada.rest(1).part("head"), ada.part("left_arm")) == ((-5, "stunned"), (1, "ok"))
    assert ada.rest(3, care=True).part("head") == (1, "ok")
    assert ada.rest(99).part("head") == (12, "ok")


@pytest.mark.parametrize(
    ("part", "amount", "state"), [("left_arm", 18, "paralysed"), ("left_arm", 24, "severed"), ("head", 24, "dead")]
)
def test_only_the_gm_undoes_a_lasting_wound(part, amount, state):
    ada = Spacer().hurt(part, amount).rest(2)
    ada.profile.heal(ada.tally, 99)
    assert ada.part(part)[1] == state
    assert (ada.rule(f"part:{part}").part(part)[1], ada.health["status"]) == ("ok", "ok")


def test_a_slip_in_editing_the_sheet_kills_nobody():
    ada = Spacer().hurt("head", 8).edit(attributes={"strength": 1, "constitution": 1})
    assert ada.edit(attributes=ATTRIBUTES).part("head") == (4, "ok")


def test_protection_adds_up_and_never_heals():
    ada = Spacer(worn=["Helmet"], protection={"head": 1}).hurt("head", 8).hurt("head", 2)
    assert ada.part("head") == (9, "ok")


def test_there_is_no_mega_damage():
    ada = Spacer()
    with pytest.raises(Refusal, match="no mega-damage"):
        ada.profile.wound(ada.tally, 1, mega=True)


def test_a_library_with_other_figures_is_followed_exactly():
    body = [{"part": "chest", "first": 1, "last": 100, "share": 2}]
    book = rulebook(body=body, physique=["senses", "memory"], wounds={"light": 0.14}, rest=3)
    ada = Spacer(book).hurt("chest", 56)
    assert ada.part("chest") == (-6, "ok")
    assert ada.hurt("chest", 1).part("chest") == (-7, "stunned")
    assert ada.rest(2).part("chest") == (-1, "ok")


@pytest.mark.parametrize(("first", "reason"), [(50, "overlap at 50"), (52, "no body part takes a 51")])
def test_a_body_table_covers_the_die_once(first, reason):
    body = [
        {"part": "head", "first": 1, "last": 50, "share": 1},
        {"part": "chest", "first": first, "last": 100, "share": 1},
    ]
    with pytest.raises(Refusal, match=reason):
        rulebook(body=body)


def test_a_random_character_breaks_no_rule():
    for seed in range(20):
        hero = Hero(BOOK.random_sheet(Random(seed)), BOOK)
        assert (sum(hero.stored["training"].values()), hero.profile.warnings()) == (75, [])

"""The tables of a Megaverse campaign. The starter pack fills them, and a GM may change any."""

from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from rules import library
from rules.library import Item, Numbered
from rules.megaverse import words
from rules.megaverse.gear import Armour, Weapon
from rules.megaverse.sheet import TOP_LEVEL, Level, Percent
from rules.schema import DiceText, Label, Model, Modifier, Name, Options, Points, Ref, problem
from rules.text import msg

FIRST_BONUS, LAST_BONUS = 16, 30
DieRange = Annotated[int, Field(ge=2, le=20)]


def _rising(table: list[int]) -> list[int]:
    for level, (before, xp) in enumerate(pairwise([0, *table]), start=2):
        if xp <= before:
            raise problem(msg("Level {level} must need more XP than the level before it.", level=level))
    return table


XpTable = Annotated[list[Points], Field(min_length=1, max_length=TOP_LEVEL - 1), AfterValidator(_rising), Numbered(2)]


class Gains(Model):
    """What training adds in a fight."""

    actions: Annotated[Annotated[int, Field(ge=-20, le=20)], Label(words.ACTIONS)] = 0
    initiative: Annotated[Modifier, Label(words.BONUSES["initiative"])] = 0
    strike: Annotated[Modifier, Label(words.BONUSES["strike"])] = 0
    parry: Annotated[Modifier, Label(words.BONUSES["parry"])] = 0
    dodge: Annotated[Modifier, Label(words.BONUSES["dodge"])] = 0
    entangle: Annotated[Modifier, Label(words.BONUSES["entangle"])] = 0
    roll: Annotated[Modifier, Label(words.BONUSES["roll"])] = 0
    damage: Annotated[Modifier, Label(words.BONUSES["damage"])] = 0
    guns: Annotated[Modifier, Label(msg("Strike with guns"))] = 0
    pull: Annotated[Modifier, Label(msg("Pull a punch"))] = 0
    disarm: Annotated[Modifier, Label(msg("Disarm"))] = 0


class Degree(Gains):
    """What a Hand to Hand style brings at one degree. Bonuses add up; a later die or range replaces an earlier one."""

    degree: Annotated[Level, Label(msg("Degree"))]
    critical: Annotated[DieRange | None, Label(msg("Critical from"))] = None
    knockout: Annotated[DieRange | None, Label(msg("Knockout from"))] = None
    death_blow: Annotated[DieRange | None, Label(msg("Death blow from"))] = None
    kick: Annotated[DiceText | None, Label(msg("Kick"))] = None
    leap_kick: Annotated[DiceText | None, Label(msg("Leap kick"))] = None
    throw: Annotated[DiceText | None, Label(msg("Throw"))] = None
    paired: Annotated[bool, Label(msg("Paired weapons"))] = False
    surprise_critical: Annotated[bool, Label(msg("Critical on surprise"))] = False


class Style(Item):
    degrees: Annotated[list[Degree], Field(max_length=TOP_LEVEL), Label(msg("Degrees"))] = []


class Proficiency(Item):
    strike: Annotated[list[Level], Field(max_length=40), Label(msg("+1 to strike at degrees"))] = []
    parry: Annotated[list[Level], Field(max_length=40), Label(msg("+1 to parry at degrees"))] = []


class Skill(Item):
    base: Annotated[Percent, Label(msg("Base"))]
    step: Annotated[Percent, Label(msg("Step"))]


class Build(Model):
    """What a physical skill adds to the body."""

    ps: Annotated[DiceText | None, Label(words.ATTRIBUTES["ps"])] = None
    pp: Annotated[DiceText | None, Label(words.ATTRIBUTES["pp"])] = None
    pe: Annotated[DiceText | None, Label(words.ATTRIBUTES["pe"])] = None
    spd: Annotated[DiceText | None, Label(words.ATTRIBUTES["spd"])] = None
    sdc: Annotated[DiceText | None, Label(words.SDC)] = None


class PhysicalSkill(Item):
    build: Annotated[Build, Label(msg("Adds to the body"))] = Build()
    gains: Annotated[Gains, Label(msg("Adds in a fight"))] = Gains()


def _known(bonuses: list[str]) -> list[str]:
    for bonus in bonuses:
        if bonus not in words.BONUSES:
            raise problem(msg("“{given}” is not one of: {limit}.", given=bonus, limit=list(words.BONUSES)))
    return bonuses


class AttributeBonus(Item):
    """A row of the table of exceptional attributes."""

    attribute: Annotated[words.Attribute, Label(msg("Attribute")), Options(words.ATTRIBUTES)]
    to: Annotated[
        list[Name], Field(max_length=20), Label(msg("Adds to")), Options(words.BONUSES), AfterValidator(_known)
    ] = []
    saves: Annotated[list[Name], Field(max_length=20), Label(msg("Saves")), Ref("saves")] = []
    values: Annotated[
        list[Modifier], Field(min_length=15, max_length=15), Label(msg("From 16 to 30")), Numbered(FIRST_BONUS)
    ]
    beyond_from: Annotated[Annotated[int, Field(ge=31, le=1000)], Label(msg("Grows again at"))] = 31
    beyond_every: Annotated[Annotated[int, Field(ge=1, le=100)], Label(msg("And every"))] = 1
    beyond_gain: Annotated[Modifier, Label(msg("By"))] = 0

    def at(self, value: int) -> int:
        if value < FIRST_BONUS:
            return 0
        steps = max(0, (value - self.beyond_from) // self.beyond_every + 1)
        return self.values[min(value, LAST_BONUS) - FIRST_BONUS] + steps * self.beyond_gain


class Save(Item):
    """A save with no target, such as one against horror, takes the one that the GM names."""

    target: Annotated[Percent | None, Label(msg("Save target"))] = None
    psychic_target: Annotated[Percent | None, Label(msg("For a minor or major psychic"))] = None
    master_target: Annotated[Percent | None, Label(msg("For a master psychic"))] = None


class Recovery(Model):
    """What a day of rest gives back."""

    hp: Annotated[Points, Label(msg("HP a day"))] = 2
    sdc: Annotated[Points, Label(msg("S.D.C. a day"))] = 4
    cared_hp: Annotated[Points, Label(msg("HP a day under a doctor"))] = 4
    cared_from_day: Annotated[Annotated[int, Field(ge=1, le=100)], Label(msg("From day"))] = 3
    cared_sdc: Annotated[Points, Label(msg("S.D.C. a day under a doctor"))] = 6


class Library(library.Library):
    skills: Annotated[list[Skill], Label(msg("Skills"))] = []
    physical_skills: Annotated[list[PhysicalSkill], Label(msg("Physical skills"))] = []
    styles: Annotated[list[Style], Label(words.HAND_TO_HAND)] = []
    proficiencies: Annotated[list[Proficiency], Label(msg("Weapon proficiencies"))] = []
    weapons: Annotated[list[Weapon], Label(msg("Weapons"))] = []
    armour: Annotated[list[Armour], Label(msg("Armour"))] = []
    saves: Annotated[list[Save], Label(msg("Saves"))] = []
    attribute_bonuses: Annotated[list[AttributeBonus], Label(msg("Attribute bonuses"))] = []
    xp_table: Annotated[XpTable, Label(msg("XP table"), msg("The XP at which each level begins, from level 2."))]
    recovery: Annotated[Recovery, Label(msg("Rest"))] = Recovery()
    carry_factor: Annotated[Percent, Label(msg("Kilograms carried for each point of P.S."))] = 5
    fist: Annotated[DiceText, Label(msg("A bare fist"))] = "1d4"

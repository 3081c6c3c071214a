"""The library's fighting skills: Hand to Hand styles, weapon proficiencies and physical skills."""

from typing import Annotated, Literal

from pydantic import Field

from rules.library import Item
from rules.megaverse import words
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.sheet import TOP_LEVEL, Level
from rules.megaverse.models.units import OrdinaryDamage
from rules.schema import DiceText, Label, Model, Modifier, Options
from rules.text import msg

DieRange = Annotated[int, Field(ge=2, le=20)]


class Degree(Gains):
    """What a Hand to Hand style brings at one degree. Bonuses add up; a later die or range replaces an earlier one."""

    degree: Annotated[Level, Label(msg("Degree"))]
    critical: Annotated[DieRange | None, Label(msg("Critical from"))] = None
    knockout: Annotated[DieRange | None, Label(msg("Knockout from"))] = None
    death_blow: Annotated[DieRange | None, Label(msg("Death blow from"))] = None
    kick: Annotated[OrdinaryDamage | None, Label(msg("Kick"))] = None
    leap_kick: Annotated[OrdinaryDamage | None, Label(msg("Leap kick"))] = None
    throw: Annotated[OrdinaryDamage | None, Label(msg("Throw"))] = None
    paired: Annotated[bool, Label(msg("Paired weapons"))] = False
    surprise_critical: Annotated[bool, Label(msg("Critical on surprise"))] = False
    auto_dodge: Annotated[Modifier | None, Label(msg("Automatic dodge"), msg("Its bonus, if it has one."))] = None


class Drill(Gains):
    """What training in a machine adds at its controls, from one degree on. Elite training has the basic too."""

    grade: Annotated[Literal["basic", "elite"], Label(msg("Grade")), Options(words.GRADES)]
    degree: Annotated[Level, Label(msg("Degree"))]


USUAL_DRILLS = [
    Drill(grade="basic", degree=1, actions=1, strike=1, parry=1, dodge=1, roll=1),
    *(Drill(grade="elite", degree=degree, actions=1) for degree in (3, 5, 10, 15)),
]


class Style(Item):
    degrees: Annotated[list[Degree], Field(max_length=TOP_LEVEL), Label(msg("Degrees"))] = []


class Proficiency(Item):
    strike: Annotated[list[Level], Field(max_length=40), Label(msg("+1 to strike at degrees"))] = []
    parry: Annotated[list[Level], Field(max_length=40), Label(msg("+1 to parry at degrees"))] = []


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

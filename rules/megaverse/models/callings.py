"""What a character is, in the library: its class, its species and its world."""

from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.library import Item, Numbered
from rules.megaverse import words
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.gear import Rating
from rules.megaverse.models.sheet import TOP_LEVEL, Level, Score
from rules.megaverse.models.skills import CATEGORIES
from rules.schema import DiceText, Label, Model, Modifier, Name, Options, Points, Prose, Ref, Words, problem
from rules.text import fold, msg

LONGEST_NOTES = 10_000
TAKE_NO_PICK = msg("These take no pick.")

Times = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=50)]
Description = Annotated[Words, Label(msg("Description"))]


def _rising(table: list[int]) -> list[int]:
    for level, (before, xp) in enumerate(pairwise([0, *table]), start=2):
        if xp <= before:
            raise problem(msg("Level {level} must need more XP than the level before it.", level=level))
    return table


XpTable = Annotated[list[Points], Field(max_length=TOP_LEVEL - 1), AfterValidator(_rising), Numbered(2)]


class Picks(Model):
    """How many skills of each kind are picked on reaching a level."""

    level: Annotated[Level, Label(msg("Level"))]
    of_class: Annotated[Count, Label(words.SKILL_KINDS["class"])] = 0
    related: Annotated[Count, Label(words.SKILL_KINDS["related"])] = 0
    secondary: Annotated[Count, Label(words.SKILL_KINDS["secondary"])] = 0


class Category(Model):
    """One from which a class picks its related skills."""

    name: Annotated[Name, Label(msg("Category")), CATEGORIES]
    bonus: Annotated[Modifier, Label(msg("Bonus"))] = 0


class EachLevel(Model):
    ppe: Annotated[DiceText | None, Label(msg("{name} a level", name=words.PPE))] = None
    isp: Annotated[DiceText | None, Label(msg("{name} a level", name=words.ISP))] = None
    sdc: Annotated[DiceText | None, Label(msg("{name} a level", name=words.SDC))] = None
    mdc: Annotated[DiceText | None, Label(msg("{name} a level", name=words.MDC))] = None


class Calling(Item):
    """A class, or O.C.C."""

    description: Description = ""
    martial: Annotated[bool, Label(msg("Martial"), msg("A martial class has 3d6 S.D.C., and any other 1d6."))] = False
    sdc: Annotated[DiceText | None, Label(words.SDC, msg("Its own dice, if it has any."))] = None
    ppe: Annotated[DiceText | None, Label(words.PPE)] = None
    isp: Annotated[DiceText | None, Label(words.ISP)] = None
    ppe_from_pe: Annotated[Times, Label(msg("P.P.E. for each point of P.E."), rare=True)] = 0
    isp_from_me: Annotated[Times, Label(msg("I.S.P. for each point of M.E."), rare=True)] = 0
    style: Annotated[Name | None, Label(words.HAND_TO_HAND), Ref("styles", by_id=True)] = None
    minimums: Annotated[dict[words.Attribute, Score], Options(words.ATTRIBUTES), Label(msg("Minimum attributes"))] = {}
    picks: Annotated[list[Picks], Field(max_length=TOP_LEVEL), Label(msg("Skill picks"))] = []
    skill_bonuses: Annotated[
        dict[Name, Modifier], Field(max_length=100), Label(msg("Skill bonuses")), Ref("skills")
    ] = {}
    proficiencies: Annotated[
        list[Name], Field(max_length=50), Label(msg("W.P.s that it gives"), TAKE_NO_PICK), Ref("proficiencies")
    ] = []
    chosen_proficiencies: Annotated[Count, Label(msg("W.P.s of choice"), TAKE_NO_PICK)] = 0
    physical_skills: Annotated[
        list[Name],
        Field(max_length=50),
        Label(msg("Physical skills that it gives"), TAKE_NO_PICK),
        Ref("physical_skills"),
    ] = []
    categories: Annotated[
        list[Category],
        Field(max_length=100),
        Label(
            msg("Categories of related skills"),
            msg("With none listed, and no single related skill, it picks from all."),
        ),
    ] = []
    related_skills: Annotated[
        dict[Name, Modifier],
        Field(max_length=200),
        Label(msg("Single related skills"), msg("Open whatever their category, each at its own bonus."), rare=True),
        Ref("skills"),
    ] = {}
    barred_skills: Annotated[
        list[Name], Field(max_length=200), Label(msg("Never as related skills"), rare=True), Ref("skills")
    ] = []
    barred_physical_skills: Annotated[
        list[Name],
        Field(max_length=50),
        Label(msg("Physical skills that it may not learn"), rare=True),
        Ref("physical_skills"),
    ] = []
    each_level: Annotated[EachLevel, Label(msg("Each level adds"), msg("Points or dice, from level 2."))] = EachLevel()
    gains: Annotated[Gains, Label(msg("Adds in a fight"))] = Gains()
    saves: Annotated[dict[Name, Modifier], Field(max_length=50), Label(msg("Saves")), Ref("saves", by_id=True)] = {}
    xp_table: Annotated[XpTable, Label(msg("XP table"), msg("Leave it empty to follow the campaign’s."))] = []
    notes: Annotated[Annotated[Prose, Field(max_length=LONGEST_NOTES)], Label(msg("Notes"), rare=True)] = ""

    def related_bonus(self, skill: str, category: str | None) -> int | None:
        """None, if it may not pick that as a related skill. One with no category is open to all."""
        if skill in self.related_skills or skill in self.barred_skills:
            return self.related_skills.get(skill)
        if not ((self.categories or self.related_skills) and category):
            return 0
        return next((each.bonus for each in self.categories if fold(each.name) == fold(category)), None)


class Species(Item):
    description: Description = ""
    dice: Annotated[
        dict[words.Attribute, DiceText],
        Options(words.ATTRIBUTES),
        Label(msg("Attribute dice"), msg("In place of 3d6. They earn no exceptional die.")),
    ] = {}
    mdc: Annotated[DiceText | None, Label(words.MDC, msg("Only for an M.D.C. body."))] = None
    natural_rating: Annotated[Rating | None, Label(msg("Natural A.R."))] = None


class World(Item):
    description: Description = ""

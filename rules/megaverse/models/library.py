"""The tables of a Megaverse campaign. The starter pack fills them, and a GM may change any."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules import library
from rules.library import Item, Numbered
from rules.megaverse import words
from rules.megaverse.models.callings import Calling, Species, World, XpTable
from rules.megaverse.models.gear import Armour, Weapon
from rules.megaverse.models.nature import SUGGESTED, USUAL_KINDS
from rules.megaverse.models.power import Power
from rules.megaverse.models.sheet import Percent, Sheet
from rules.megaverse.models.skills import CATEGORIES, USUAL_CATEGORIES, Skill
from rules.megaverse.models.strength import USUAL_PUNCHES, Carrying, Punches
from rules.megaverse.models.training import USUAL_DRILLS, Drill, PhysicalSkill, Proficiency, Style
from rules.megaverse.models.units import OrdinaryDamage
from rules.random_tables.models import RandomTables
from rules.schema import Inline, Label, Model, Modifier, Name, Only, Options, Points, Ref, problem
from rules.sheet import Gear
from rules.text import fold, msg

FIRST_BONUS, LAST_BONUS = 16, 30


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
    """What rest gives back."""

    hp: Annotated[Points, Label(msg("HP a day"))] = 2
    sdc: Annotated[Points, Label(msg("S.D.C. a day"))] = 4
    cared_hp: Annotated[Points, Label(msg("HP a day under a doctor"))] = 4
    cared_from_day: Annotated[Annotated[int, Field(ge=1, le=100)], Label(msg("From day"))] = 3
    cared_sdc: Annotated[Points, Label(msg("S.D.C. a day under a doctor"))] = 6
    ppe: Annotated[Points, Label(msg("P.P.E. a day"))] = 40
    isp: Annotated[Points, Label(msg("I.S.P. a day"))] = 16
    hourly_ppe: Annotated[Points, Label(msg("P.P.E. an hour"))] = 5
    hourly_isp: Annotated[Points, Label(msg("I.S.P. an hour"))] = 2
    meditated_ppe: Annotated[Points, Label(msg("P.P.E. an hour of meditation"))] = 10
    meditated_isp: Annotated[Points, Label(msg("I.S.P. an hour of meditation"))] = 6


class Waking(Model):
    """The chance of each check to wake from a coma, by the care given."""

    none: Annotated[Percent, Label(words.CARES["none"])] = 6
    amateur: Annotated[Percent, Label(words.CARES["amateur"])] = 18
    nurse: Annotated[Percent, Label(words.CARES["nurse"])] = 32
    doctor: Annotated[Percent, Label(words.CARES["doctor"])] = 46
    clinic: Annotated[Percent, Label(words.CARES["clinic"])] = 56
    hospital: Annotated[Percent, Label(words.CARES["hospital"])] = 66
    magic: Annotated[Percent, Label(words.CARES["magic"])] = 70


class Foe(Item):
    sheet: Annotated[Sheet, Label(msg("Sheet"))] = Sheet()


class Machine(Item):
    crew: Annotated[Name | None, Label(msg("Crew"), msg("The foe who comes at its controls.")), Ref("foes")] = None
    sheet: Annotated[Sheet, Label(msg("Sheet")), Only(Sheet.object_fields)] = Sheet()


class Library(library.Library):
    sheet_tables = {library.FOES: "npc", "machines": "object"}

    classes: Annotated[list[Calling], Label(msg("Classes"))] = []
    species: Annotated[list[Species], Label(msg("Species"))] = []
    skills: Annotated[list[Skill], Label(msg("Skills"))] = []
    physical_skills: Annotated[list[PhysicalSkill], Label(msg("Physical skills"))] = []
    styles: Annotated[list[Style], Label(words.HAND_TO_HAND)] = []
    proficiencies: Annotated[list[Proficiency], Label(msg("Weapon proficiencies"))] = []
    weapons: Annotated[list[Weapon], Label(msg("Weapons"))] = []
    armour: Annotated[list[Armour], Label(msg("Armour"))] = []
    powers: Annotated[list[Power], Label(msg("Powers"))] = []
    gear: Annotated[list[Gear], Label(msg("Gear"))] = []
    foes: Annotated[
        list[Foe],
        Label(msg("Foes"), msg("Only a GM sees them. In a fight, type a number and a name to bring some in.")),
    ] = []
    machines: Annotated[
        list[Machine],
        Label(msg("Machines"), msg("Only a GM sees them. They come into a fight as foes do, each with its crew.")),
    ] = []
    random_tables: RandomTables = []
    worlds: Annotated[list[World], Label(msg("Worlds"))] = []
    saves: Annotated[list[Save], Label(msg("Saves"))] = []
    attribute_bonuses: Annotated[list[AttributeBonus], Label(msg("Attribute bonuses"))] = []
    xp_table: Annotated[
        XpTable, Field(min_length=1), Label(msg("XP table"), msg("The XP at which each level begins, from level 2."))
    ]
    recovery: Annotated[Recovery, Label(msg("Rest"))] = Recovery()
    waking: Annotated[Waking, Label(msg("Chance to wake from a coma"))] = Waking()
    punches: Annotated[
        list[Punches],
        Field(max_length=100),
        Label(msg("Great strength"), msg("Each row holds up to the next. A blank is as for normal strength.")),
    ] = USUAL_PUNCHES
    carrying: Annotated[Carrying, Label(msg("Kilograms for each point of great strength"))] = Carrying()
    drills: Annotated[
        list[Drill],
        Field(max_length=40),
        Label(msg("Machine training"), msg("What it adds at the controls. Elite training has the basic too.")),
    ] = USUAL_DRILLS
    damage_kinds: Annotated[
        list[Name],
        Field(max_length=100),
        Label(msg("Kinds of damage"), msg("Those that forms suggest. Any other word works too.")),
        Inline(),
        SUGGESTED,
    ] = USUAL_KINDS
    skill_categories: Annotated[
        list[Name],
        Field(max_length=100),
        Label(msg("Categories of skills"), msg("Those that forms suggest. Any other word works too.")),
        Inline(),
        CATEGORIES,
    ] = USUAL_CATEGORIES
    carry_factor: Annotated[Percent, Label(msg("Kilograms carried for each point of P.S."))] = 5
    fist: Annotated[OrdinaryDamage, Label(msg("A bare fist"))] = "1d4"

    def unknown_words(self, entry: Item) -> list[str]:
        if not isinstance(entry, Calling):
            return []
        known = {fold(skill.category or "") for skill in self.skills}
        return [each.name for each in entry.categories if fold(each.name) not in known]

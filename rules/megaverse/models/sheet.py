"""A Megaverse sheet. What is left as None on input is rolled or defaulted before it is stored."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules import sheet
from rules.dice import parse
from rules.errors import Refusal
from rules.library import Item
from rules.megaverse import words
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.gear import Armour, Location, Rating, Weapon
from rules.megaverse.models.nature import Regeneration, Resistance
from rules.megaverse.models.power import HIGHEST_LEVEL, Power
from rules.megaverse.models.units import read_units
from rules.schema import DiceText, Label, Model, Modifier, Name, Named, Options, Points, Ref, problem
from rules.sheet import Section
from rules.text import Message, fold, msg

TOP_LEVEL = HIGHEST_LEVEL
MOST_XP = 1_000_000_000

Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]
Score = Annotated[int, Field(ge=0, le=10_000)]
Speed = Annotated[float, Field(ge=0, le=100_000)]
Percent = Annotated[int, Field(ge=0, le=500)]
LearnedAt = Annotated[Level, Label(msg("Learned at level"))]
ALREADY_COUNTED = Label(msg("Already counted"), msg("Its attribute and S.D.C. gains are in the figures typed here."))


def _attribute(key: str) -> Label:
    return Label(words.ATTRIBUTES[key], words.ATTRIBUTES_IN_FULL[key])


class Attributes(Model):
    iq: Annotated[Score | None, _attribute("iq")] = None
    me: Annotated[Score | None, _attribute("me")] = None
    ma: Annotated[Score | None, _attribute("ma")] = None
    ps: Annotated[Score | None, _attribute("ps")] = None
    pp: Annotated[Score | None, _attribute("pp")] = None
    pe: Annotated[Score | None, _attribute("pe")] = None
    pb: Annotated[Score | None, _attribute("pb")] = None
    spd: Annotated[Score | None, _attribute("spd")] = None


class HandToHand(Model):
    style: Annotated[Name, Label(msg("Style")), Ref("styles", by_id=True)]
    learned_at: LearnedAt = 1


class Proficiency(Model):
    name: Annotated[Name, Label(msg("W.P.")), Ref("proficiencies", free=True)]
    learned_at: LearnedAt = 1


class MachineTraining(Model):
    """Elite training is in one `machine`, by its name or its model. In any other, it counts as basic."""

    grade: Annotated[Literal["basic", "elite"], Label(msg("Grade")), Options(words.GRADES)]
    machine: Annotated[Name | None, Label(msg("Machine"), msg("For elite training: its name or model.")), Named()] = (
        None
    )
    learned_at: LearnedAt = 1

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.grade == "elite" and not self.machine:
            raise problem(msg("Elite training is in one machine. Name it."))
        return self


class Skill(Model):
    """With no `base` or `step` of its own, a skill follows the library's."""

    name: Annotated[Name, Label(msg("Skill")), Ref("skills", free=True)]
    kind: Annotated[Literal["class", "related", "secondary"], Label(msg("Kind")), Options(words.SKILL_KINDS)] = (
        "related"
    )
    base: Annotated[Percent | None, Label(msg("Base"))] = None
    step: Annotated[Percent | None, Label(msg("Step"))] = None
    bonus: Annotated[Modifier, Label(msg("Bonus"))] = 0
    learned_at: LearnedAt = 1
    adjustment: Annotated[Modifier, Label(msg("Other"))] = 0
    second_gap: Annotated[
        Modifier | None, Label(msg("Second chance"), msg("How far above or below the first."), rare=True)
    ] = None
    imported: bool = False
    """Its chance was stated by an import, so it is shown as stated even above the cap."""


class PhysicalSkill(Model):
    """`gains` is what it adds to attributes and S.D.C., rolled once and kept."""

    name: Annotated[Name, Label(msg("Physical skill")), Ref("physical_skills")]
    counted: Annotated[bool, ALREADY_COUNTED] = False
    gains: dict[words.Attribute | Literal["sdc"], Modifier] | None = None


class OtherClass(Model):
    """A further class, with a level of its own. XP goes to the main one."""

    name: Annotated[Name, Label(msg("Class")), Ref("classes", free=True)]
    level: Annotated[Level, Label(msg("Level"))] = 1


class NamedModifier(Item):
    """Rows that share a name are one thing, such as an amulet, and switch on and off together."""

    to: Annotated[
        Literal[tuple(words.MODIFIABLE)] | None,  # type: ignore[valid-type]
        Label(msg("Adds to")),
        Options(words.MODIFIABLE),
    ] = None
    save: Annotated[Name | None, Label(msg("Or to one save")), Ref("saves", by_id=True)] = None
    value: Annotated[Modifier, Label(msg("By"))]
    on: Annotated[bool, Label(msg("On"))] = True

    @property
    def to_label(self) -> Message | None:
        return words.MODIFIABLE.get(self.to or "")


def _creature_dice(formula: str) -> str:
    try:
        parse(re.sub(r"pe(x[0-9]{1,3})?", "1", formula))
    except Refusal as refusal:
        raise problem(refusal.message) from None
    return formula


class Creature(Model):
    """The dice from which each copy is rolled, in which `pe` stands for its P.E. `totals` stay as they were stated."""

    dice: dict[
        words.Attribute | Literal["max_hp", "max_sdc", "max_mdc", "max_ppe", "max_isp"],
        Annotated[str, AfterValidator(_creature_dice)],
    ]
    totals: Annotated[list[Name], Field(max_length=50)] = []


class Sheet(sheet.Sheet):
    shelves = {"weapons": "ammo", "armour": "armour", "gear": ""}
    machine_fields = (
        *("seats", "model", "punch", "punch_is_mega", "speed_kmh", "fly_kmh", "lends"),
        *("locations", "weapons", "armour", "resistances", "gear"),
    )
    object_fields = ("max_sdc", "max_mdc", "natural_rating", "size_m", *machine_fields, "notes")
    object_only = ("seats", "model", "lends")
    sections = {
        "about": Section(
            msg("Identity"), ("occ", "species", "world", "alignment", "level", "xp", "psychic", "other_classes")
        ),
        "attributes": Section(msg("Attributes"), ("attributes",)),
        "health": Section(
            msg("Health"),
            ("max_hp", "max_sdc", "max_mdc", "max_ppe", "max_isp", "natural_rating", "armour", "locations"),
        ),
        "machine": Section(msg("Machine"), object_only),
        "combat": Section(msg("Weapons"), ("weapons",)),
        "training": Section(msg("Training"), ("hand_to_hand", "proficiencies", "physical_skills", "machine_training")),
        "skills": Section(msg("Skills"), ("skills",)),
        "powers": Section(msg("Powers"), ("powers",)),
        "modifiers": Section(msg("Modifiers"), ("modifiers",)),
    }
    unusual = (
        "strength",
        "natural_fighter",
        "spell_strength",
        "speed_kmh",
        "fly_kmh",
        "resistances",
        "regeneration",
        "locations",
        "machine_training",
    )

    attributes: Annotated[
        Attributes | None,
        Label(msg("Attributes"), msg("Before what physical skills add, unless those are already counted.")),
    ] = None
    occ: Annotated[Name | None, Label(msg("Class")), Ref("classes", free=True)] = None
    species: Annotated[Name | None, Label(msg("Species")), Ref("species", free=True)] = None
    world: Annotated[Name | None, Label(msg("Home world")), Ref("worlds", free=True)] = None
    alignment: Annotated[words.Alignment | None, Label(msg("Alignment")), Options(words.ALIGNMENTS)] = None
    level: Annotated[Level | None, Label(msg("Level"), msg("HP follow it, unless you type them too."))] = None
    xp: Annotated[Annotated[int, Field(ge=0, le=MOST_XP)] | None, Label(msg("XP"))] = None
    psychic: Annotated[Literal["none", "minor", "major", "master"], Label(msg("Psychic")), Options(words.PSYCHICS)] = (
        "none"
    )
    max_hp: Annotated[Annotated[Points, Field(ge=1)] | None, Label(words.HP)] = None
    max_sdc: Annotated[Points | None, Label(words.SDC, msg("Before physical skills."))] = None
    max_mdc: Annotated[Points | None, Label(words.MDC, msg("Only for an M.D.C. body."))] = None
    max_ppe: Annotated[Points | None, Label(words.PPE)] = None
    max_isp: Annotated[Points | None, Label(words.ISP)] = None
    natural_rating: Annotated[Rating | None, Label(msg("Natural A.R."))] = None
    horror_factor: Annotated[Annotated[int, Field(ge=1, le=100)] | None, Label(msg("Horror factor"))] = None
    auto_dodge: Annotated[Modifier | None, Label(msg("Automatic dodge"), msg("Its bonus, if it has one."))] = None
    punch: Annotated[DiceText | None, Label(msg("Punch"), msg("In place of what its strength gives."))] = None
    punch_is_mega: Annotated[bool, Label(msg("The punch does M.D."))] = False
    strength: Annotated[
        Literal["normal", "augmented", "robotic", "supernatural"],
        Label(msg("Kind of strength")),
        Options(words.STRENGTHS),
    ] = "normal"
    natural_fighter: Annotated[bool, Label(msg("Natural fighter"), msg("It parries free with no Hand to Hand."))] = (
        False
    )
    spell_strength: Annotated[
        Annotated[int, Field(ge=1, le=100)] | None,
        Label(msg("Spell strength"), msg("What a save against its magic needs.")),
    ] = None
    speed_kmh: Annotated[Speed | None, Label(msg("Speed (km/h)"), msg("In place of Spd, or of its pilot’s."))] = None
    fly_kmh: Annotated[Speed | None, Label(msg("Flying speed (km/h)"))] = None
    hand_to_hand: Annotated[HandToHand | None, Label(words.HAND_TO_HAND)] = None
    proficiencies: Annotated[list[Proficiency], Field(max_length=50), Label(msg("Weapon proficiencies"))] = []
    physical_skills: Annotated[list[PhysicalSkill], Field(max_length=50), Label(msg("Physical skills"))] = []
    skills: Annotated[
        list[Skill],
        Field(max_length=200),
        Label(
            msg("Skills"),
            msg("A blank base or step follows the library. Other is added to the chance."),
        ),
    ] = []
    weapons: Annotated[list[Weapon], Field(max_length=50), Label(msg("Weapons"))] = []
    armour: Annotated[list[Armour], Field(max_length=20), Label(msg("Armour"), msg("Outermost first."))] = []
    powers: Annotated[list[Power], Field(max_length=300), Label(msg("Powers"))] = []
    modifiers: Annotated[list[NamedModifier], Field(max_length=200), Label(msg("Modifiers"))] = []
    other_classes: Annotated[list[OtherClass], Field(max_length=10), Label(msg("Other classes"))] = []
    resistances: Annotated[
        list[Resistance],
        Field(max_length=30),
        Label(msg("Resistances"), msg("The highest factor that matches counts. The kind “other” is for all the rest.")),
    ] = []
    regeneration: Annotated[Regeneration | None, Label(msg("Regeneration"))] = None
    machine_training: Annotated[list[MachineTraining], Field(max_length=20), Label(msg("Machine training"))] = []
    model: Annotated[Name | None, Label(msg("Model"), msg("What elite training knows it by.")), Named()] = None
    seats: Annotated[
        Annotated[int, Field(ge=1, le=200)] | None,
        Label(msg("Seats"), msg("With seats it is a machine. One is the pilot’s.")),
    ] = None
    lends: Annotated[Gains, Label(msg("Lends its pilot"))] = Gains()
    locations: Annotated[
        list[Location], Field(max_length=30), Label(msg("Locations"), msg("Besides the main body."))
    ] = []
    creature: Creature | None = None
    hit_dice: dict[Annotated[str, Field(pattern=r"^[0-9]{1,2}$")], Annotated[int, Field(ge=1, le=6)]] = {}
    """The die of each level gained in play. It is kept if the level is lost, so that it is rolled once, ever."""
    level_gains: dict[Annotated[str, Field(pattern=r"^(ppe|isp|sdc|mdc)_[0-9]{1,2}$")], Points] = {}
    """Likewise what its class added to each pool at each level, such as `ppe_3`."""
    hit_dice_due: Annotated[list[Level], Field(max_length=TOP_LEVEL)] = []
    """The levels gained whose HP wait for a real die."""

    @model_validator(mode="before")
    @classmethod
    def _read_units(cls, data: Any) -> Any:
        return read_units(data, "punch", flag="punch_is_mega")

    def keep_item_ids(self, previous: sheet.Sheet | None) -> None:
        """A physical skill that is listed again likewise keeps the gains that it rolled."""
        super().keep_item_ids(previous)
        self.hit_dice = self.hit_dice | getattr(previous, "hit_dice", {})
        self.level_gains = self.level_gains | getattr(previous, "level_gains", {})
        rolled = {skill.name: skill.gains for skill in getattr(previous, "physical_skills", [])}
        for skill in self.physical_skills:
            if skill.gains is None:
                skill.gains = rolled.get(skill.name)
        self._follow_mounts(getattr(previous, "locations", []))

    def _follow_mounts(self, before: list[Location]) -> None:
        """A weapon stays on a location that is renamed, and on the same one of several."""
        now = {row.id: row.name for row in self.locations}
        renamed = {fold(row.name): now[row.id] for row in before if row.id in now}
        for weapon in self.weapons if renamed else ():
            if (mount := fold(weapon.location or "")) in map(fold, now.values()):
                continue
            row, _space, letter = mount.rpartition(" ")
            if mount in renamed:
                weapon.location = renamed[mount]
            elif row in renamed and len(letter) == 1:
                weapon.location = f"{renamed[row]} {letter.upper()}"

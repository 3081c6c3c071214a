"""Weapons and armour, which have the same shape in the library and on a sheet."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from rules import sheet
from rules.library import Item
from rules.megaverse.models.nature import Kinds
from rules.megaverse.models.units import DAMAGE, read_units
from rules.schema import DiceText, Label, Name, Named, Points, Ref
from rules.text import msg

MOST_ALIKE = 12
Rating = Annotated[int, Field(ge=0, le=100)]
KnocksDown = Annotated[bool, Label(msg("Knocks down"), rare=True)]


class Weapon(sheet.Weapon):
    own_fields = ("id", "location", "price")

    damage: Annotated[DiceText, DAMAGE]
    proficiency: Annotated[Name | None, Label(msg("W.P.")), Ref("proficiencies", free=True)] = None
    mega: Annotated[bool, Label(msg("M.D."))] = False
    blunt: Annotated[bool, Label(msg("Blunt"))] = False
    blast: Annotated[bool, Label(msg("Blast"), rare=True)] = False
    missile: Annotated[bool, Label(msg("Missile"), rare=True)] = False
    burst: Annotated[Annotated[int, Field(ge=2, le=1000)] | None, Label(msg("Shots a burst"), rare=True)] = None
    burst_damage: Annotated[DiceText | None, Label(msg("Burst damage"), rare=True)] = None
    location: Annotated[Name | None, Label(msg("Mounted on"), msg("A location of a machine."), rare=True), Named()] = (
        None
    )
    kinds: Kinds = []
    knocks_down: KnocksDown = False
    reload_with: Annotated[
        Name | None, Label(msg("Reloads with"), msg("A piece of gear. Each reload uses one up."), rare=True), Named()
    ] = None

    @model_validator(mode="before")
    @classmethod
    def _read_units(cls, data: Any) -> Any:
        return read_units(data, "damage", "burst_damage", flag="mega")


class Armour(Item):
    own_fields = ("id", "price")
    later_fields = ("price",)

    points: Annotated[Points, Label(msg("Points"))]
    rating: Annotated[Rating | None, Label(msg("A.R."))] = None
    mega: Annotated[bool, Label(msg("M.D.C."))] = False
    recharge: Annotated[Points | None, Label(msg("Recharges"), msg("Points a round, for a force field."))] = None
    partial: Annotated[
        bool, Label(msg("Partial"), msg("M.D.C. that a strike above its A.R. passes by."), rare=True)
    ] = False
    price: sheet.Price = None


class Location(Item):
    """A part of a machine or a creature, with points of the same kind as its main body."""

    points: Annotated[Points, Label(msg("Points"))]
    count: Annotated[
        Annotated[int, Field(ge=1, le=MOST_ALIKE)],
        Label(msg("How many"), msg("Each has these points, and is hit by itself.")),
    ] = 1

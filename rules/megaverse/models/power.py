"""A spell or a psychic power, which has the same shape in the library and on a sheet."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.dice import D20, Formula, parse
from rules.library import Item
from rules.megaverse import words
from rules.megaverse.models.units import DAMAGE, read_units
from rules.schema import DiceText, Label, Modifier, Name, Named, Options, Points, Prose, Ref
from rules.text import Message, msg, named, plural, signed


class Power(Item):
    pool: Annotated[Literal["ppe", "isp"], Label(msg("Paid with")), Options(words.POOLS)] = "ppe"
    cost: Annotated[Points, Label(msg("Cost"))] = 0
    actions: Annotated[Annotated[int, Field(ge=1, le=100)], Label(msg("Actions to cast"))] = 1
    damage: Annotated[DiceText | None, DAMAGE] = None
    mega: Annotated[bool, Label(msg("M.D."))] = False
    healing: Annotated[DiceText | None, Label(msg("Healing dice"))] = None
    save: Annotated[Name | None, Label(msg("Resisted by")), Ref("saves", by_id=True)] = None
    save_target: Annotated[Annotated[int, Field(ge=1, le=100)] | None, Label(msg("Save target"))] = None
    save_halves: Annotated[bool, Label(msg("A save only halves the damage"))] = False
    condition: Annotated[Name | None, Label(msg("Condition")), Named()] = None
    rounds: Annotated[Annotated[int, Field(ge=1, le=10_000)] | None, Label(msg("Rounds"))] = None
    modifier: Annotated[Modifier, Label(msg("Modifier"))] = 0
    extra_actions: Annotated[Annotated[int, Field(ge=-20, le=20)], Label(msg("Extra actions"))] = 0
    bleed: Annotated[Points, Label(msg("Damage each round"))] = 0
    stuns: Annotated[bool, Label(msg("Stuns"))] = False
    armour: Annotated[Points, Label(msg("Armour points"))] = 0
    armour_is_mega: Annotated[bool, Label(msg("The armour is M.D.C."))] = False
    description: Annotated[Annotated[Prose, Field(max_length=5000)], Label(msg("Description"))] = ""

    @model_validator(mode="before")
    @classmethod
    def _read_units(cls, data: Any) -> Any:
        return read_units(data, "damage", flag="mega")

    @property
    def condition_name(self) -> str | None:
        """A lasting effect with no name of its own takes the power's."""
        lasts = self.rounds or self.modifier or self.extra_actions or self.bleed or self.stuns or self.armour
        return self.condition or (self.name if lasts else None)

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.bleed or self.stuns or min(self.modifier, self.extra_actions) < 0)

    @property
    def effects(self) -> list[Message]:
        """What it does, in a few words for each thing."""
        damage = (
            msg("{dice} M.D.", dice=self.damage or "") if self.mega else msg("{dice} damage", dice=self.damage or "")
        )
        armour = (
            msg("armour of {n} M.D.C.", n=self.armour) if self.armour_is_mega else msg("armour of {n}", n=self.armour)
        )
        phrases = [
            (self.damage, damage),
            (self.healing, msg("heals {dice}", dice=self.healing or "")),
            (self.armour, armour),
            (self.condition, named(self.condition or "")),
            (self.modifier, msg("{modifier} to rolls", modifier=signed(self.modifier))),
            (self.extra_actions, msg("{change} to actions", change=signed(self.extra_actions))),
            (self.bleed, msg("{points} damage each round", points=self.bleed)),
            (self.stuns, msg("stuns")),
            (self.rounds, plural("lasts {n} round", "lasts {n} rounds", self.rounds or 0)),
            (self.save, msg("a save halves the damage") if self.save_halves else msg("a save resists it")),
            (self.actions > 1, plural("{n} action to cast", "{n} actions to cast", self.actions)),
        ]
        return [phrase for applies, phrase in phrases if applies]

    @property
    def dice(self) -> dict[str, Formula]:
        rolled = {"damage": self.damage, "healing": self.healing}
        return ({"save": D20} if self.save else {}) | {use: parse(text) for use, text in rolled.items() if text}

"""A fighter: a character's part in one fight. Its sheet and wounds stay with the character."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules import clips
from rules.dice import Term
from rules.fight.states import Stateful
from rules.loot import Lot
from rules.orders import Orders
from rules.profile import Arm, Profile
from rules.tally import Tally
from rules.text import Message, Param, Secret, fold


def split_number(name: str) -> tuple[str, int]:
    """A copy's name as its stem and its number, which is 0 where there is none."""
    match = re.fullmatch(r"(.+) (\d+)", name)
    return (match[1], int(match[2])) if match else (name, 0)


@dataclass(slots=True)
class Character:
    id: str
    name: str
    profile: Profile
    tally: Tally
    orders: Orders
    is_shared: bool = False
    driver: str = ""
    """Of an object, the character who usually works it."""


@dataclass
class Condition(Stateful):
    """It holds to the end of round `until`, or until it is lifted."""

    name: str
    until: int | None = None
    modifier: int = 0
    damage: int = 0
    skips: bool = False
    part: str | None = None
    actions: int = 0


@dataclass(slots=True)
class Score:
    blows: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0


class Embodied:
    """What is never stored. The table gives the `character`, and a mechanic may set the rest as it settles."""

    character: Character
    own_character: Character | None = None
    """The true one, while `character` is a stand-in with borrowed figures."""
    shelter: "Fighter | None" = None
    """What takes its damage, for as long as that stands."""
    lender: "Fighter | None" = None
    """Whose weapons it uses."""


@dataclass(eq=False)
class Fighter(Embodied, Stateful):
    id: str
    side: str
    joined: int
    group: str = ""
    hidden: bool = False
    alias: str = ""
    out: Literal["", "fled", "surrendered"] = ""
    initiative: int | None = None
    next_face: int | None = None
    """The real die that it has declared for its next initiative."""
    went: bool = False
    """Its turn in this pass is over."""
    spent: int = 0
    borrowed: int = 0
    """Actions of the next round that it has already used."""
    skips: int = 0
    """Turns that it is to sit out."""
    defences: int = 0
    """Defences made this round."""
    last_weapon: str = ""
    last_targets: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    score: Score = field(default_factory=Score)
    looted: list[tuple[int, Lot]] = field(default_factory=list)
    """What has been taken from it, each with the place that it had on its shelf."""
    might: float = 0
    """What it counts for in an award, if that was noted before it was looted."""
    known_as: dict[str, str] = field(default_factory=dict)
    """For each numbered `label` under which the players have met it, what they call it."""

    @property
    def label(self) -> str:
        return self.alias or self.character.name

    @property
    def public_name(self) -> str:
        return self.known_as.get(self.label, self.label)

    @property
    def name(self) -> Param:
        true, public = self.character.name, self.public_name
        return true if public == true else Secret(true, public)

    @property
    def group_name(self) -> Secret[str]:
        """The name without a copy's number."""
        return Secret(split_number(self.character.name)[0], split_number(self.label)[0])

    @property
    def is_pc(self) -> bool:
        return self.character.profile.kind == "pc"

    @property
    def is_object(self) -> bool:
        return self.character.profile.kind == "object"

    @property
    def status(self) -> str:
        profile, tally = self.character.profile, self.character.tally
        if tally.verdict[0] is not profile:
            tally.verdict = profile, profile.status(tally)
        return tally.verdict[1]

    @property
    def limbs(self) -> dict[str, Message]:
        return self.character.profile.limbs(self.character.tally)

    @property
    def stands(self) -> bool:
        profile, status = self.character.tally.verdict
        return not self.out and (status if profile is self.character.profile else self.status) == "ok"

    @property
    def can_act(self) -> bool:
        """Whether it may be asked anything at all."""
        if self.conditions and any(condition.skips for condition in self.conditions):
            return False
        return self.stands and self.character.profile.kind != "object"

    @property
    def can_be_attacked(self) -> bool:
        return self.out != "fled" and self.status not in ("dead", "destroyed")

    @property
    def actions(self) -> int:
        own = self.character.profile.actions
        return max(1, own + sum(c.actions for c in self.conditions)) if own and self.conditions else own

    @property
    def actions_left(self) -> int:
        return max(0, self.actions - self.spent)

    @property
    def shield(self) -> "Fighter":
        """Whoever takes the damage of a blow that is aimed at it."""
        return self.shelter if self.shelter and self.shelter.stands else self

    @property
    def magazine(self) -> Tally:
        """The tally that counts the shots of its weapons."""
        return (self.lender or self).character.tally

    @property
    def arms(self) -> Sequence[Arm]:
        return self.character.profile.arms

    def arm(self, weapon: str) -> Arm | None:
        return self.character.profile.arm_by_id.get(weapon)

    def clip_for(self, arm: Arm) -> tuple[Tally, str] | None:
        """The tally and the count that reloading it would add to. The lender's gear goes first."""
        for holder in filter(None, (self.lender, self)) if arm.reload_with else ():
            sheet, tally = holder.character.profile.sheet, holder.character.tally
            if gear := clips.stack(sheet, tally, arm.reload_with or ""):
                return tally, clips.used_key(gear.id)
        return None

    def has_reload(self, arm: Arm) -> bool:
        return not arm.reload_with or self.clip_for(arm) is not None

    def bear(self, condition: Condition) -> None:
        """It takes the place of any condition of the same name."""
        self.conditions = [*(other for other in self.conditions if fold(other.name) != fold(condition.name)), condition]

    @property
    def hindrances(self) -> list[Term]:
        """What its conditions add to a strike, a defence or a roll with impact."""
        return [Term(c.name, c.modifier) for c in self.conditions if c.modifier]

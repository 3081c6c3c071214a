"""All that a fight stores: who is in it, whose turn it is, and which blows and questions are open.

Sheets and wounds are not here. They stay with the characters, which a table joins to the fighters.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from rules.dice import Term
from rules.loot import Lot
from rules.orders import Orders
from rules.profile import FIST, Arm, Profile
from rules.schema import new_id
from rules.tally import Tally
from rules.text import Message, Param, Secret, fold

Status = Literal["draft", "running", "ended"]
Pace = Literal["full", "quick"]
Opening = Literal["surprise", "ranged"]
Question = Literal["round", "act", "defend", "impact"]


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


@dataclass(slots=True)
class Condition:
    """It holds to the end of round `until`, or until it is lifted."""

    name: str
    until: int | None = None
    modifier: int = 0
    damage: int = 0
    skips: bool = False
    part: str | None = None
    actions: int = 0
    armour: int = 0
    """The points left of an outermost layer, which may be `mega`."""
    full_armour: int = 0
    mega: bool = False


@dataclass(slots=True)
class Casting:
    """A power on its way, with the actions `done` so far, faces typed ahead, and the caster's last known vigour."""

    power: str
    targets: list[str]
    done: int = 0
    dice: dict[str, list[int]] = field(default_factory=dict)
    vigour: float = 0


@dataclass(slots=True)
class Hold:
    """A weapon that another fighter has caught, with the total that it takes to wrench it free."""

    by: str
    weapon: str
    total: int


@dataclass(slots=True)
class Ready:
    """What a fighter has declared for the next round."""

    initiative: int | None = None
    opening: Opening | None = None
    save: int | None = None
    """The face of a save that the round will ask for, such as one against horror."""


@dataclass(slots=True)
class Score:
    blows: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0


class Embodied:
    character: Character
    vehicle: "Fighter | None" = None
    """Both are set by the table, and never stored."""


@dataclass(eq=False)
class Fighter(Embodied):
    id: str
    side: str
    joined: int
    group: str = ""
    hidden: bool = False
    alias: str = ""
    out: Literal["", "fled", "surrendered"] = ""
    initiative: int | None = None
    opening: Opening | None = None
    ready: Ready = field(default_factory=Ready)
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
    aboard: str = ""
    pilots: bool = False
    casting: Casting | None = None
    held: Hold | None = None
    dropped: list[str] = field(default_factory=list)
    """Its weapons that lie on the ground."""
    faced: list[str] = field(default_factory=list)
    """The fearsome fighters against which it has made its save."""
    cowed_by: list[str] = field(default_factory=list)
    """Those against whose next attack it cannot defend."""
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
        return self.character.profile.status(self.character.tally)

    @property
    def limbs(self) -> dict[str, Message]:
        return self.character.profile.limbs(self.character.tally)

    @property
    def stands(self) -> bool:
        character = self.character
        return not self.out and character.profile.status(character.tally) == "ok"

    @property
    def can_act(self) -> bool:
        """Whether it may be asked anything at all."""
        return self.stands and not self.is_object and not (self.conditions and any(c.skips for c in self.conditions))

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
    def machine(self) -> "Fighter | None":
        """What it is aboard, for as long as that has a main body to shield it."""
        return self.vehicle if self.vehicle and self.vehicle.stands else None

    @property
    def magazine(self) -> Tally:
        """The tally that counts the shots of its weapons, which for a pilot are the machine's."""
        return (self.vehicle if self.vehicle and self.pilots else self).character.tally

    @property
    def arms(self) -> Sequence[Arm]:
        return self.character.profile.arms

    def arm(self, weapon: str) -> Arm | None:
        return self.character.profile.arm_by_id.get(weapon)

    @property
    def weapon_in_hand(self) -> Arm | None:
        """The last one used, or else the first on the sheet. A fist is no weapon."""
        weapons = [arm for arm in self.arms if arm.id != FIST and arm.id not in self.dropped]
        return max(weapons, key=lambda arm: arm.id == self.last_weapon, default=None)

    def bear(self, condition: Condition) -> None:
        """It takes the place of any condition of the same name."""
        self.conditions = [*(other for other in self.conditions if fold(other.name) != fold(condition.name)), condition]

    @property
    def hindrances(self) -> list[Term]:
        """What its conditions add to a strike, a defence or a roll with impact."""
        return [Term(c.name, c.modifier) for c in self.conditions if c.modifier]


@dataclass(slots=True, eq=False)
class Blow:
    """One strike at one target, on its way through defence, impact and damage. `dice` holds faces typed ahead."""

    attacker: str
    target: str
    weapon: str
    id: str = field(default_factory=new_id)
    stage: Literal["defend", "impact", "damage"] = "defend"
    move: str = ""
    shots: int = 1
    part: str = ""
    modifier: int = 0
    dice: dict[str, list[int]] = field(default_factory=dict)
    face: int = 0
    total: int = 0
    surprise: bool = False
    is_unopposed: bool = False
    """The target cannot defend against it, but may still roll with it."""
    secret: bool = False
    halved: bool = False


@dataclass(slots=True)
class Prompt:
    """An open question. An undo that reopens it gives it a new `id`, and `origin` stays."""

    kind: Question
    fighter: str | None
    blow: str
    id: str
    origin: str


@dataclass(slots=True)
class Flow:
    status: Status = "running"
    pace: Pace = "full"
    round: int = 0
    lap: int = 0
    """The pass within the round, or 0 between rounds."""
    turn: str | None = None
    fighters: list[Fighter] = field(default_factory=list)
    """In the order of play."""
    blows: list[Blow] = field(default_factory=list)
    prompts: list[Prompt] = field(default_factory=list)
    removed: list[Fighter] = field(default_factory=list)
    """Those cleared off the table once they were out of the fight. They are back among the `fighters` at its end."""
    worth: int | None = None
    """The XP that it seemed worth when it ended."""

    @staticmethod
    def load(stored: Any) -> "Flow":
        return _STORED.validate_python(stored)

    def dump(self) -> dict[str, Any]:
        stored: dict[str, Any] = _STORED.dump_python(self, mode="json", exclude_defaults=True)
        return stored


_STORED = TypeAdapter(Flow)

"""The few shapes through which a game shows itself to the pages and the API."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice import NOTHING, Sum
from rules.text import Message


@dataclass(slots=True)
class Gauge:
    """Points that run down. `kind` is `life`, `body`, `armour`, `pool`, `ammo` or `gear`."""

    key: str
    label: Message
    left: int
    full: int
    kind: str
    is_a_part: bool = False

    @property
    def wear(self) -> str:
        """Of a body's location: `unhit`, which a crowded list leaves out, or `wrecked`."""
        if not self.is_a_part:
            return ""
        return "unhit" if self.left == self.full else "" if self.left else "wrecked"


@dataclass(slots=True)
class Stat:
    """A figure as it is written ("+3", "45%"), with the sum behind it."""

    key: str
    label: Message
    text: Message | str
    sum: Sum = NOTHING


@dataclass(slots=True)
class Choice:
    """One answer to a question, with its cost in actions and its chance of working, from 0 to 1."""

    key: str
    label: Message
    figure: str = ""
    cost: int = 0
    odds: float | None = None
    die: int = 0
    is_rare: bool = False
    """It sits behind "More", and standing orders never pick it."""
    aims: str = ""
    """Whom it takes from the card's list of targets, in a word that the card's script knows."""


class Area(NamedTuple):
    """It catches whoever is within its `radius` of a spot. Past `near` that is a long shot, and past `far` too far."""

    radius: float
    near: float | None
    far: float | None


HARDER = {"long": (True, False), "covered": (False, True), "long covered": (True, True)}


@dataclass(slots=True)
class Chance:
    """A roll that succeeds on so many `faces` of its `sides`. A modifier adds faces, from `least` to `most`."""

    faces: int
    sides: int
    least: int
    most: int
    bonus: int | None = None
    """What is added to the die, in a game that adds."""
    harder: dict[str, tuple[int, int | None]] = field(default_factory=dict)
    """Of a shot, the `faces` and `bonus` when it is `long`, `covered`, or `long covered`."""

    @property
    def odds(self) -> float:
        return min(self.most, max(self.least, self.faces)) / self.sides


@dataclass(slots=True, kw_only=True)
class MoveChoice(Choice):
    """A move, with the weapons that it can go with, the field of an attack that it `asks` for, and its own dice."""

    help: Message
    weapons: list[str]
    asks: str = ""
    is_unarmed: bool = False
    dice: dict[str, Message] = field(default_factory=dict)

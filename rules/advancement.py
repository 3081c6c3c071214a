"""The shapes through which a game with levels tells of them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.dice import Roll
from rules.text import Message


@dataclass(slots=True)
class Advance:
    """A stored sheet after a change of level or XP, with the hit die of each level gained, and the XP that it added."""

    sheet: dict[str, Any]
    level_before: int
    level: int
    rolls: dict[int, Roll]
    xp: int


class UsualAward(NamedTuple):
    reason: Message
    least: int
    most: int


class Change(NamedTuple):
    """A figure as it was written before and after. What is new has no `before`."""

    label: Message
    before: Message | str
    after: Message | str


class Pick(NamedTuple):
    kind: str
    label: Message
    left: int


class Offer(NamedTuple):
    """Something that a pick can buy: its `name` for `learn`, and the `entry` of a `table` of the library that it is."""

    name: str
    label: Message
    heading: Message
    table: str
    entry: str


@dataclass(slots=True)
class Growth:
    """What the levels since `level_before` have brought, and what they leave to do."""

    level_before: int
    level: int
    hit_dice: dict[int, int]
    changes: list[Change]
    dice_due: list[int]
    """The levels that wait for a real die."""
    next_die: int | None
    """The next level whose die can be given ahead of time."""
    picks: list[Pick]
    skills_on_offer: list[str]
    offers: list[Offer] = field(default_factory=list)
    """Those skills, and whatever else the picks that are left can buy."""

"""The shapes of `rules.fight.view` as they were, and the same fields on those of today."""

from dataclasses import dataclass, field
from typing import Any

from former.flow import Ready
from rules.fight import seeing, seen
from rules.fight.fighter import Score
from rules.fight.seen import SeenArm
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.casting.mechanic import SeenPowers
from rules.megaverse.mechanics.horror.mechanic import SeenFear
from rules.megaverse.mechanics.machines.mechanic import SeenBerths, SeenSeat
from rules.megaverse.mechanics.machines.seats import Berth
from rules.megaverse.mechanics.moves.ways import Repertoire
from rules.megaverse.mechanics.openings.mechanic import SeenOpening
from rules.profile import Power
from rules.text import Message, Param
from rules.views import Choice, Gauge, Stat


@dataclass(slots=True)
class SeenCondition:
    name: str
    until: int | None
    text: Param
    is_berth: bool = False


@dataclass(slots=True)
class SeenFighter:
    id: str
    name: str
    kind: str
    side: str
    colour: int
    group: str
    group_name: str
    initiative: int | None
    opening: str | None
    actions: int
    actions_left: int
    status: str
    out: str
    stands: bool
    can_be_attacked: bool
    word: Message
    hurt: int
    is_held: bool
    conditions: list[SeenCondition]
    score: Score
    is_mine: bool
    hidden: bool = False
    alias: str = ""
    tie: Param = ""
    aboard: str = ""
    pilots: bool = False
    seats: int = 0
    locations: dict[str, Message] = field(default_factory=dict)
    health: dict[str, Any] = field(default_factory=dict)
    gauges: list[Gauge] = field(default_factory=list)
    hull: Gauge | None = None
    ready: Ready | None = None
    shoots: bool = False
    has_ranged: bool = False
    real_dice: bool = False
    must_save: bool = False

    @property
    def number(self) -> str:
        """What tells it from the rest of its group."""
        return self.name.rpartition(" ")[2][:3]


@dataclass(slots=True)
class SeenPrompt:
    id: str
    kind: str
    fighter: SeenFighter | None
    choices: list[Choice] = field(default_factory=list)
    text: Param = ""
    proposal: dict[str, Any] | None = None
    actors: int = 1
    arms: list[SeenArm] = field(default_factory=list)
    machines: list[Berth] = field(default_factory=list)
    moves: list[Choice] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    glance: list[Stat] = field(default_factory=list)


def see(table: Table, viewer: Viewer) -> seen.SeenTable:
    shown = seeing.see(table, viewer)
    for fighter in shown.fighters:
        if fighter.id in viewer.owns:
            fighter.parts["is_mine"] = True
    return shown


def _part(key: str, blank: type, name: str) -> property:
    return property(lambda self: getattr(self.parts.get(key) or blank(), name))


class ConditionMembers:
    is_berth = property(lambda self: self.is_harmless)


class FighterMembers:
    aboard, pilots, seats, locations, hull = (
        _part("machines", SeenSeat, name) for name in ("aboard", "pilots", "seats", "locations", "hull")
    )
    opening, shoots, has_ranged = (
        _part("openings", SeenOpening, name) for name in ("kind", "is_ready_to_shoot", "has_ranged")
    )
    must_save = _part("horror", SeenFear, "must_save")
    is_held = property(lambda self: "holds" in self.parts)
    is_mine = property(lambda self: "is_mine" in self.parts)

    @property
    def ready(self: Any) -> Ready | None:
        opening, fear = self.parts.get("openings", SeenOpening()), self.parts.get("horror", SeenFear())
        return Ready(self.next_face, opening.declared, fear.next_face) if self.is_open else None


class PromptMembers:
    machines = _part("machines", SeenBerths, "berths")
    moves, powers = _part("moves", Repertoire, "possible"), _part("casting", SeenPowers, "known")
    glance = property(lambda self: self.glances[0][1] if self.glances else [])

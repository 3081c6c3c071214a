"""The shapes of what a viewer sees. The pages read them, and what is marked `Api` makes the JSON and its schema."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Annotated, Any, Literal

from rules.fight.fighter import Score
from rules.fight.flow import Pace, Question, Status
from rules.orders import Orders
from rules.profile import Arm
from rules.text import Message, Param, sort_key
from rules.views import Area, Chance, Choice, Gauge, Stat


@dataclass(frozen=True)
class Api:
    """Marks a field, or what a property returns, as part of the API, under its own name or under `name`."""

    help: str = ""
    name: str = ""
    or_null: bool = False
    """Empty text is sent as null."""
    within: str = ""
    """A mechanic's part puts it inside this map of its holder's, if that is not null."""


@dataclass(slots=True)
class SeenCondition:
    """With no `name`, it is a mechanic's, and the GM cannot lift it."""

    name: Annotated[str, Api()]
    until: Annotated[int | None, Api()]
    text: Annotated[Param, Api()]
    is_harmless: bool = False


@dataclass(slots=True, kw_only=True)
class SeenFighter:
    id: Annotated[str, Api()]
    name: Annotated[str, Api()]
    kind: Annotated[str, Api()]
    side: Annotated[str, Api()]
    colour: int
    group: Annotated[str, Api(or_null=True)]
    group_name: str
    initiative: Annotated[int | None, Api()]
    actions: Annotated[int, Api()]
    actions_left: Annotated[int, Api()]
    status: str
    out: Annotated[Literal["", "fled", "surrendered"], Api(or_null=True)]
    stands: bool
    can_be_attacked: bool
    word: Message
    hurt: int
    """From 0, unhurt, to 4, down."""
    conditions: Annotated[list[SeenCondition], Api()]
    score: Annotated[Score | None, Api("Blows, hits, and damage dealt and taken, once it has ended.")]
    hidden: Annotated[bool, Api()] = False
    alias: Annotated[str, Api(or_null=True)] = ""
    known_as: Annotated[str, Api("For a GM: what players call it, if not its name.", or_null=True)] = ""
    tie: Annotated[Param, Api("Why the fighter before it goes first.", or_null=True)] = ""
    shelter: str = ""
    tags: list[Param] = field(default_factory=list)
    """A word or two each, beside its name."""
    parts: dict[str, Any] = field(default_factory=dict)
    """What each mechanic adds, by its key."""
    is_open: bool = False
    """It is a player character, or the viewer is a GM. Only then is the rest known."""
    health: dict[str, Any] = field(default_factory=dict)
    gauges: list[Gauge] = field(default_factory=list)
    next_face: int | None = None
    has_declared: bool = False
    orders: Annotated[Orders | None, Api("Of an NPC, only a GM gets the standing orders.")] = None

    @property
    def number(self) -> str:
        """What tells it from the rest of its group."""
        return self.name.rpartition(" ")[2][:3]

    @property
    def real_dice(self) -> bool:
        return bool(self.orders and self.orders.real_dice)

    @property
    def declared(self) -> Annotated[dict[str, Any] | None, Api("What it has declared for the next round.", "ready")]:
        return {"initiative": self.next_face} if self.is_open else None

    @property
    def whole_health(
        self,
    ) -> Annotated[dict[str, Any], Api("Of an NPC, players get only `status` and `word`.", "health")]:
        return self.health | {"status": self.status, "word": self.word}

    def mark(self, text: Param, *, is_harmless: bool = False) -> None:
        """Add a line to its conditions."""
        self.conditions.append(SeenCondition("", None, text, is_harmless))


@dataclass(slots=True)
class SeenMode:
    """A move that is so usual with a weapon that the card offers it beside that weapon."""

    move: str
    label: Message
    damage: Message
    shots: int
    hindrance: Param
    chance: Chance
    was_last_used: bool


@dataclass(slots=True)
class SeenArm:
    arm: Arm
    shots_left: Annotated[int | None, Api()]
    hindrance: Annotated[Param, Api(or_null=True)]
    can_reload: bool = False
    was_last_used: bool = False
    chance: Chance | None = None
    area: Area | None = None
    modes: list[SeenMode] = field(default_factory=list)

    @property
    def id(self) -> Annotated[str, Api()]:
        return self.arm.id

    @property
    def name(self) -> Annotated[str, Api()]:
        return self.arm.name

    @property
    def damage(self) -> Annotated[Message, Api()]:
        return self.arm.damage

    @property
    def odds(self) -> Annotated[float | None, Api("That a plain strike is good, before any defence, from 0 to 1.")]:
        return self.chance.odds if self.chance else None


@dataclass
class SeenPrompt:
    id: Annotated[str, Api()]
    kind: Annotated[Question, Api()]
    fighter: SeenFighter | None
    company: list[SeenFighter] = field(default_factory=list, repr=False, compare=False)
    """Everybody in sight."""
    choices: list[Choice] = field(default_factory=list)
    text: Annotated[Param, Api()] = ""
    proposal: Annotated[dict[str, Any] | None, Api("A legal command that lacks only its `key`.")] = None
    """None for a viewer who may not answer."""
    actors: int = 1
    arms: Annotated[list[SeenArm], Api(name="weapons")] = field(default_factory=list)
    glance_at: Callable[[], list[tuple[list[Param], list[Stat]]]] = field(default=list, repr=False, compare=False)
    hints: list[Param] = field(default_factory=list)
    needs_target: bool = False
    """Something other than an attack reads the card's targets, and may be aimed at the fighter itself."""
    distances: Annotated[dict[str, float], Api("In metres, to each fighter in sight on the map.")] = field(
        default_factory=dict
    )
    prospects: dict[str, dict[str, str]] = field(default_factory=dict)
    """By target, and then by choice: a word for whatever stands in its way, which the card's script knows."""
    parts: dict[str, Any] = field(default_factory=dict)
    """What each mechanic adds, by its key."""

    @property
    def fighter_id(self) -> Annotated[str | None, Api(name="fighter")]:
        return self.fighter.id if self.fighter else None

    @property
    def options(self) -> Annotated[list[str], Api()]:
        return [choice.key for choice in self.choices]

    @property
    def priced_options(self) -> Annotated[list[dict[str, Any]], Api("Each option with its cost and odds.", "choices")]:
        return [{name: getattr(c, name) for name in ("key", "label", "figure", "cost", "odds")} for c in self.choices]

    @cached_property
    def glances(self) -> list[tuple[list[Param], list[Stat]]]:
        """The names of those who act, gathered by the figures that they share. Only More asks."""
        return self.glance_at()

    @cached_property
    def targets(self) -> "Targets":
        """Of a fighter who is to act, for a viewer who may answer."""
        assert self.fighter
        assert self.proposal
        return Targets(self.fighter, self.company, self.proposal, self.distances)


class Targets:
    """Whom a fighter could attack. They go by name, so that each keeps its digit from round to round."""

    def __init__(
        self, me: SeenFighter, company: list[SeenFighter], proposal: dict[str, Any], distances: dict[str, float]
    ) -> None:
        others = [f for f in company if f.can_be_attacked and f is not me and f.group != (me.group or None)]
        others = [f for f in others if not (me.shelter and me.shelter in (f.id, f.shelter))]
        others.sort(key=lambda fighter: sort_key(fighter.name))
        opposed = {f.id for f in others if f.side != me.side and f.stands}
        likeliest = sorted((f for f in others if f.id in opposed), key=lambda f: (f.hidden, distances.get(f.id, inf)))[
            :1
        ]
        attacks = proposal["type"] == "attack"
        self.aims = proposal.get("targets", [proposal.get("target")]) if attacks else [f.id for f in likeliest]
        self.aims = [proposal["toward"]] if "toward" in proposal else self.aims
        """Those proposed, or else the likeliest foe."""
        self.has_foe = attacks or bool(opposed)
        """Without one, an attack would fall on a friend."""
        self.foes = [f for f in others if f.id in opposed or f.id in self.aims]
        self.bystanders = [f for f in others if f.id not in opposed and f.id not in self.aims]
        within_reach = {f.id for f in others}
        self.kin = [f for f in company if f.can_be_attacked and f.id not in within_reach]
        """Itself, its group and whoever shares its shelter, none of whom it can attack."""


@dataclass(slots=True)
class SeenTable:
    status: Annotated[Status, Api()]
    pace: Annotated[Pace, Api()]
    round: Annotated[int, Api()]
    round_name: Message
    lap: Annotated[int, Api("The pass within the round, or 0 between rounds.")]
    turn: SeenFighter | None
    queue: Annotated[list[str], Api("The turns left in this round, a group counted once.")]
    fighters: Annotated[list[SeenFighter], Api()]
    prompts: Annotated[list[SeenPrompt], Api()]
    is_decided: Annotated[bool, Api("One side alone is left. Only a GM is told.", "decided")]
    """A hidden foe would show in it."""
    parts: dict[str, Any] = field(default_factory=dict)
    """What each mechanic adds, by its key."""

    @property
    def turn_id(self) -> Annotated[str | None, Api(name="turn")]:
        return self.turn.id if self.turn else None

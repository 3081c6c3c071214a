"""Everything that can be said to a fight. An `Answer` closes a prompt; the others need none."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from rules.errors import Refusal
from rules.fight.flow import Opening, Pace
from rules.schema import Faces, Id, Model, Modifier, Name, Points, Prose, Words
from rules.text import msg

MOST_FIGHTERS = 200
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_FIGHTERS)]


class Command(Model):
    type: str


class Answer(Command):
    prompt: Id


class BeginRound(Answer):
    type: Literal["begin_round"]
    initiative: dict[Id, int] = Field(default_factory=dict)
    saves: dict[Id, int] = Field(default_factory=dict)
    openings: dict[Id, Opening | None] = Field(default_factory=dict)


class Attack(Answer):
    """A group deals its blows in turn to `targets`. A blast reaches all of them. Only the GM rolls in `secret`.

    `move` is one of the prompt's `moves`. Paired weapons take a `second`, a volley `shots`, and a called shot a `part`.

    `dice` count for every blow. In their place, `blows` has the faces of each blow in order, and the rest are rolled.
    """

    type: Literal["attack"]
    target: Id | None = None
    targets: Ids | None = None
    weapon: Name | None = None
    modifier: Modifier = 0
    secret: bool = False
    move: Id | None = None
    second: Name | None = None
    shots: Annotated[int, Field(ge=1, le=100)] = 1
    part: Name | None = None
    dice: dict[Literal["strike", "damage", "location", "pull", "stun", "second_strike", "second_damage"], Faces] = (
        Field(default_factory=dict)
    )
    blows: Annotated[
        list[dict[Literal["strike", "damage", "location", "pull", "stun"], Faces]], Field(max_length=2 * MOST_FIGHTERS)
    ] = Field(default_factory=list)


class Cast(Answer):
    """One action of casting. A harmless power with no `targets` is for the caster. `save` has a face a target."""

    type: Literal["cast"]
    power: Name
    targets: Ids | None = None
    dice: dict[Literal["save", "damage", "healing"], Faces] = Field(default_factory=dict)


class Pass(Answer):
    type: Literal["pass"]
    note: Words = ""


class Reload(Answer):
    type: Literal["reload"]
    weapon: Name | None = None


class Decline(Answer):
    """Gives up a ranged opening, to act in the usual place."""

    type: Literal["decline"]


class Deed(Answer):
    """One of the other `options` of an `act` prompt."""

    type: Literal["break_free", "let_go", "pick_up"]
    dice: dict[Literal["defence"], Faces] = Field(default_factory=dict)


class Board(Answer):
    """With no `machine`, the fighter leaves the one that it is aboard."""

    type: Literal["board"]
    machine: Id | None = None
    pilot: bool = False


class Defend(Answer):
    type: Literal["defend"]
    how: Name = Field(alias="with")
    dice: dict[Literal["defence"], Faces] = Field(default_factory=dict)


class Impact(Answer):
    type: Literal["impact"]
    how: Name = Field(alias="with")
    dice: dict[Literal["impact"], Faces] = Field(default_factory=dict)


class Ready(Command):
    type: Literal["ready"]
    fighter: Id
    initiative: int | None = None
    save: int | None = None
    opening: Literal["ranged"] | None = None


class Switch(Command):
    type: Literal["start", "end"]


class Entrant(Model):
    """With `count`, numbered copies fight in the character's place. Players know it by its `alias` until a reveal.

    In place of a `character`, a `thug` is made up on the spot: its name, a colon, then its gear and figures.
    A `foe` is the name or id of one in the library, and a `text` is a pasted stat block.
    """

    character: Id | None = None
    thug: Words | None = None
    foe: Name | None = None
    text: Prose | None = None
    side: Name
    count: Annotated[int, Field(ge=1)] | None = None
    group: bool = False
    hidden: bool = False
    alias: Name | None = None


class Add(Entrant, Command):
    type: Literal["add"]


class Single(Command):
    type: Literal["remove", "reveal", "hide", "ungroup", "flee", "surrender", "rejoin"]
    fighter: Id


class Adjust(Command):
    """An empty `alias` ends a false name."""

    type: Literal["adjust"]
    fighter: Id
    actions_left: Annotated[int, Field(ge=0, le=50)] | None = None
    side: Name | None = None
    alias: Annotated[Words, Field(max_length=80)] | None = None


class Place(Command):
    """The GM puts a fighter aboard a machine, or with no `machine` on foot, at no cost."""

    type: Literal["place"]
    fighter: Id
    machine: Id | None = None
    pilot: bool = False


class Damage(Command):
    type: Literal["damage"]
    fighter: Id
    amount: Points
    mega: bool = False
    part: Id | None = None


class Heal(Command):
    type: Literal["heal"]
    fighter: Id
    amount: Points
    part: Id | None = None


class SetCondition(Command):
    type: Literal["condition"]
    fighter: Id
    name: Name
    rounds: Annotated[int, Field(ge=0, le=10_000)] | None = None
    modifier: Modifier = 0
    damage: Points = 0
    skips: bool = False
    part: Id | None = None


class Reorder(Command):
    type: Literal["reorder"]
    fighters: Ids


class SetPace(Command):
    type: Literal["pace"]
    pace: Pace


class Undo(Command):
    type: Literal["undo"]
    entry: Id


MODELS: tuple[type[Command], ...] = (
    *(BeginRound, Attack, Cast, Pass, Reload, Decline, Deed, Board, Defend, Impact),
    *(Ready, Switch, Add, Single, Adjust, Place, Damage, Heal, SetCondition, Reorder, SetPace, Undo),
)
BY_TYPE = {name: model for model in MODELS for name in get_args(model.model_fields["type"].annotation)}


def read(data: dict[str, Any]) -> Command:
    name = str(data.get("type", ""))
    if name not in BY_TYPE:
        raise Refusal(msg("“{given}” is not one of: {limit}.", given=name[:40], limit=list(BY_TYPE)), "type")
    return BY_TYPE[name].read(data)

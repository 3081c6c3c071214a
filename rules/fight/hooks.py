"""All that a mechanic can bring, and every moment at which the machine asks it. Each hook does nothing by default."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rules.fight.arena import Arena
from rules.fight.commands import Command
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow, Flow
from rules.fight.seen import SeenPrompt, SeenTable
from rules.fight.viewer import Viewer
from rules.geometry import Position
from rules.profile import Arm
from rules.text import Message
from rules.views import Choice


@dataclass(slots=True)
class Assault:
    """One fighter's part in an attack. Nothing has been spent on it yet."""

    actor: Fighter
    arm: Arm
    model: Blow
    """The blow as it was aimed, of which a blast's are copies."""
    blows: list[Blow]
    aims: list[Fighter]
    """Those whom it will remember having attacked."""
    is_shared: bool
    """Others of its group act on the same answer."""


class Hooks:
    """Subclass `Mechanic`, which adds the table."""

    key: ClassVar[str]
    """The name of its `parts` in what a viewer sees."""
    commands: ClassVar[tuple[type[Command], ...]] = ()
    """Its own, and any subclass by which it adds fields to a shared command."""
    purposes: ClassVar[dict[str, Message]] = {}
    """The dice that it adds to an attack, each with its label."""
    fighter_part: ClassVar[type | None] = None
    prompt_part: ClassVar[type | None] = None
    table_part: ClassVar[type | None] = None
    """The dataclasses of its parts, if the API has fields from them. Where a part is missing, their defaults stand."""
    template: ClassVar[str] = ""
    """The file of its partials, each named after the slot that it fills."""

    tactics: ClassVar[tuple[Message, ...]] = ()
    """What a forecast's page says of how it is played."""

    def __init__(self, table: Arena) -> None:
        self.table = table

    # Commands

    def hear(self, command: Command) -> None:
        """Any command is about to be carried out."""

    def play(self, command: Any, viewer: Viewer) -> None:
        """Carry out one of its own commands, other than a `SimpleAct`."""
        raise NotImplementedError

    def acts(self, fighter: Fighter) -> list[Choice]:
        """The simple acts that this fighter could do now, each keyed by the type of its command."""
        return []

    def perform(self, fighter: Fighter, act: Choice, faces: Sequence[int] | None) -> None:
        """Carry out one of them. Its cost is already paid."""
        raise NotImplementedError

    def propose(self, fighter: Fighter, answer: dict[str, Any]) -> dict[str, Any]:
        """The command that Enter sends on this fighter's turn, given the one proposed so far."""
        return answer

    def tactic(self, fighter: Fighter, answer: dict[str, Any]) -> dict[str, Any]:
        """What it does with its turn in a forecast, given what it would do so far."""
        return answer

    # Rounds and turns

    def declare(self, command: Command) -> None:
        """Note what a `ready` or a `begin_round` says of the next round."""

    def declare_unasked(self) -> None:
        """The next round is about to begin by itself."""

    def declare_in_forecast(self) -> dict[str, Any]:
        """The fields that a forecast adds to `begin_round`."""
        return {}

    def open_round(self) -> None:
        """A new round has its number, and initiative is about to be rolled."""

    def begin_round(self) -> None:
        """The order of a new round is set."""

    def end_round(self) -> None:
        """The conditions that were to last until now have ended."""

    def begin_pass(self) -> None:
        """A further pass of the round begins."""

    def line_up(self, fighters: list[Fighter], lap: int) -> list[Fighter]:
        """The order of play in this pass. Do not change the list that is given."""
        return fighters

    def acts_with(self, leader: Fighter, mate: Fighter) -> bool:
        """Whether a member of a group follows the answer given for its leader."""
        return True

    def restriction(self, fighter: Fighter) -> Message | None:
        """Why its turn can be spent on nothing but an attack or a pass, if so."""
        return None

    def anchor(self, fighter: Fighter) -> Message | None:
        """Why it cannot leave the spot where it stands, if it cannot."""
        return None

    # A blow, from first to last

    def hindrance(self, fighter: Fighter, arm: Arm) -> Message | None:
        """Why this fighter cannot attack with this weapon now, if it cannot."""
        return None

    def lost_arms(self, fighter: Fighter) -> Collection[str]:
        """The weapons that are out of its hands, and so are no help in a defence."""
        return ()

    def redirect(self, target: Fighter) -> Fighter:
        """Whoever answers a blow that is aimed at this target."""
        return target

    def weapon_for(self, command: Any) -> str | None:
        """The weapon that an attack uses in place of the one that it names, if any."""
        return None

    def pick(self, fighter: Fighter, arm: Arm, target: Fighter, targets: Sequence[Fighter]) -> Fighter:
        """Which of its group's `targets` a member goes for, given the one whose turn it is."""
        return target

    def aim(self, blow: Blow, command: Any) -> None:
        """An attack aims a blow. It may yet be refused, so change nothing but the blow."""

    def vet(self, blow: Blow) -> None:
        """Refuse a blow that cannot be. One that is already in the air is cancelled."""

    def more_blows(self, blow: Blow, command: Any, targets: Iterator[Fighter]) -> list[Blow]:
        """Those that the same action strikes, at the next of the `targets`."""
        return []

    def engage(self, assault: Assault, command: Any) -> bool:
        """The last word before it is paid for: change its blows, or refuse it. False spends the turn with no blow."""
        return True

    def launch(self, blow: Blow) -> None:
        """A blow is paid for, and its strike is about to be rolled."""

    def defences(self, blow: Blow) -> list[Choice]:
        """Further ways to stop it, at the cost of an action."""
        return []

    def free_defences(self, blow: Blow) -> list[Choice]:
        """Those that cost none."""
        return []

    def respond(self, blow: Blow, choice: Choice) -> None:
        """Its target has chosen a defence, or to roll with it."""

    def defend(self, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool | None:
        """If the defence is one of its own, pay for it and roll it, and say whether the blow is stopped."""
        return None

    def deliver(self, blow: Blow) -> int:
        """If its `source` is one of its own, land it, and say how much damage told."""
        return 0

    def land(self, blow: Blow, struck: Fighter, damage: int) -> None:
        """A blow has landed, and dealt so much to its target or to that one's shelter."""

    # Keeping in step

    def settle(self) -> bool:
        """Set what fighters do not store, such as their `shelter`. Say whether any stored state changed on the way."""
        return False

    def tidy(self) -> None:
        """Every blow has gone as far as it can. End whatever depended on a fighter who has fallen or left."""

    def enter(self, newcomers: Sequence[Fighter], position: Position | None) -> None:
        """They have just been put on the table, by an entrant with this position."""

    def amend(self, fighter: Fighter) -> None:
        """The GM has changed a hit that this fighter took."""

    def leave(self, fighter: Fighter) -> None:
        """A fighter is removed from the table."""

    def undo(self) -> None:
        """The table was laid from an earlier flow, and the wounds since then have just been taken back."""

    def keep_declarations(self, fighter: Fighter, now: Fighter, keep: Callable[[Any, Any], Any]) -> None:
        """An undo restores this fighter. Set each thing that `ready` declares to `keep(as it is now, as it was)`."""

    def copy(self, model: Fighter, twin: Fighter, twins: Mapping[str, str]) -> None:
        """A fight is copied as a draft. `twins` gives the new id of each fighter."""

    def copy_whole(self, first: Flow, latest: Flow, twins: Mapping[str, str]) -> None:
        """Likewise, once for the fight. `first` is the original's flow from before any question was answered."""

    # What a viewer sees

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        """Add what this viewer may know. Pass any name through `viewer.reads`."""

    def offer(self, fighter: Fighter, seen: SeenPrompt, viewer: Viewer) -> None:
        """Add to the question of a fighter who is to act."""

    def tools(self, fighter: Fighter) -> object:
        """What its `state` and `tools` partials need, for the GM."""
        return None

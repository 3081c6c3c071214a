"""A game's part in a fight. The machine carries each blow through strike, defence, impact and damage, and asks here
what each step means.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rules.dice import Formula, Roll
from rules.errors import Refusal
from rules.fight.flow import Blow, Casting, Condition, Fighter
from rules.fight.telling import rolled
from rules.profile import Arm, Loss
from rules.text import Message, Secret, msg, named, plural
from rules.views import Choice, MoveChoice

if TYPE_CHECKING:
    from rules.fight.table import Table


class Exchange(ABC):
    initiative_die: Formula
    action_die: ClassVar[Formula]
    """What is rolled to strike, to defend and to roll with a blow."""
    has_openings: ClassVar[bool] = False
    has_impact: ClassVar[bool] = False
    has_mega: ClassVar[bool] = False
    has_passes: ClassVar[bool] = False
    attack_purposes: ClassVar[dict[str, Message]]
    """The words for each of `attack_dice`."""
    move_purposes: ClassVar[dict[str, Message]] = {}
    tie_breaker: ClassVar[Message]
    """The name of a profile's `quickness`."""
    between_rounds: ClassVar[Message] = msg("Between rounds")
    next_round: ClassVar[Message] = msg("begin the next round")

    def __init__(self, table: "Table") -> None:
        self.table = table

    @staticmethod
    def count_rounds(count: int) -> Message:
        """A length of time, in the game's own word for a round."""
        return plural("{n} round", "{n} rounds", count)

    @abstractmethod
    def round_name(self, number: int) -> Message: ...

    @property
    def keeps_initiative(self) -> bool:
        return False

    def must_save(self, fighter: Fighter) -> bool:
        """Whether the next round will ask this fighter for a save."""
        return False

    def begin_round(self) -> None:  # noqa: B027 (a game may have nothing to add)
        """What else happens once the order of a new round is set."""

    def moves(self, fighter: Fighter, arms: Sequence[Arm]) -> list[Choice]:
        """The moves that this fighter has, and can pay for, with any of these weapons."""
        return [move for move in self.known_moves(fighter, arms) if move.cost <= fighter.actions_left]

    def known_moves(self, fighter: Fighter, arms: Sequence[Arm]) -> list[MoveChoice]:
        """The same, whether or not it can pay."""
        return []

    def objection(self, move: str, target: Fighter) -> Message | None:
        """Why one of the moves cannot be tried on this target, if it cannot."""
        return None

    def weapon_for(self, move: str | None, weapon: str | None) -> str | None:
        """Some moves use their own weapon, whichever was named."""
        return weapon

    def vet(self, blow: Blow) -> None:
        """Refuse a move that the attacker lacks."""
        if blow.move:
            raise Refusal(msg("There is no move called “{move}”.", move=blow.move), "move")

    def attack_dice(self, blow: Blow) -> dict[str, Formula]:
        """The dice that can be typed with an attack, by purpose."""
        return {"strike": self.action_die, "damage": self.arm(blow).dice}

    @abstractmethod
    def hindrance(self, attacker: Fighter, arm: Arm) -> Message | None:
        """Why this fighter cannot attack with this weapon now, if it cannot."""

    @abstractmethod
    def strike(self, blow: Blow) -> bool:
        """Roll the strike, and say whether the blow is on its way."""

    @abstractmethod
    def threat(self, blow: Blow) -> Message:
        """The blow in a sentence, for the one who must answer it."""

    @abstractmethod
    def defences(self, blow: Blow) -> list[Choice]:
        """How a target that can act may stop this blow."""

    @abstractmethod
    def defend(self, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool:
        """Pay for a defence and roll it, and say whether the blow is stopped."""

    def impacts(self, blow: Blow) -> list[Choice]:
        """How a target that can act may soften this blow."""
        return []

    def soften(self, blow: Blow, faces: Sequence[int] | None) -> None:
        raise NotImplementedError

    def is_serious(self, blow: Blow) -> bool:
        """Whether the blow is worth an action to an NPC, and a question to a player."""
        return True

    @abstractmethod
    def land(self, blow: Blow) -> int:
        """Roll the damage and deal it, and say how much told."""

    @abstractmethod
    def can_harm(self, arm: Any, target: Fighter) -> bool:
        """Whether the best possible plain blow of this weapon would take a point from the target or its armour."""

    def wound(self, fighter: Fighter, amount: int, *, mega: bool = False, part: str | None = None) -> list[Loss]:
        """Damage that comes with no strike."""
        return fighter.character.profile.wound(fighter.character.tally, amount, mega=mega, part=part)

    def release(self, caster: Fighter, casting: Casting) -> None:
        """A power, now paid for, reaches its targets."""
        raise NotImplementedError

    def deeds(self, fighter: Fighter) -> list[Choice]:
        """What else the game lets this fighter do on its turn."""
        return []

    def do(self, fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
        raise NotImplementedError

    def tidy(self) -> None:  # noqa: B027 (a game may have nothing to tidy)
        """End whatever depended on a fighter who has fallen or left."""

    def worth(self) -> int | None:
        """The XP that this fight seems worth to each hero, in a game that has XP."""
        return None

    def might(self, fighter: Fighter) -> float:
        """What a fighter counts for in that."""
        return 0

    def describe(self, condition: Condition) -> Message:
        if condition.until is None:
            return named(condition.name)
        return msg("{name}, to the end of {round}", name=named(condition.name), round=self.round_name(condition.until))

    def parties(self, blow: Blow) -> tuple[Fighter, Fighter]:
        return self.table.by_id[blow.attacker], self.table.by_id[blow.target]

    def arm(self, blow: Blow) -> Arm:
        """The weapon, as the blow's move uses it."""
        arm = self.table.by_id[blow.attacker].arm(blow.weapon)
        assert arm
        return arm

    def tell(self, blow: Blow, message: Message | Secret[Message], roll: Roll | None, by: Fighter) -> None:
        line = rolled(message, roll, by, secret=blow.secret and by.id == blow.attacker)
        self.table.log.tale(blow, *self.parties(blow)).lines.append(line)

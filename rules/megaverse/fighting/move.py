"""A way to attack. The exchange asks a blow's move at each step, and the mechanics bring the moves."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.megaverse.character.arms import Arm
from rules.megaverse.character.profile import Profile
from rules.megaverse.fighting.referee import Referee
from rules.text import Message, msg


@dataclass(frozen=True)
class Move:
    """It says who has it, how it changes the weapon, and what follows when it lands. As it stands, it is plain."""

    label: Message
    help: Message
    cost: int = 1
    asks: ClassVar[str] = ""
    """The field of an attack that only this move reads."""
    dice: ClassVar[dict[str, str]] = {}
    """What else it rolls, by purpose."""
    is_unarmed: ClassVar[bool] = False
    after: ClassVar[str] = ""
    """The key of the move that it follows in the list, if it does not come last."""

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return True

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        return arm

    def objection(self, target: Fighter) -> Message | None:
        """Why it cannot be tried on this target, if it cannot."""
        return None

    def more_dice(self, blow: Blow, rolled: int) -> int:
        """What it adds to the damage dice, before any bonus."""
        return 0

    def is_deadly(self, profile: Profile, blow: Blow) -> bool:
        """Whether the blow does double damage straight to HP."""
        return False

    def temper(self, exchange: Referee, blow: Blow, damage: int) -> int:
        """The damage that is really dealt."""
        return damage

    def follow(self, exchange: Referee, blow: Blow, *, hurt: bool) -> None:
        """What else happens once it has landed."""


class Trained(Move):
    def fits(self, profile: Profile, arm: Arm) -> bool:
        return profile.is_trained and not arm.is_ranged


PLAIN = Move(msg("Attack"), msg("Plain attack"))


@cache
def moves_of(mechanics: tuple[type, ...]) -> dict[str, Move]:
    listed: list[tuple[str, Move]] = []
    for mechanic in mechanics:
        for key, move in getattr(mechanic, "moves", {}).items():
            keys = [known for known, _move in listed]
            listed.insert(keys.index(move.after) + 1 if move.after in keys else len(keys), (key, move))
    return dict(listed)

"""The rulings that the exchange, the defences and the moves all ask for."""

from abc import abstractmethod
from typing import cast

from rules.fight import exchange
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.megaverse.character.arms import Arm
from rules.megaverse.character.profile import Profile
from rules.megaverse.switches import Switches


def profile_of(fighter: Fighter) -> Profile:
    return fighter.character.profile  # type: ignore[return-value]


class Referee(exchange.Exchange):
    table: Table

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.switches = cast("Switches", table.book.switches)

    @abstractmethod
    def arm(self, blow: Blow) -> Arm: ...

    def is_natural_twenty(self, blow: Blow) -> bool:
        return self.switches.natural_rolls and blow.face == 20

    def face_to_reach(self, total: int, bonus: int) -> int:
        return min(20, total - bonus) if self.switches.natural_rolls else total - bonus

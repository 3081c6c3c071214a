from typing import ClassVar, cast

from rules.fight.mechanic import Mechanic
from rules.fight.table import Table
from rules.megaverse.fighting.exchange import Exchange
from rules.megaverse.fighting.move import Move


class MegaverseMechanic(Mechanic):
    moves: ClassVar[dict[str, Move]] = {}
    """The ways to attack that it brings, by key."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.exchange = cast("Exchange", table.exchange)

"""A mechanic is one thing that a game's fights have besides turns and blows. `hooks` lists what it can do."""

from collections.abc import Iterator

from rules.fight.fighter import Fighter
from rules.fight.hooks import Hooks
from rules.fight.seen import SeenFighter, SeenTable
from rules.fight.table import Table


class Mechanic(Hooks):
    """One is made for each table that is laid. What must outlast a command goes in a `State`."""

    table: Table

    def in_sight(self, seen: SeenTable) -> Iterator[tuple[Fighter, SeenFighter]]:
        """Each fighter that a viewer sees, with what they see of it."""
        return ((self.table.by_id[shown.id], shown) for shown in seen.fighters)

"""P.P.E. and I.S.P. that come in the middle of a fight: from the GM's hand, or from a ley line."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight.commands import Command
from rules.fight.fighter import Fighter
from rules.fight.seen import Api, SeenTable
from rules.fight.states import State
from rules.fight.viewer import Viewer
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.schema import Id
from rules.text import msg, signed
from rules.views import Gauge


@dataclass(frozen=True)
class LeyLine(State):
    key = "ley_line"

    ppe: int = 0


@dataclass
class SeenLeyLine:
    ppe: Annotated[int, Api("The P.P.E. that a ley line gives each round.", "ley_line")] = 0


class ChangePool(Command):
    """`amount` is added, or taken if negative, within 0 and the maximum."""

    changes_tallies = True

    type: Literal["pool"]
    fighter: Id
    pool: Literal["ppe", "isp"]
    amount: Annotated[int, Field(ge=-10_000_000, le=10_000_000)]


class SetLeyLine(Command):
    """As each round begins, it gives this much to whoever has a power paid in P.P.E. 0 ends it."""

    type: Literal["ley_line"]
    ppe: Annotated[int, Field(ge=0, le=10_000)]


class Pools(MegaverseMechanic):
    key = "pools"
    commands = (ChangePool, SetLeyLine)
    table_part = SeenLeyLine
    template = "megaverse/mechanics/pools/card.html"

    def play(self, command: ChangePool | SetLeyLine, viewer: Viewer) -> None:
        if isinstance(command, SetLeyLine):
            self.table.whole.set_state(LeyLine(command.ppe))
            flows = msg("A ley line gives {amount} P.P.E. a round.", amount=command.ppe)
            self.table.log.write(flows if command.ppe else msg("No ley line is near."))
            return
        fighter = self.table.find(command.fighter)
        if not (pool := _pool(fighter, command.pool)).full:
            raise Refusal(msg("{name} has no {pool}.", name=fighter.name, pool=pool.label), "pool")
        self._change(fighter, pool, command.amount)

    def _change(self, fighter: Fighter, pool: Gauge, amount: int) -> None:
        left, tally = min(pool.full, max(0, pool.left + amount)), fighter.character.tally
        tally.add(pool.key, pool.full - left - tally[pool.key])
        change = signed(left - pool.left)
        news = msg(
            "{name}: {change} {pool} ({left} left)", name=fighter.name, change=change, pool=pool.label, left=left
        )
        self.table.log.write(news, fighter).gm_only |= not fighter.is_pc

    def begin_round(self) -> None:
        ppe = self.table.whole.state(LeyLine).ppe
        for fighter in self.table.flow.fighters if ppe else ():
            pool, powers = _pool(fighter, "ppe"), profile_of(fighter).sheet.powers
            if pool.left < pool.full and fighter.can_be_attacked and any(power.pool == "ppe" for power in powers):
                self._change(fighter, pool, ppe)

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        if ppe := self.table.whole.state(LeyLine).ppe:
            seen.parts[self.key] = SeenLeyLine(ppe)

    def tools(self, fighter: Fighter) -> object:
        return [pool for pool in profile_of(fighter).body.pools(fighter.character.tally).values() if pool.full]


def _pool(fighter: Fighter, key: str) -> Gauge:
    return profile_of(fighter).body.pools(fighter.character.tally)[key]

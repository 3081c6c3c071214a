"""A fighter's moves, each with whatever bars it for a weapon or a target. It asks what an attack itself would ask."""

from dataclasses import dataclass, replace

from rules.fight import attacks, machines
from rules.fight.flow import Blow, Fighter
from rules.fight.table import Table, Viewer
from rules.profile import Arm
from rules.text import Message, Param
from rules.views import MoveChoice


@dataclass(slots=True)
class SeenMove:
    choice: MoveChoice
    weapons: dict[str, Param]
    """Each weapon that it goes with, and the reason if that cannot be done now."""
    targets: dict[str, Param]
    """Those on whom it cannot be tried, and why."""

    @property
    def possible(self) -> MoveChoice:
        return replace(self.choice, weapons=[weapon for weapon, bar in self.weapons.items() if not bar])


def of(table: Table, fighter: Fighter, arms: list[Arm], viewer: Viewer) -> list[SeenMove]:
    """`arms` are those that it can attack with."""
    moves = table.exchange.known_moves(fighter, arms)
    others = (other for other in table.flow.fighters if viewer.sees(other) and other.can_be_attacked) if moves else ()
    answering = {other.id: machines.answering_for(table, other) for other in others}
    return [
        SeenMove(
            move,
            {weapon: viewer.reads(_bar(table, fighter, move.key, weapon) or "") for weapon in move.weapons},
            {aim: why for aim, target in answering.items() if (why := table.exchange.objection(move.key, target))},
        )
        for move in moves
    ]


def _bar(table: Table, fighter: Fighter, move: str, weapon: str) -> Message | None:
    used = attacks.own_arm(fighter, table.exchange.weapon_for(move, weapon))
    arm = table.exchange.arm(Blow(fighter.id, "", used.id, id="", move=move))
    if arm.is_paired and (cause := attacks.hindrance(table, fighter, attacks.best_second(table, fighter, used.id))):
        return cause
    return attacks.hindrance(table, fighter, arm)

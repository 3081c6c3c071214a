"""Whoever is knocked down loses an action, and goes last for the rest of the round."""

from dataclasses import dataclass

from rules.fight.arena import Arena
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.seen import SeenTable
from rules.fight.states import State, only_with
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.text import msg


@dataclass(frozen=True)
class Prone(State):
    key = "prone"

    is_down: bool = False


def _is_down(fighter: Fighter) -> bool:
    return fighter.state(Prone).is_down


def knock_down(table: Arena, fighter: Fighter) -> None:
    if fighter.stands and not fighter.is_object:
        fighter.spent += bool(fighter.actions_left)
        fighter.set_state(Prone(is_down=True))
        table.log.afterwards(msg("{name} is knocked down.", name=fighter.name), fighter)


class KnockDowns(MegaverseMechanic):
    key = "knock_downs"

    def land(self, blow: Blow, struck: Fighter, damage: int) -> None:
        """A power knocks down only those who fail to save, so it sees to that itself."""
        if not blow.source and (arm := self.exchange.arm(blow)).weapon.knocks_down and arm.does_damage:
            knock_down(self.table, self.table.by_id[blow.target])

    @only_with(Prone)
    def line_up(self, fighters: list[Fighter], lap: int) -> list[Fighter]:
        return sorted(fighters, key=_is_down)

    @only_with(Prone)
    def acts_with(self, leader: Fighter, mate: Fighter) -> bool:
        return _is_down(leader) == _is_down(mate)

    @only_with(Prone)
    def end_round(self) -> None:
        for fighter, _prone in self.table.bearing(Prone):
            fighter.set_state(Prone())

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        if down := {fighter.id for fighter, _prone in self.table.bearing(Prone) if seen.lap}:
            seen.fighters.sort(key=lambda shown: shown.id in down and not shown.group)
            for shown in seen.fighters:
                if shown.id in down and shown.stands:
                    shown.tags.append(msg("knocked down"))

"""What `rules.fight.machines` and the table had."""

from typing import Any

from rules.fight.fighter import Character, Fighter
from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.machines.mechanic import Board, Machines, Place


def bring_to_light(table: Table, actor: Fighter, dealt: list[Blow]) -> None:
    for blow in dealt:
        Machines(table).launch(blow)


def answering_for(table: Table, target: Fighter) -> Fighter:
    return table.redirect(target)


def board(table: Table, command: Board, viewer: Viewer) -> None:
    Machines(table).play(command, viewer)


def place(table: Table, command: Place, _viewer: Viewer) -> None:
    Machines(table).play(command, _viewer)


class TableMembers:
    def seat_crews(self: Any) -> bool:
        return bool(self.settle())

    def on_foot(self: Any, fighter: Fighter) -> Character:
        return fighter.own_character or fighter.character

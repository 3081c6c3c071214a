"""What `rules.fight.casting` had."""

from typing import Any

from rules.fight.fighter import Fighter
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.casting.incantation import Incantation, in_progress
from rules.megaverse.mechanics.casting.mechanic import Cast, Casting
from rules.megaverse.mechanics.openings.mechanic import Opening


def proposal(fighter: Fighter) -> dict[str, Any] | None:
    if not in_progress(fighter):
        return None
    if fighter.state(Opening).kind == "ranged":
        return {"type": "decline"}
    casting = fighter.state(Incantation)
    return {"type": "cast", "power": casting.power, "targets": casting.targets}


def cast(table: Table, command: Cast, viewer: Viewer) -> None:
    Casting(table).play(command, viewer)


def interrupt(table: Table, fighter: Fighter) -> None:
    Casting(table).interrupt(fighter)


def tidy(table: Table) -> None:
    Casting(table).tidy()

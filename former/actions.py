"""What `rules.fight.actions` and `rules.fight.rounds` had."""

from rules.fight import actions
from rules.fight.fighter import Fighter
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.mechanics.openings import mechanic as openings
from rules.profile import Arm
from rules.views import Choice


def reloadable(fighter: Fighter) -> list[Arm]:
    return [] if fighter.state(openings.Opening).kind == "ranged" else actions.not_full(fighter)


def decline(table: Table, _command: openings.Decline, _viewer: Viewer) -> None:
    openings.Openings(table).play(_command, _viewer)


def deeds(table: Table, fighter: Fighter) -> list[Choice]:
    return actions.simple_acts(table, fighter)


def do_deed(table: Table, command: actions.SimpleAct, _viewer: Viewer) -> None:
    actions.perform(table, command, _viewer)


def is_ready_to_shoot(table: Table, fighter: Fighter) -> bool:
    return table.has(openings.Openings) and openings.is_ready_to_shoot(fighter)

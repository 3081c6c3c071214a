"""Boarding and leaving machines. A pilot fights with what the machine lends, and answers the blows aimed at it."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.fight import commands, lineup, turns
from rules.fight.flow import Blow, Fighter
from rules.fight.table import Table, Viewer
from rules.text import Param, msg


@dataclass(slots=True)
class Berth:
    """A machine that a fighter could board, or take the controls of."""

    id: str
    name: Param
    seats: int
    needs_pilot: bool


def crew(table: Table, machine: Fighter) -> list[Fighter]:
    return [fighter for fighter in table.flow.fighters if fighter.aboard == machine.id and fighter.out != "fled"]


def shows_its_points(table: Table, machine: Fighter, viewer: Viewer) -> bool:
    """To the GM and to its crew's players. To everybody if its sheet is shared, unless it bears a false name."""
    if not machine.character.profile.seats:
        return False
    is_public = machine.character.is_shared and not machine.alias
    return viewer.is_gm or is_public or any(fighter.id in viewer.owns for fighter in crew(table, machine))


def bring_to_light(table: Table, actor: Fighter, dealt: list[Blow]) -> None:
    """A machine shows when its crew attacks, and a hidden pilot when it answers for a machine in plain sight."""
    if actor.machine and actor.machine.hidden:
        lineup.reveal(table, actor.machine)
    for blow in dealt:
        target = table.by_id[blow.target]
        if (machine := target.machine) and machine.hidden != target.hidden:
            lineup.reveal(table, target if target.hidden else machine)


def answering_for(table: Table, target: Fighter) -> Fighter:
    """A blow at a machine, or at anybody aboard it, goes to its pilot if it has one who can act."""
    machine = target.machine or target
    if not machine.character.profile.seats:
        return target
    return next((fighter for fighter in crew(table, machine) if fighter.pilots and fighter.can_act), machine)


def within_reach(table: Table, fighter: Fighter, viewer: Viewer) -> list[Berth]:
    """A player character is never offered a hidden machine, even by the GM's hand."""
    eyes = Viewer() if fighter.is_pc else viewer
    machines = (m for m in table.flow.fighters if m.character.profile.seats and m.stands and eyes.sees(m))
    return [
        Berth(m.id, viewer.reads(m.name), m.character.profile.seats, not _has_pilot(table, m, fighter))
        for m in machines
        if not fighter.pilots
        and (m is fighter.machine or not fighter.aboard)
        and _has_room(table, m, fighter)
        and not _is_hostile(table, m, fighter)
    ]


def _has_pilot(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return any(other.pilots and other.stands and other is not fighter for other in crew(table, machine))


def _is_hostile(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return any(other.side != fighter.side and other.stands for other in crew(table, machine))


def _has_room(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return sum(other is not fighter for other in crew(table, machine)) < machine.character.profile.seats


def board(table: Table, command: commands.Board, viewer: Viewer) -> None:
    fighter = table.by_id[table.flow.turn or ""]
    machine = table.find(command.machine, "machine", viewer) if command.machine else None
    if machine and _is_hostile(table, machine, fighter):
        raise Refusal(msg("{name} is held by the other side.", name=viewer.reads(machine.name)), "machine")
    if fighter.opening == "ranged":
        raise Refusal(turns.SHOT_OR_PASS, "type")
    turns.spend_turn(fighter)
    _move(table, fighter, machine, pilots=command.pilot)


def place(table: Table, command: commands.Place, _viewer: Viewer) -> None:
    machine = table.find(command.machine, "machine") if command.machine else None
    _move(table, table.find(command.fighter), machine, pilots=command.pilot)


def _move(table: Table, fighter: Fighter, machine: Fighter | None, *, pilots: bool) -> None:
    if machine is None:
        if not fighter.machine:
            raise Refusal(msg("{name} is aboard nothing.", name=fighter.name), "machine")
        table.log.write(
            msg("{name} leaves {machine}.", name=fighter.name, machine=fighter.machine.name), fighter, fighter.machine
        )
        fighter.aboard, fighter.pilots = "", False
    else:
        _require_a_seat(table, fighter, machine, pilots=pilots)
        if fighter.group:
            lineup.ungroup(table, fighter)
        if fighter.is_pc and machine.hidden:
            lineup.reveal(table, machine)
        if pilots:
            machine.side = fighter.side
            for other in table.flow.fighters:
                other.pilots &= other.aboard != machine.id
        fighter.aboard, fighter.pilots = machine.id, pilots
        news = (
            msg("{name} takes the controls of {machine}.", name=fighter.name, machine=machine.name)
            if pilots
            else msg("{name} boards {machine}.", name=fighter.name, machine=machine.name)
        )
        table.log.write(news, fighter, machine)
    table.seat_crews()


def _require_a_seat(table: Table, fighter: Fighter, machine: Fighter, *, pilots: bool) -> None:
    if fighter.is_object or not machine.character.profile.seats or not machine.stands:
        raise Refusal(msg("Only a working machine can be boarded, and not by an object."), "machine")
    if fighter.machine is machine and fighter.pilots == pilots:
        raise Refusal(msg("That fighter is already in that seat."), "machine")
    if refusal := _taken(table, fighter, machine, pilots=pilots):
        raise refusal


def _taken(table: Table, fighter: Fighter, machine: Fighter, *, pilots: bool) -> Refusal | None:
    if not _has_room(table, machine, fighter):
        return Refusal(msg("That machine is full."), "machine")
    if pilots and _has_pilot(table, machine, fighter):
        return Refusal(msg("That machine already has a pilot."), "pilot")
    return None


def other_seats(table: Table, fighter: Fighter) -> list[tuple[Fighter, bool, Refusal | None]]:
    """Where the GM could place a fighter: each machine, whether at its controls, and what stands in the way."""
    return [
        (machine, pilots, _taken(table, fighter, machine, pilots=pilots))
        for machine in table.flow.fighters
        if machine.character.profile.seats and machine.stands and not fighter.is_object
        for pilots in (True, False)
        if (fighter.machine, fighter.pilots) != (machine, pilots)
    ]

"""Who sits where, and which seats are to be had."""

from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.fight import lineup
from rules.fight.fighter import Fighter
from rules.fight.states import State
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.megaverse.fighting.referee import profile_of
from rules.space import reach
from rules.text import Param, msg


@dataclass(frozen=True)
class Aboard(State):
    key = "aboard"

    machine: str = ""
    pilots: bool = False


@dataclass(frozen=True)
class Wrecked(State):
    """The seat out of which a fighter was put when its machine fell."""

    key = "wrecked"

    machine: str = ""
    pilots: bool = False


def is_pilot(fighter: Fighter) -> bool:
    return fighter.state(Aboard).pilots


@dataclass(slots=True)
class Berth:
    """A machine that a fighter could board, or take the controls of."""

    id: str
    name: Param
    seats: int
    needs_pilot: bool


def crew(table: Table, machine: Fighter) -> list[Fighter]:
    return [fighter for fighter, seat in table.bearing(Aboard) if seat.machine == machine.id and fighter.out != "fled"]


def shows_its_points(table: Table, machine: Fighter, viewer: Viewer) -> bool:
    """To the GM, its owner and its crew's players. To all if its sheet is shared, unless it bears a false name."""
    if not machine.character.profile.seats:
        return False
    is_public = machine.character.is_shared and not machine.alias
    return viewer.is_gm or is_public or any(each.id in viewer.owns for each in (machine, *crew(table, machine)))


def within_reach(table: Table, fighter: Fighter, viewer: Viewer) -> list[Berth]:
    """A player character is never offered a hidden machine, even by the GM's hand."""
    eyes = Viewer() if fighter.is_pc else viewer
    machines = (m for m in table.flow.fighters if m.character.profile.seats and m.stands and eyes.sees(m))
    return [
        Berth(m.id, viewer.reads(m.name), m.character.profile.seats, not _has_pilot(table, m, fighter))
        for m in machines
        if not is_pilot(fighter)
        and fighter.shelter in (m, None)
        and _has_room(table, m, fighter)
        and not is_hostile(table, m, fighter)
        and not reach.prospect(table, fighter, reach.TOUCH, m).bar
    ]


def _has_pilot(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return any(is_pilot(other) and other.stands and other is not fighter for other in crew(table, machine))


def is_hostile(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return any(other.side != fighter.side and other.stands for other in crew(table, machine))


def _has_room(table: Table, machine: Fighter, fighter: Fighter) -> bool:
    return sum(other is not fighter for other in crew(table, machine)) < machine.character.profile.seats


def start_at_the_controls(table: Table, pilot: Fighter, machine: Fighter) -> None:
    """If the seat is to be had. A squad of copies stays a group."""
    is_free = machine.character.profile.seats and machine.stands and not _taken(table, pilot, machine, pilots=True)
    if is_free and not (pilot.is_object or pilot.state(Aboard).machine):
        machine.side = pilot.side
        machine.hidden &= not pilot.is_pc
        pilot.set_state(Aboard(machine.id, pilots=True))
        table.settle()


def move(table: Table, fighter: Fighter, machine: Fighter | None, *, pilots: bool) -> None:
    fighter.set_state(Wrecked())
    if machine is None:
        if not (left := fighter.shelter):
            raise Refusal(msg("{name} is aboard nothing.", name=fighter.name), "machine")
        table.log.write(msg("{name} leaves {machine}.", name=fighter.name, machine=left.name), fighter, left)
        fighter.set_state(Aboard())
    else:
        _require_a_seat(table, fighter, machine, pilots=pilots)
        if fighter.group:
            lineup.ungroup(table, fighter)
        if fighter.is_pc and machine.hidden:
            lineup.reveal(table, machine)
        if pilots:
            machine.side = fighter.side
            for other, seat in table.bearing(Aboard):
                if seat.machine == machine.id:
                    other.change(Aboard, pilots=False)
        fighter.set_state(Aboard(machine.id, pilots))
        news = (
            msg("{name} takes the controls of {machine}.", name=fighter.name, machine=machine.name)
            if pilots
            else msg("{name} boards {machine}.", name=fighter.name, machine=machine.name)
        )
        table.log.write(news, fighter, machine)
    table.settle()


def _require_a_seat(table: Table, fighter: Fighter, machine: Fighter, *, pilots: bool) -> None:
    if fighter.is_object or not machine.character.profile.seats or not machine.stands:
        raise Refusal(msg("Only a working machine can be boarded, and not by an object."), "machine")
    if fighter.state(Aboard) == Aboard(machine.id, pilots):
        raise Refusal(msg("That fighter is already in that seat."), "machine")
    if refusal := _taken(table, fighter, machine, pilots=pilots):
        raise refusal


def _taken(table: Table, fighter: Fighter, machine: Fighter, *, pilots: bool) -> Refusal | None:
    if not _has_room(table, machine, fighter):
        return Refusal(msg("That machine is full."), "machine")
    if pilots and _has_pilot(table, machine, fighter):
        return Refusal(msg("That machine already has a pilot."), "pilot")
    return None


@dataclass
class Seating:
    """What the GM can do about seats, in one fighter's dialog."""

    seats: list[tuple[Fighter, bool, Refusal | None]]
    crew: list[tuple[Fighter, bool]] = field(default_factory=list)
    """A machine's, each with whether it is at the controls."""
    ashore: list[Fighter] = field(default_factory=list)
    """Those for whom it has room: its own side first, and of those, any who can pilot."""
    needs_pilot: bool = False


def seating(table: Table, fighter: Fighter) -> Seating:
    if not (fighter.character.profile.seats and fighter.stands):
        return Seating(other_seats(table, fighter))
    aboard = crew(table, fighter)
    others = (each for each in table.flow.fighters[::-1] if not each.is_object and each.stands and each not in aboard)
    ashore = [each for each in others if _has_room(table, fighter, each)]
    ashore.sort(key=lambda each: (each.side != fighter.side, not _can_pilot(each)))
    return Seating([], [(each, is_pilot(each)) for each in aboard], ashore, not _has_pilot(table, fighter, fighter))


def _can_pilot(fighter: Fighter) -> bool:
    """By a skill's category, or by its name."""
    figures = profile_of(fighter).figures
    known = ((name, figures.library.find("skills", name)) for name in figures.skills)
    return any(name.lower().startswith("pilot") or (entry and entry.category == "Pilot") for name, entry in known)


def other_seats(table: Table, fighter: Fighter) -> list[tuple[Fighter, bool, Refusal | None]]:
    """Where the GM could place a fighter: each machine, whether at its controls, and what stands in the way."""
    return [
        (machine, pilots, _taken(table, fighter, machine, pilots=pilots))
        for machine in table.flow.fighters
        if machine.character.profile.seats and machine.stands and not fighter.is_object
        for pilots in (True, False)
        if fighter.state(Aboard) != Aboard(machine.id, pilots)
    ]

"""Machines shelter their crews. A pilot fights with what the machine lends, and answers the blows aimed at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from rules.errors import Refusal
from rules.fight import lineup, turns
from rules.fight.commands import Answer, Command
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.seen import Api, SeenFighter, SeenPrompt, SeenTable
from rules.fight.states import only_with
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.geometry import Position
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.megaverse.mechanics.machines import seats
from rules.megaverse.mechanics.machines.seats import Aboard, Berth, Wrecked, is_pilot
from rules.schema import Id
from rules.space import reach
from rules.text import Message, msg
from rules.views import Choice, Gauge


class Board(Answer):
    """With no `machine`, the fighter leaves the one that it is aboard."""

    type: Literal["board"]
    machine: Id | None = None
    pilot: bool = False


class Place(Command):
    """The GM puts a fighter aboard a machine, or with no `machine` on foot, at no cost."""

    type: Literal["place"]
    fighter: Id
    machine: Id | None = None
    pilot: bool = False


@dataclass
class SeenSeat:
    aboard: Annotated[str, Api(or_null=True)] = ""
    pilots: Annotated[bool, Api()] = False
    locations: Annotated[dict[str, Message], Api("Where a called shot can hit it.")] = field(default_factory=dict)
    seats: int = 0
    hull: Gauge | None = None
    """The main body of the machine that it is aboard."""


@dataclass
class SeenBerths:
    berths: list[Berth] = field(default_factory=list)

    @property
    def machines(self) -> Annotated[list[str], Api("Those that the fighter could `board`.")]:
        return [berth.id for berth in self.berths]


class Machines(MegaverseMechanic):
    key = "machines"
    commands = (Board, Place)
    fighter_part, prompt_part = SeenSeat, SeenBerths
    template = "megaverse/mechanics/machines/card.html"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stored_seats = table.bearing(Aboard)
        """As they were before any wreck put its crew out, for an undo that mends it."""

    def play(self, command: Board | Place, viewer: Viewer) -> None:
        table = self.table
        machine = table.find(command.machine, "machine", viewer) if command.machine else None
        if isinstance(command, Place):
            fighter = table.find(command.fighter)
        else:
            fighter = table.actor
            if machine and seats.is_hostile(table, machine, fighter):
                raise Refusal(msg("{name} is held by the other side.", name=viewer.reads(machine.name)), "machine")
            if cause := table.restriction(fighter):
                raise Refusal(cause, "type")
            if machine and (cause := reach.prospect(table, fighter, reach.TOUCH, machine).bar):
                raise Refusal(cause, "machine")
            turns.spend_turn(fighter)
        seats.move(table, fighter, machine, pilots=command.pilot)

    @only_with(Aboard)
    def settle(self) -> bool:
        """Join each crew to its machine, and put out those whose machine has gone."""
        is_changed = False
        for fighter in self.table.flow.fighters:
            if fighter.shelter:
                _set_down(fighter)
            if Aboard.key not in fighter.states:
                continue
            seat = fighter.state(Aboard)
            machine = self.table.by_id.get(seat.machine)
            if not (machine and machine.character.profile.seats and machine.stands):
                fighter.set_state(Aboard())
                fighter.set_state(Wrecked(seat.machine, seat.pilots) if machine else Wrecked())
                is_changed = True
                continue
            fighter.shelter = machine
            if seat.pilots:
                true_name = machine.character.name
                lent = profile_of(fighter).at_the_controls(profile_of(machine), machine.public_name, true_name)
                fighter.lender, fighter.own_character = machine, fighter.character
                fighter.character = replace(fighter.character, profile=lent)
        return is_changed

    def undo(self) -> None:
        for fighter, seat in self.stored_seats:
            fighter.set_state(seat)
            fighter.set_state(Wrecked())

    def enter(self, newcomers: Sequence[Fighter], position: Position | None) -> None:
        for machine in self.table.flow.fighters:
            pilot = self.table.by_id.get(machine.character.driver)
            if pilot and (machine in newcomers or pilot in newcomers):
                seats.start_at_the_controls(self.table, pilot, machine)

    def amend(self, fighter: Fighter) -> None:
        """A machine that was never wrecked after all has its crew back."""
        for member, wreck in self.table.bearing(Wrecked):
            if wreck.machine == fighter.id and fighter.stands:
                member.set_state(Aboard(wreck.machine, wreck.pilots))
                member.set_state(Wrecked())

    def leave(self, fighter: Fighter) -> None:
        fighter.set_state(Aboard())
        _set_down(fighter)

    def copy(self, model: Fighter, twin: Fighter, twins: Mapping[str, str]) -> None:
        if (seat := model.state(Aboard)).machine in twins:
            twin.set_state(Aboard(twins[seat.machine], seat.pilots))

    @only_with(Aboard)
    def redirect(self, target: Fighter) -> Fighter:
        """A blow at a machine, or at anybody aboard it, goes to its pilot if it has one who can act."""
        machine = target.shield
        if not machine.character.profile.seats:
            return target
        return next((each for each in seats.crew(self.table, machine) if is_pilot(each) and each.can_act), machine)

    @only_with(Aboard)
    def launch(self, blow: Blow) -> None:
        """A machine shows when its crew attacks, and a hidden pilot when it answers for a machine in plain sight."""
        attacker, target = self.exchange.parties(blow)
        if attacker.shelter and attacker.shield.hidden:
            lineup.reveal(self.table, attacker.shield)
        if target.shelter and target.shield.hidden != target.hidden:
            lineup.reveal(self.table, target if target.hidden else target.shield)

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        for fighter, shown in self.in_sight(seen):
            profile, tally = fighter.character.profile, fighter.character.tally
            if shown.shelter:
                self._show_seat(fighter, shown, viewer)
            elif profile.seats or profile.parts:
                shown.parts[self.key] = SeenSeat(locations=profile.parts, seats=profile.seats)
                if viewer.is_gm and profile.seats and fighter.stands and not seats.crew(self.table, fighter):
                    shown.tags.append(msg("no pilot"))
                if not shown.is_open and seats.shows_its_points(self.table, fighter, viewer):
                    shown.health, shown.gauges = profile.health(tally), profile.gauges(tally)

    def _show_seat(self, fighter: Fighter, shown: SeenFighter, viewer: Viewer) -> None:
        machine = fighter.shield
        part = shown.parts[self.key] = SeenSeat(machine.id, is_pilot(fighter))
        where = msg("Pilots {name}", name=machine.name) if part.pilots else msg("Aboard {name}", name=machine.name)
        shown.mark(viewer.reads(where), is_harmless=True)
        if seats.shows_its_points(self.table, machine, viewer):
            *_outer, hull = (g for g in machine.character.profile.gauges(machine.character.tally) if g.kind != "pool")
            part.hull = replace(hull, key="hull", label=msg("Main body"))

    def offer(self, fighter: Fighter, seen: SeenPrompt, viewer: Viewer) -> None:
        berths = seats.within_reach(self.table, fighter, viewer)
        if (berths or fighter.shelter) and not self.table.restriction(fighter):
            seen.parts[self.key] = SeenBerths(berths)
            seen.choices.append(Choice("board", msg("Board or leave"), cost=1, is_rare=True))

    def tools(self, fighter: Fighter) -> object:
        return seats.seating(self.table, fighter)


def _set_down(fighter: Fighter) -> None:
    fighter.character = fighter.own_character or fighter.character
    fighter.shelter = fighter.lender = fighter.own_character = None

"""Giving a fight its commands."""

from typing import Any
from uuid import UUID

from campaigns.access import require_gm
from campaigns.locks import first_use, locked
from campaigns.models import LogEntry, Seat
from combat import muster, spoils
from combat.models import Encounter
from combat.recruits import levy, recruit
from combat.sitting import Sitting
from rules.errors import Conflict, Refusal
from rules.fight import commands, engine, labels, undo
from rules.fight.flow import Flow
from rules.tally import Change
from rules.text import msg


def give_command(seat: Seat, encounter: Encounter, *, key: UUID, body: dict[str, Any]) -> Sitting:
    """Carry out a command, unless its key shows that this has been done. Return the table as it then stands."""
    command = commands.read(body)
    if isinstance(command, commands.Add):
        return _add(seat, encounter, [command], key=key, request=body)
    with locked(seat.campaign):
        sitting = _sit(seat, encounter)
        if not first_use(seat.campaign, key, [encounter.id, body]):
            return sitting
        _authorise(sitting, command, seat)
        if isinstance(command, commands.Undo):
            return _undo(seat, sitting, command)
        label = labels.describe(sitting.table, command)
        engine.play(sitting.table, command, sitting.viewer(seat))
        if command.type == "start":
            sitting.require_free_fighters()
        sitting.save(label, seat, getattr(command, "prompt", ""))
    return sitting


def add_line(
    seat: Seat,
    encounter: Encounter,
    *,
    key: UUID,
    line: str,
    side: str = "",
    alias: str = "",
    hidden: bool = False,
    apart: bool = False,
    itself: bool = False,
    make_up: bool = False,
) -> Sitting:
    """Bring in all whom a line names, as one command that one undo takes back."""
    require_gm(seat)
    entrants = muster.entrants(seat.campaign, line, apart=apart, itself=itself, make_up=make_up)
    if not entrants:
        raise Refusal(msg("Type a name."), "line")
    shared = {name: value for name, value in {"side": side, "alias": alias, "hidden": hidden}.items() if value}
    bodies = [{"type": "add"} | entrant | shared for entrant in entrants]
    return _add(seat, encounter, [commands.Add.read(body) for body in bodies], key=key, request=bodies)


def _add(seat: Seat, encounter: Encounter, adds: list[commands.Add], *, key: UUID, request: Any) -> Sitting:
    require_gm(seat)
    levies = levy(seat.campaign, adds)
    with locked(seat.campaign):
        sitting = _sit(seat, encounter)
        if first_use(seat.campaign, key, [encounter.id, request]):
            for command, ready in zip(adds, levies, strict=True):
                sitting.table.newcomers = recruit(sitting, command, ready)
                engine.play(sitting.table, command)
            sitting.require_free_fighters()
            sitting.save(labels.describe(sitting.table, adds[0]), seat)
    return sitting


def _sit(seat: Seat, encounter: Encounter) -> Sitting:
    encounter.refresh_from_db()
    encounter.campaign = seat.campaign
    return Sitting(encounter)


def _authorise(sitting: Sitting, command: commands.Command, seat: Seat) -> None:
    try:
        engine.authorise(sitting.table, command, sitting.viewer(seat))
    except Conflict:
        answered = sitting.encounter.steps.filter(prompt=getattr(command, "prompt", ""), by__isnull=False).last()
        if answered:
            raise Conflict(msg("{name} has already answered that.", name=str(answered.by))) from None
        raise


def latest_entry(encounter: Encounter) -> LogEntry | None:
    """The entry that an undo must name."""
    return (
        encounter.campaign.log.filter(scene=encounter.local_id, undone=False)
        .only("id", "step", "campaign")
        .order_by("-number")
        .first()
    )


def _undo(seat: Seat, present: Sitting, command: commands.Undo) -> Sitting:
    encounter = present.encounter
    latest = latest_entry(encounter)
    if latest is None or str(latest.id) != command.entry:
        raise Conflict(msg("Something else has happened since. Look again before you undo."))
    step = encounter.steps.filter(number=latest.step).first()
    if step is None:
        raise Refusal(msg("There is nothing left to undo."))
    rearmed = spoils.give_back(seat, present, Flow.load(step.flow))
    sitting = Sitting(encounter, step.flow)
    sitting.require_free_fighters()
    undo.take_back(sitting.table, present.table.flow, {who: Change(**what) for who, what in step.changes.items()})
    entries = encounter.campaign.log.filter(scene=encounter.local_id, number__lte=latest.number, step=step.number)
    entries.update(undone=True)
    step.delete()
    sitting.save(news=entries.filter(public_story__isnull=False).exists())
    return spoils.follow_up(sitting, rearmed)

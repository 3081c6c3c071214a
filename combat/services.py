"""Giving a fight its commands."""

from typing import Any
from uuid import UUID

from campaigns.locks import first_use, locked
from campaigns.models import LogEntry, Seat
from combat.models import Encounter
from combat.recruits import recruit
from combat.sitting import Sitting
from rules.errors import Conflict, Refusal
from rules.fight import commands, engine, labels, undo
from rules.tally import Change
from rules.text import msg


def give_command(seat: Seat, encounter: Encounter, *, key: UUID, body: dict[str, Any]) -> Sitting:
    """Carry out a command, unless its key shows that this has been done. Return the table as it then stands."""
    command = commands.read(body)
    with locked(seat.campaign):
        encounter.refresh_from_db()
        encounter.campaign = seat.campaign
        sitting = Sitting(encounter)
        if not first_use(seat.campaign, key, [encounter.id, body]):
            return sitting
        _authorise(sitting, command, seat)
        if isinstance(command, commands.Undo):
            return _undo(sitting, command)
        if isinstance(command, commands.Add):
            sitting.table.newcomers = recruit(sitting, command)
        label = labels.describe(sitting.table, command)
        engine.play(sitting.table, command, sitting.viewer(seat))
        if command.type in ("add", "start"):
            sitting.require_free_fighters()
        sitting.save(label, seat, getattr(command, "prompt", ""))
    return sitting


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


def _undo(present: Sitting, command: commands.Undo) -> Sitting:
    encounter = present.encounter
    latest = latest_entry(encounter)
    if latest is None or str(latest.id) != command.entry:
        raise Conflict(msg("Something else has happened since. Look again before you undo."))
    step = encounter.steps.filter(number=latest.step).first()
    if step is None:
        raise Refusal(msg("There is nothing left to undo."))
    sitting = Sitting(encounter, step.flow)
    sitting.require_free_fighters()
    undo.take_back(sitting.table, present.table.flow, {who: Change(**what) for who, what in step.changes.items()})
    entries = encounter.campaign.log.filter(scene=encounter.local_id, number__lte=latest.number, step=step.number)
    entries.update(undone=True)
    step.delete()
    sitting.save(news=entries.filter(public_story__isnull=False).exists())
    return sitting

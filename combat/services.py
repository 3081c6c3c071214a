"""Setting up fights, and giving them commands."""

import re
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import LogEntry, Seat
from characters.models import Character
from combat.models import Encounter, Status
from combat.sitting import Sitting
from rules.errors import Conflict, Refusal
from rules.fight import commands, engine, flow, labels, lineup, undo
from rules.tally import Change
from rules.text import msg


def create_encounter(
    seat: Seat, *, name: str, fighters: Sequence[Any], pace: str = "full", draft: bool = False
) -> Encounter:
    require_gm(seat)
    entrants = [commands.Entrant.read(fighter) for fighter in fighters]
    with locked(seat.campaign):
        status = Status.DRAFT if draft else Status.RUNNING
        sitting = Sitting(Encounter(campaign=seat.campaign, name=name, status=status, flow={"pace": pace}))
        lineup.make_room(sitting.table, sum(entrant.count or 1 for entrant in entrants))
        engine.set_up(sitting.table, ((entrant, _recruit(sitting, entrant)) for entrant in entrants))
        sitting.require_free_fighters()
        sitting.save()
        announce(seat.campaign_id, "encounters", gm_only=draft)
    return sitting.encounter


def _recruit(sitting: Sitting, entrant: commands.Entrant) -> list[flow.Character]:
    """The character itself or, with a count, fresh copies numbered after those already there."""
    lineup.make_room(sitting.table, entrant.count or 1)
    try:
        original = sitting.campaign.characters.present().get(id=entrant.character)
    except (Character.DoesNotExist, ValidationError):
        raise Refusal(msg("There is no such character in this campaign."), "character") from None
    if entrant.count is None:
        return [sitting.seat_character(original)]
    stem = original.name[:75]
    taken = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", row.name) for row in sitting.rows.values())
    last = max((int(match[1]) for match in taken if match), default=0)
    copies = [original.copy(f"{stem} {last + number}") for number in range(1, entrant.count + 1)]
    return [sitting.seat_character(row) for row in Character.objects.bulk_create(copies)]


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
            sitting.table.newcomers = _recruit(sitting, command)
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


def rename(seat: Seat, encounter: Encounter, *, name: str) -> None:
    require_gm(seat)
    with locked(seat.campaign):
        encounter.refresh_from_db()
        encounter.name = name
        Sitting(encounter).save()
        announce(seat.campaign_id, "encounters", gm_only=encounter.status == Status.DRAFT)

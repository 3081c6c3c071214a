"""Making a new campaign of an archive, all or nothing.

One transaction would hold up every other table on SQLite, so rows are written a few at a time. Until the last, the
campaign has no seat and counts as deleted, almost long enough ago to be purged: nobody can reach it, and if the server
dies the sweep erases it.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from campaigns import jobs
from campaigns.locks import writing
from campaigns.models import KEPT_AFTER_DELETION, Campaign, Role, Seat
from characters.awards.models import UNDER_WAY
from characters.awards.tasks import pay_award
from combat.models import Encounter
from combat.reading import Reading
from combat.sitting import Sitting
from roundkeeper.archive.checks import try_figures
from roundkeeper.archive.layout import Part
from roundkeeper.archive.parts import PARTS
from roundkeeper.archive.reading import ArchiveReader, blaming, open_archive
from roundkeeper.deletion.erasing import erase
from rules.errors import Forbidden, Refusal
from rules.fight import undo
from rules.tally import Change
from rules.text import msg

BATCH = 500
BATCH_BYTES = 2**19
ABANDONED_AFTER = timedelta(minutes=10)


def require_restorer(user: User) -> None:
    if user.is_demo:
        raise Forbidden(msg("A demo account cannot start a campaign. Sign up to make your own."))


def restore(*, user: User, file: "File[Any]") -> Seat:
    """The user's seat, as the new campaign's GM."""
    require_restorer(user)
    archive, counts = open_archive(file)
    with archive:
        reader = ArchiveReader(archive)
        (campaign,) = reader.rows(PARTS[0], 1)
        assert isinstance(campaign, Campaign)
        campaign.deleted = _almost_purged()
        with writing():
            campaign.save(force_insert=True)
        try:
            for part in PARTS[1:]:
                for batch in _batches(reader, part, counts[part.name]):
                    with blaming(part.file), writing():
                        part.model._base_manager.bulk_create(batch)
                    _mark(campaign, deleted=_almost_purged())
            return _open(campaign, user)
        except BaseException:
            for name in reader.stored_files:
                default_storage.delete(name)
            erase(campaign)
            raise


def _batches(reader: ArchiveReader, part: Part, count: int) -> Iterator[list[Model]]:
    """A row with a picture goes alone, since only its row leads the sweep to a file."""
    batch, start = [], reader.bytes_read
    for row in reader.rows(part, count):
        batch.append(row)
        if part.picture_field or len(batch) == BATCH or reader.bytes_read - start >= BATCH_BYTES:
            yield batch
            batch, start = [], reader.bytes_read
    if batch:
        yield batch


def _almost_purged() -> datetime:
    return timezone.now() - KEPT_AFTER_DELETION + ABANDONED_AFTER


def _mark(campaign: Campaign, *, deleted: datetime | None) -> None:
    """Too late once the sweep may have begun to erase it, as after a laptop's sleep."""
    with writing():
        kept = Campaign.with_deleted.filter(pk=campaign.pk, deleted__gt=timezone.now() - KEPT_AFTER_DELETION)
        if not kept.update(deleted=deleted):
            raise Refusal(msg("The restore was interrupted for too long. Send the archive again."), "file")
    campaign.deleted = deleted


def _open(campaign: Campaign, user: User) -> Seat:
    seat = Seat(campaign=campaign, user=user, role=Role.GM)
    for encounter_id in campaign.encounters.values_list("id", flat=True):
        encounter = campaign.encounters.get(id=encounter_id)
        with blaming(msg("the fight “{name}”", name=encounter.name)):
            _try_table(encounter, seat)
        _mark(campaign, deleted=_almost_purged())
    with writing():
        _mark(campaign, deleted=None)
        seat.save()
        for award_id in campaign.awards.filter(status__in=UNDER_WAY).values_list("id", flat=True):
            jobs.wake_on_commit(pay_award, award_id)
    return seat


def _try_table(encounter: Encounter, seat: Seat) -> None:
    """Open the fight as it stands, and as an undo would leave it. Nothing is saved."""
    present = Sitting(encounter)
    Reading(present, seat).as_json()
    if step := encounter.steps.order_by("number").last():
        before = Sitting(encounter, step.flow)
        undo.take_back(before.table, present.table.flow, {who: Change(**what) for who, what in step.changes.items()})
        for fighter in before.table.flow.fighters:
            try_figures(fighter.character.profile, fighter.character.tally)
        Reading(before, seat)

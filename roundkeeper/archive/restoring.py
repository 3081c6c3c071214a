"""Making a new campaign of an archive, all or nothing."""

import pickle
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from accounts.models import User
from campaigns import jobs
from campaigns.models import Campaign, Role, Seat
from characters.awards.models import UNDER_WAY
from characters.awards.tasks import pay_award
from combat.models import Encounter
from combat.reading import Reading
from combat.sitting import Sitting
from roundkeeper.archive.checks import try_figures
from roundkeeper.archive.layout import Part
from roundkeeper.archive.parts import PARTS
from roundkeeper.archive.reading import Reader, blaming, open_archive
from rules.errors import Forbidden
from rules.fight import undo
from rules.tally import Change
from rules.text import msg

BATCH = 500


def require_restorer(user: User) -> None:
    if user.is_demo:
        raise Forbidden(msg("A demo account cannot start a campaign. Sign up to make your own."))


def restore(*, user: User, file: "File[Any]") -> Seat:
    """The user's seat, as the new campaign's GM.

    Checking is the slow half, so it is done before the transaction, which on SQLite holds up every other table.
    The clean rows wait on disk meanwhile.
    """
    require_restorer(user)
    archive, counts = open_archive(file)
    reader = Reader(archive)
    try:
        with archive, TemporaryFile() as spool:
            batches = _set_aside(reader, counts, spool)
            spool.seek(0)
            with transaction.atomic():
                for part in batches:
                    with blaming(part.file):
                        part.model._base_manager.bulk_create(pickle.load(spool))  # noqa: S301 (written just above)
                return _open(reader.scope.campaign, user)
    except BaseException:
        for name in reader.stored_files:
            default_storage.delete(name)
        raise


def _set_aside(reader: Reader, counts: dict[str, int], spool: IO[bytes]) -> list[Part]:
    """Write every clean row to the spool, in batches. Gives the part of each batch."""
    batches = []
    for part in PARTS:
        rows = reader.rows(part, counts[part.name])
        while batch := list(islice(rows, BATCH)):
            pickle.dump(batch, spool)
            batches.append(part)
    return batches


def _open(campaign: Campaign, user: User) -> Seat:
    campaign = Campaign.objects.get(pk=campaign.pk)
    seat = Seat.objects.create(campaign=campaign, user=user, role=Role.GM)
    for encounter in campaign.encounters.iterator():
        with blaming(msg("the fight “{name}”", name=encounter.name)):
            _try_table(encounter, seat)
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

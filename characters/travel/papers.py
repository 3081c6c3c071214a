"""What a traveller takes along besides its sheet: the history of its XP, and of its changes."""

import uuid

from characters.awards.levelling import history
from characters.awards.models import Award, Grant, Status
from characters.history.models import Revision
from characters.models import Character


def carry_over(leaver: Character, comer: Character) -> None:
    """Copies, so that neither campaign's archive points into the other."""
    revisions = leaver.revisions.order_by("id").values("author", "lines", "is_public", "created")
    Revision.objects.bulk_create(Revision(character=comer, **revision) for revision in revisions)
    grants = list(history(leaver).reverse())
    for grant in grants:
        grant.award = _record_of(grant, leaver, comer)
        grant.pk, grant.number, grant.character = None, 0, comer
    Award.objects.bulk_create(grant.award for grant in grants)
    Grant.objects.bulk_create(grants)


def _record_of(grant: Grant, leaver: Character, comer: Character) -> Award:
    award, is_paid = grant.award, grant.is_paid
    return Award(
        campaign=comer.campaign,
        origin=award.origin or leaver.campaign.name,
        key=uuid.uuid4(),
        reason=award.reason,
        to_level=award.to_level,
        created=award.created,
        status=Status.DONE if is_paid else Status.REVERSED,
        is_backwards=not is_paid,
        total=1,
        paid=int(is_paid),
    )

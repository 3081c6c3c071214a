"""Who may reach a fight. A draft is the GM's alone, and 404 to anybody else."""

from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from accounts.models import User
from accounts.prepared import Prepared
from campaigns.access import Caller, require_gm
from campaigns.models import Seat
from combat.models import Encounter, encounters


@Prepared
def _seats(user_id: UUID, encounter_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(user_id=user_id, campaign__encounters=encounter_id)


def encounter_to_watch(request: Caller, encounter_id: UUID) -> tuple[Seat, Encounter]:
    seat, encounter = _seats.first(request.user.pk, encounter_id), encounters.first(encounter_id)
    if not (seat and encounter and encounter.is_visible_to(seat)):
        raise Http404
    seat.user, encounter.campaign = cast("User", request.user), seat.campaign
    return seat, encounter


def encounter_to_run(request: Caller, encounter_id: UUID) -> tuple[Seat, Encounter]:
    seat, encounter = encounter_to_watch(request, encounter_id)
    require_gm(seat)
    return seat, encounter

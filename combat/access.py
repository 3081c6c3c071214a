"""Who may reach a fight. A draft is the GM's alone, and 404 to anybody else."""

from typing import cast
from uuid import UUID

from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import Caller, require_gm
from campaigns.models import Seat
from combat.models import Encounter


def encounter_to_watch(request: Caller, encounter_id: UUID) -> tuple[Seat, Encounter]:
    seats = Seat.objects.select_related("campaign")
    seat = get_object_or_404(seats, user_id=request.user.pk, campaign__encounters=encounter_id)
    encounter = get_object_or_404(Encounter.objects.visible_to(seat), id=encounter_id)
    seat.user, encounter.campaign = cast("User", request.user), seat.campaign
    return seat, encounter


def encounter_to_run(request: Caller, encounter_id: UUID) -> tuple[Seat, Encounter]:
    seat, encounter = encounter_to_watch(request, encounter_id)
    require_gm(seat)
    return seat, encounter

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller, gm_seat_of
from campaigns.models import Seat
from characters.travel.models import Journey


def journey_to_answer(request: Caller, journey_id: UUID) -> tuple[Seat, Journey]:
    """Only a GM of the destination answers."""
    journey = get_object_or_404(Journey.objects.select_related("character__campaign"), id=journey_id)
    seat = gm_seat_of(request, journey.destination_id)
    journey.destination = seat.campaign
    return seat, journey

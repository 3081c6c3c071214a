from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller
from campaigns.models import Seat
from play.calls.models import Call


def call_to_read(request: Caller, call_id: UUID) -> tuple[Seat, Call]:
    """For a player, a secret call does not exist."""
    seats = Seat.objects.select_related("campaign", "user")
    seat = get_object_or_404(seats, user_id=request.user.pk, campaign__calls=call_id)
    return seat, get_object_or_404(seat.campaign.calls.visible_to(seat), id=call_id)

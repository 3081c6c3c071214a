"""Who may reach a campaign. A stranger gets 404, since even that it exists is not theirs to know."""

from typing import Any, Protocol
from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.models import Role, Seat
from rules.errors import Forbidden
from rules.text import msg


class Caller(Protocol):
    """A request of the pages or of the API."""

    @property
    def user(self) -> Any: ...


def seat_of(request: Caller, campaign_id: UUID) -> Seat:
    seats = Seat.objects.select_related("campaign", "user")
    return get_object_or_404(seats, campaign_id=campaign_id, user_id=request.user.pk)


def onlooker(seat: Seat) -> Seat:
    """Who reads a shared screen: a spectator to whom nothing belongs and nothing was confided. It is never saved."""
    return Seat(campaign_id=seat.campaign_id, user_id=seat.user_id, role=Role.SPECTATOR)


def gm_seat_of(request: Caller, campaign_id: UUID) -> Seat:
    seat = seat_of(request, campaign_id)
    require_gm(seat)
    return seat


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Forbidden(msg("Only a game master can do this."))


def member_for_gm(request: Caller, seat_id: UUID) -> Seat:
    """Somebody's seat in a campaign that the caller runs."""
    member = get_object_or_404(Seat.objects.select_related("campaign", "user"), id=seat_id)
    gm_seat_of(request, member.campaign_id)
    return member

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller, seat_of
from campaigns.models import Seat
from play.nights.models import Night


def night_of(request: Caller, night_id: UUID) -> tuple[Seat, Night]:
    night = get_object_or_404(Night.objects.select_related("campaign", "award"), id=night_id)
    return seat_of(request, night.campaign_id), night

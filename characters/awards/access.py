from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller, gm_seat_of
from campaigns.models import Seat
from characters.awards.models import Award, Deed


def award_for_gm(request: Caller, award_id: UUID) -> tuple[Seat, Award]:
    """Awards name NPCs, so they are the GM's. Players learn of their own from the log."""
    award = get_object_or_404(Award, id=award_id)
    return gm_seat_of(request, award.campaign_id), award


def deed_for_gm(request: Caller, deed_id: UUID) -> tuple[Seat, Deed]:
    deed = get_object_or_404(Deed, id=deed_id)
    return gm_seat_of(request, deed.campaign_id), deed

from uuid import UUID

from campaigns.access import Caller, require_gm, seat_of
from campaigns.models import Seat


def reader_of(request: Caller, campaign_id: UUID, section: str) -> Seat:
    """The tables that hold sheets are the GM's."""
    seat = seat_of(request, campaign_id)
    if section in seat.campaign.game.library_model.sheet_tables:
        require_gm(seat)
    return seat

"""Who may reach a page. One that is not the caller's to read gets 404, as if it had never been written."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller, seat_of
from campaigns.journal.models import Illustration, Page
from campaigns.models import Seat
from rules.errors import Forbidden
from rules.text import msg


def page_to_read(request: Caller, page_id: UUID) -> tuple[Seat, Page]:
    seat = seat_of(request, get_object_or_404(Page.objects.only("campaign"), id=page_id).campaign_id)
    return seat, get_object_or_404(Page.objects.visible_to(seat), id=page_id)


def page_to_write(request: Caller, page_id: UUID) -> tuple[Seat, Page]:
    seat, page = page_to_read(request, page_id)
    require_writer(seat)
    return seat, page


def illustration_to_see(request: Caller, illustration_id: UUID) -> tuple[Seat, Illustration]:
    illustration = get_object_or_404(Illustration.objects.exclude(picture=None), id=illustration_id)
    seat, illustration.page = page_to_read(request, illustration.page_id)
    return seat, illustration


def require_writer(seat: Seat) -> None:
    if not seat.plays:
        raise Forbidden(msg("A spectator cannot write in the journal."))


def require_keeper(seat: Seat, page: Page) -> None:
    if not page.obeys(seat):
        raise Forbidden(msg("Only the page’s author or a game master can do this."))

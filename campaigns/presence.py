"""Who is at the table. Each open page has a row, which its socket makes, renews now and then, and deletes."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.locks import writing
from campaigns.models import Presence, Seat

RENEW_SECONDS = 60
# A row outlives its socket only if the process dies.
LAPSE = timedelta(seconds=3 * RENEW_SECONDS)


def arrive(seat: Seat, socket: str) -> None:
    record({socket: seat})


def leave(socket: str) -> None:
    record({socket: None})


def record(pages: Mapping[str, Seat | None]) -> None:
    """Each socket's seat, or None for one that has closed. A seat may have been removed since its page spoke."""
    now, wanted = timezone.now(), {socket: seat.id for socket, seat in pages.items() if seat}
    with writing():
        seats = set(Seat.objects.filter(id__in=wanted.values()).values_list("id", flat=True))
        Presence.objects.filter(Q(socket__in=pages) | Q(seat__in=seats, seen__lt=now - LAPSE)).delete()
        Presence.objects.bulk_create(
            Presence(socket=socket, seat_id=seat_id, seen=now) for socket, seat_id in wanted.items() if seat_id in seats
        )


def here_with(seat: Seat) -> QuerySet[Seat]:
    pages = Presence.objects.filter(seen__gte=timezone.now() - LAPSE)
    seats = Seat.objects.filter(campaign_id=seat.campaign_id, id__in=pages.values("seat"))
    return seats.select_related("user").order_by("joined")

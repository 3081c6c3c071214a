"""Who is at the table. Each open page has a row, which its socket makes, renews now and then, and deletes."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locks import writing
from campaigns.models import Presence, Seat

RENEW_SECONDS = 60
# A row outlives its socket only if the process dies.
LAPSE = timedelta(seconds=3 * RENEW_SECONDS)


def arrive(seat: Seat, socket: str) -> None:
    with writing():
        Presence.objects.filter(seat=seat, seen__lt=timezone.now() - LAPSE).delete()
        Presence(socket=socket, seat=seat, seen=timezone.now()).save()


def leave(socket: str) -> None:
    with writing():
        Presence.objects.filter(socket=socket).delete()


def here_with(seat: Seat) -> QuerySet[Seat]:
    pages = Presence.objects.filter(seen__gte=timezone.now() - LAPSE)
    seats = Seat.objects.filter(campaign_id=seat.campaign_id, id__in=pages.values("seat"))
    return seats.select_related("user").order_by("joined")

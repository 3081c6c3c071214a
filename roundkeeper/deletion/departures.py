"""Taking back the leaving of a campaign. Somebody whom a GM removes has no such way back."""

from django.db.models import QuerySet
from django.dispatch import receiver
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Campaign, Seat
from campaigns.signals import seat_given_up
from characters.signals import report_change
from roundkeeper.deletion.models import TIME_TO_COME_BACK, Departure


@receiver(seat_given_up)
def note_departure(seat: Seat, of_own_will: bool, **_signal: object) -> None:
    Departure.objects.filter(campaign=seat.campaign, user=seat.user).delete()
    if of_own_will:
        owned = list(seat.characters.values_list("local_id", flat=True))
        Departure.objects.create(campaign=seat.campaign, user=seat.user, role=seat.role, characters=owned)


def recent_departures(user: User) -> QuerySet[Departure]:
    return Departure.objects.filter(user=user, created__gt=timezone.now() - TIME_TO_COME_BACK)


def come_back(user: User, campaign: Campaign) -> Seat:
    """With the same role, and those of their characters that the GM has given to nobody else."""
    with locked(campaign):
        departure = get_object_or_404(recent_departures(user), campaign=campaign)
        seat, _is_new = campaign.seats.get_or_create(user=user, defaults={"role": departure.role})
        campaign.characters.filter(local_id__in=departure.characters, owner=None).update(owner=seat)
        departure.delete()
        report_change(campaign, list(seat.characters.present()))
        announce(campaign.id, "members")
    return seat


def forget_departures() -> None:
    Departure.objects.filter(created__lte=timezone.now() - TIME_TO_COME_BACK).delete()

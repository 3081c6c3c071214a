"""A deleted campaign keeps its rows until it is purged. The managers of `campaigns.models` hide it meanwhile."""

from contextlib import ExitStack

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import limits
from accounts.models import User
from accounts.services import require_own_account
from campaigns import live
from campaigns.locks import locked
from campaigns.members import remove_member
from campaigns.models import KEPT_AFTER_DELETION, Campaign, Role
from characters.travel.models import Journey
from roundkeeper.deletion.erasing import erase
from rules.errors import Forbidden, Refusal
from rules.text import msg


def delete_campaign(campaign: Campaign, *, name: str) -> None:
    """Journeys to and from it are called off, since they wait in campaigns that go on."""
    if campaign.is_demo:
        raise Forbidden(msg("The demo campaign cannot be deleted."))
    if name.casefold().split() != campaign.name.casefold().split():
        raise Refusal(msg("To delete this campaign, type its name: {name}", name=campaign.name), "name")
    with locked(campaign):
        for seat in campaign.seats.all():
            live.dismiss(campaign.id, seat.user_id)
        Journey.objects.filter(Q(destination=campaign) | Q(character__campaign=campaign)).delete()
        campaign.deleted = timezone.now()
        campaign.save(update_fields=["deleted"])


def restorable_by(user: User) -> QuerySet[Campaign]:
    recent = Campaign.with_deleted.filter(deleted__gt=timezone.now() - KEPT_AFTER_DELETION)
    return recent.filter(seats__user=user, seats__role=Role.GM).order_by("-deleted")


def undelete_campaign(campaign: Campaign) -> None:
    Campaign.with_deleted.filter(pk=campaign.pk).update(deleted=None)


def purge_campaigns() -> None:
    """Erase the campaigns that can no longer be brought back. Their pictures' files go with their rows."""
    for campaign in Campaign.with_deleted.filter(deleted__lte=timezone.now() - KEPT_AFTER_DELETION):
        erase(campaign)


def solitary_campaigns(user: User) -> QuerySet[Campaign]:
    """Those with no other member, which go with the account."""
    others = User.objects.exclude(pk=user.pk)
    return Campaign.with_deleted.filter(seats__user=user).exclude(seats__user__in=others).order_by("name")


def campaigns_that_need(user: User) -> list[str]:
    """The names of those whose other members would be left with no game master."""
    names = []
    for seat in user.seats.filter(role=Role.GM).select_related("campaign").order_by("campaign__name"):
        roles = set(seat.campaign.seats.exclude(pk=seat.pk).values_list("role", flat=True))
        if roles and Role.GM not in roles:
            names.append(seat.campaign.name)
    return names


def delete_account(user: User, *, password: str = "") -> None:
    """Their characters stay in the campaigns that go on, in the GM's hands."""
    require_own_account(user)
    with limits.trying_a_password(user.username):
        if not user.is_guest and not user.check_password(password):
            raise Refusal(msg("This is not your password."), "password")
    with ExitStack() as locks:
        for campaign in Campaign.objects.filter(seats__user=user).order_by("id"):
            locks.enter_context(locked(campaign))
        locks.enter_context(transaction.atomic())
        if names := campaigns_that_need(user):
            raise Refusal(
                msg(
                    "You are the last game master of: {names}. Give that role away, or delete the campaign.",
                    names=", ".join(names),
                )
            )
        for campaign in solitary_campaigns(user):
            live.dismiss(campaign.id, user.pk)
            campaign.delete()
        for seat in user.seats.all():
            remove_member(seat)
        user.delete()

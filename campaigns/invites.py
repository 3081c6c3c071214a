"""The two links into a campaign: an invite gives a new seat, and a handover gives a guest's seat back."""

from datetime import timedelta

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User, digest
from accounts.services import create_guest
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.members import report_move, require_open_table
from campaigns.models import Campaign, Handover, Invite, Seat, new_code
from campaigns.signals import player_returned
from rules.errors import Forbidden, Refusal, TooMuch
from rules.text import fold, msg

MOST_INVITES = 100
HANDOVER_HOURS = 24


def create_invite(campaign: Campaign, *, role: str, former_player: str = "") -> Invite:
    require_open_table(campaign)
    with locked(campaign):
        if campaign.invites.count() >= MOST_INVITES:
            raise TooMuch(msg("A campaign holds at most {limit} invites. Revoke one first.", limit=MOST_INVITES))
        announce(campaign.id, "members", gm_only=True)
        return campaign.invites.create(role=role, former_player=former_player)


def revoke_invite(invite: Invite) -> None:
    with locked(invite.campaign):
        invite.delete()
        announce(invite.campaign_id, "members", gm_only=True)


def accept_invite(invite: Invite, *, user: User | None = None, name: str = "") -> Seat:
    """Seat a user, or else a new guest of that name. Somebody who has a seat keeps it as it is."""
    with locked(invite.campaign):
        invite = get_object_or_404(Invite, pk=invite.pk)
        if user is None:
            _require_free_name(invite.campaign, name)
        seat, is_new = invite.campaign.seats.get_or_create(user=_newcomer(user, name), defaults={"role": invite.role})
        is_claim = bool(invite.former_player) and seat.role == invite.role
        if is_claim:
            player_returned.send(Seat, seat=seat, former_player=invite.former_player)
            invite.delete()
        if is_new or is_claim:
            announce(invite.campaign_id, "members")
    return seat


def _require_free_name(campaign: Campaign, name: str) -> None:
    """It is most likely the same person, in another browser. A name alone cannot be enough to take their seat."""
    if any(fold(str(seat)) == fold(name) for seat in campaign.seats.select_related("user")):
        cause = msg(
            "{name} already has a seat here. If that is you, log in, or ask your game master for a link back to it. "
            "If not, choose another name.",
            name=name,
        )
        raise Refusal(cause, "name")


def create_handover(member: Seat) -> tuple[Handover, str]:
    """A handover and its code, which can never be read again. It replaces any earlier one for that seat."""
    require_open_table(member.campaign)
    if not member.user.is_guest:
        raise Refusal(msg("{name} has a password, and can log in from any device.", name=str(member)))
    code = new_code()
    terms = {"digest": digest(code), "expires": timezone.now() + timedelta(hours=HANDOVER_HOURS)}
    with locked(member.campaign):
        handover, _is_new = Handover.objects.update_or_create(seat=member, defaults=terms)
    return handover, code


def open_handovers(code: str) -> QuerySet[Handover]:
    """The handover with this code, unless it is used or out of date, or its guest has since set a password."""
    return Handover.objects.filter(digest=digest(code), expires__gt=timezone.now(), seat__user__is_guest=True)


def accept_handover(handover: Handover, *, user: User | None = None, name: str = "") -> Seat:
    """Move the seat, with its characters, to a user or else a new guest. The old guest's other seats stay theirs."""
    campaign = handover.seat.campaign
    with locked(campaign):
        handover = get_object_or_404(Handover, digest=handover.digest)
        if user and campaign.seats.filter(user=user).exists():
            raise Refusal(msg("You already have a seat in this campaign. Leave it first, to take this one."))
        seat = handover.seat
        report_move(seat)
        seat.user = _newcomer(user, name)
        seat.save(update_fields=["user"])
        handover.delete()
    return seat


def _newcomer(user: User | None, name: str) -> User:
    if user and user.is_demo:
        raise Forbidden(msg("A demo account cannot join a campaign."))
    return user or create_guest(name=name)

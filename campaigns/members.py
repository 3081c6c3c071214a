"""Changing who sits at a campaign's table. There is always a game master."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns import live
from campaigns.locks import locked
from campaigns.models import Campaign, Handover, Role, Seat
from campaigns.signals import seat_given_up
from rules.errors import Forbidden, Refusal
from rules.text import msg


def members_of(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.select_related("user").order_by("role", "joined")


def require_open_table(campaign: Campaign) -> None:
    if campaign.is_demo:
        raise Forbidden(msg("Nobody can join or leave the demo campaign, nor change their role in it."))


def change_role(member: Seat, *, role: str) -> Seat:
    require_open_table(member.campaign)
    with locked(member.campaign):
        member = get_object_or_404(Seat, pk=member.pk)
        if role != member.role:
            _step_down(member)
            member.role = role
            member.save(update_fields=["role"])
            report_move(member)
    return member


def remove_member(member: Seat, *, of_own_will: bool = False) -> None:
    """Their characters stay in the campaign, in the GM's hands."""
    require_open_table(member.campaign)
    with locked(member.campaign):
        member = get_object_or_404(Seat, pk=member.pk)
        _step_down(member)
        report_move(member)
        seat_given_up.send(Seat, seat=member, of_own_will=of_own_will)
        member.delete()


def report_move(member: Seat) -> None:
    """Close the sockets that were opened with this seat as it was, and tell everybody else."""
    live.dismiss(member.campaign_id, member.user_id)
    live.announce(member.campaign_id, "members", "characters")


def _step_down(member: Seat) -> None:
    """A game master has seen the links that lead back to power, so those go with them."""
    if not member.is_gm:
        return
    campaign = member.campaign
    if not campaign.seats.filter(role=Role.GM).exclude(pk=member.pk).exists():
        raise Refusal(msg("A campaign needs a game master. Give that role to somebody else first."))
    campaign.invites.filter(role=Role.GM).delete()
    Handover.objects.filter(seat__campaign=campaign).delete()

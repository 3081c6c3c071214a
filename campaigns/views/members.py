"""The People page, and what is done from it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.addresses import public_url
from campaigns import invites, members
from campaigns.access import gm_seat_of, member_for_gm, seat_of
from campaigns.forms import RoleForm
from campaigns.models import Invite, Role, Seat
from campaigns.notices import offer_undo


@require_GET
@login_required
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _people_page(request, seat_of(request, campaign_id))


@require_POST
@login_required
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return _people_page(request, seat, form=form)
    invites.create_invite(seat.campaign, **form.cleaned_data)
    return redirect("members", campaign_id)


@require_POST
@login_required
def revoke_invite(request: HttpRequest, code: str) -> HttpResponse:
    invite = get_object_or_404(Invite, code=code)
    gm_seat_of(request, invite.campaign_id)
    invites.revoke_invite(invite)
    messages.success(request, _("That link no longer works. Those who came in by it keep their seats."))
    return redirect("members", invite.campaign_id)


@require_POST
@login_required
def change_role(request: HttpRequest, seat_id: UUID) -> HttpResponse:
    member = member_for_gm(request, seat_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return _people_page(request, seat_of(request, member.campaign_id), form=form)
    members.change_role(member, **form.cleaned_data)
    return redirect("members", member.campaign_id)


@require_POST
@login_required
def remove(request: HttpRequest, seat_id: UUID) -> HttpResponse:
    member = member_for_gm(request, seat_id)
    if member.user == request.user:
        return leave(request, member.campaign_id)
    members.remove_member(member)
    message = _("%(name)s is out of the campaign. Revoke any invite link that could bring them back.")
    messages.success(request, message % {"name": member})
    return redirect("members", member.campaign_id)


@require_POST
@login_required
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    members.remove_member(seat, of_own_will=True)
    text = _("You have left %(campaign)s.") % {"campaign": seat.campaign}
    offer_undo(request, text, reverse("come-back", args=[campaign_id]))
    return redirect("home")


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def hand_over(request: HttpRequest, seat_id: UUID) -> HttpResponse:
    """The link is shown once, on a page that makes no other when it is reloaded."""
    member = member_for_gm(request, seat_id)
    if request.method == "POST":
        _handover, request.session[f"handover.{seat_id}"] = invites.create_handover(member)
        return redirect("member-handover", seat_id)
    if not (code := request.session.pop(f"handover.{seat_id}", None)):
        return redirect("members", member.campaign_id)
    context = {
        "seat": seat_of(request, member.campaign_id),
        "member": member,
        "link": public_url(request, reverse("take-seat", args=[code])),
        "hours": invites.HANDOVER_HOURS,
    }
    return render(request, "campaigns/handover.html", context)


def _people_page(request: HttpRequest, seat: Seat, **shown: Any) -> HttpResponse:
    everybody = list(members.members_of(seat.campaign))
    links = seat.campaign.invites.all() if seat.is_gm else []
    context = {
        "seat": seat,
        "members": everybody,
        "is_last_gm": [member for member in everybody if member.is_gm] == [seat],
        "invites": [(invite, public_url(request, invite.get_absolute_url())) for invite in links],
        "roles": Role.choices,
        "form": RoleForm(),
    }
    return render(request, "campaigns/members.html", context | shown)

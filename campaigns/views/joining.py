"""Where a link lands. Opening one changes nothing, since chat programs open links to preview them."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts import limits
from accounts.forms import NameForm
from campaigns import invites
from campaigns.fields import show_refusal
from campaigns.models import Invite, Role, Seat
from rules.errors import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with limits.trying_a_code(request):
            invite = get_object_or_404(Invite, code=code)
    except Http404:
        return render(request, "campaigns/dead_link.html", status=404)
    seated = invite.campaign.seats.filter(user=request.user).first() if request.user.is_authenticated else None
    if seated and not (invite.former_player and seated.role == invite.role):
        return redirect(invite.campaign)
    form = NameForm(request.POST if request.method == "POST" else None)
    if seat := _sit_down(request, form, partial(invites.accept_invite, invite)):
        return redirect("roster" if seat.role == Role.PLAYER else "campaign", seat.campaign_id)
    return render(request, "campaigns/join.html", {"campaign": invite.campaign, "invite": invite, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, handover_code: str) -> HttpResponse:
    try:
        with limits.trying_a_code(request):
            handover = get_object_or_404(invites.open_handovers(handover_code))
    except Http404:
        return render(request, "campaigns/dead_link.html", status=404)
    member = handover.seat
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": str(member)})
    if _sit_down(request, form, partial(invites.accept_handover, handover)):
        return redirect(member.campaign)
    return render(request, "campaigns/join.html", {"campaign": member.campaign, "member": member, "form": form})


def _sit_down(request: HttpRequest, form: NameForm, accept: Callable[..., Seat]) -> Seat | None:
    """Somebody who is logged in only confirms. Anybody else gives a name, and is logged in as a guest."""
    if request.method == "POST" and request.user.is_authenticated:
        return accept(user=request.user)
    if not form.is_valid():
        return None
    limits.GUESTS.spend(limits.address_of(request))
    try:
        seat = accept(**form.cleaned_data)
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None
    login(request, seat.user)
    return seat

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import require_gm, seat_of
from campaigns.fields import show_refusal
from campaigns.models import Seat
from characters.access import character_to_play, character_to_read
from characters.models import Character
from characters.upkeep import services
from characters.upkeep.forms import LAST_ACTION, PartyRestForm, PowerForm, RestForm, SwitchForm, TendForm, WakeForm
from characters.views import sheet_context
from rules.errors import Refusal


def _went_through(form: forms.Form, change: Callable[[dict[str, Any]], None]) -> bool:
    if form.is_valid():
        try:
            change(form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return not form.errors


def _refused(request: HttpRequest, seat: Seat, character: Character, **form: forms.Form) -> HttpResponse:
    character.refresh_from_db()
    return render(request, "characters/sheet.html", sheet_context(seat, character, request) | form, status=400)


@login_required
@require_POST
def tend(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = TendForm(request.POST, character)
    if _went_through(form, lambda given: services.tend(seat, character, tending=form.tending(), key=given["key"])):
        action = "" if form.tending().action == "dismiss" else form["action"].value()
        request.session[LAST_ACTION] = request.session.get(LAST_ACTION, {}) | {str(character.id): action}
        return redirect(character)
    return _refused(request, seat, character, tend_form=form)


@login_required
@require_POST
def use_power(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = PowerForm(request.POST)

    def use(given: dict[str, Any]) -> None:
        services.use_power(seat, character, **given)

    return redirect(character) if _went_through(form, use) else _refused(request, seat, character, power_form=form)


@login_required
@require_POST
def switch(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = SwitchForm(request.POST)

    def flip(given: dict[str, Any]) -> None:
        services.switch_modifier(seat, character, name=given["on"] or given["off"], on=bool(given["on"]))

    return redirect(character) if _went_through(form, flip) else _refused(request, seat, character, switch_form=form)


@login_required
@require_POST
def wake(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    require_gm(seat)
    form = WakeForm(request.POST, character)
    if not _went_through(form, lambda given: services.try_to_wake(seat, character, **given)):
        return _refused(request, seat, character, wake_form=form)
    if character.profile.coma(character.spent):
        messages.warning(request, _("%(name)s stays in a coma. The dice are in the log.") % {"name": character.name})
    else:
        messages.success(request, _("%(name)s wakes. The dice are in the log.") % {"name": character.name})
    return redirect(character)


@login_required
@require_POST
def rest(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    require_gm(seat)
    form = RestForm(request.POST)
    if _went_through(form, lambda given: services.rest(seat, [character], **given)):
        return redirect(character)
    return _refused(request, seat, character, rest_form=form)


@login_required
@require_http_methods(["GET", "POST"])
def party_rest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    require_gm(seat)
    form = PartyRestForm(request.POST or None, seat.campaign)
    if _went_through(form, lambda given: services.rest(seat, **given)) and form.is_bound:
        messages.success(request, _("The party has rested."))
        return redirect("party-rest", campaign_id)
    return render(request, "upkeep/rest.html", {"seat": seat, "form": form}, status=400 if form.is_bound else 200)

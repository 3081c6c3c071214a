from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_seat_of, seat_of
from campaigns.fields import show_refusal
from campaigns.models import Seat
from characters.access import character_to_play
from play.calls import services
from play.calls.access import call_to_read
from play.calls.cards import cards, put_away
from play.calls.chances import die_for
from play.calls.forms import AnswerForm, CallForm
from rules.errors import Conflict, Refusal


@login_required
@require_safe
def calls(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _cards(request, seat_of(request, campaign_id))


@login_required
@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat_of(request, campaign_id)
    form = CallForm(request.POST or None, seat.campaign)
    if form.is_valid():
        try:
            services.ask(seat, **form.request())
            return redirect(seat.campaign)
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "calls/ask.html", {"seat": seat, "form": form}, status=400 if form.errors else 200)


@login_required
@require_POST
def answer(request: HttpRequest, call_id: UUID, character_id: UUID) -> HttpResponse:
    seat, call = call_to_read(request, call_id)
    row = get_object_or_404(call.answers, character=character_id)
    _seat, character = character_to_play(request, character_id)
    form = AnswerForm(request.POST, row, sides=die_for(character, call) or 0)
    if form.is_valid():
        try:
            services.answer(seat, call, character, faces=form.cleaned_data["dice"])
        except Conflict:
            raise
        except Refusal as refusal:
            show_refusal(form, refusal)
    return _cards(request, seat, form if form.errors else None)


@login_required
@require_POST
def close(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, call = call_to_read(request, call_id)
    services.close(seat, call)
    return _cards(request, seat)


@login_required
@require_POST
def remove(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, call = call_to_read(request, call_id)
    services.remove(seat, call)
    return _cards(request, seat)


@login_required
@require_POST
def dismiss(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, call = call_to_read(request, call_id)
    put_away(seat, call)
    return _cards(request, seat)


def _cards(request: HttpRequest, seat: Seat, refused: AnswerForm | None = None) -> HttpResponse:
    return render(request, "calls/cards.html#cards", cards(seat, refused), status=400 if refused else 200)

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.fields import show_refusal
from characters.access import character_to_play
from characters.engagements import engagements
from characters.travel import services
from characters.travel.access import journey_to_answer
from characters.travel.forms import TravelForm
from rules.errors import Refusal


@login_required
@require_http_methods(["GET", "POST"])
def travel(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = TravelForm(request.POST or None, seat=seat)
    if form.is_valid():
        try:
            services.ask(seat, character, **form.cleaned_data)
            return redirect("character-travel", character.id)
        except Refusal as refusal:
            show_refusal(form, refusal)
    fight = engagements(seat.campaign).get(character.local_id)
    context = {"seat": seat, "character": character, "form": form, "excuse": fight and fight.excuse(character.name)}
    return render(request, "travel/travel.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def withdraw(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    services.withdraw(seat, character)
    return redirect(character)


@login_required
@require_POST
def consent(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    return redirect(services.consent(*journey_to_answer(request, journey_id)))


@login_required
@require_POST
def decline(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    seat, journey = journey_to_answer(request, journey_id)
    services.decline(seat, journey)
    return redirect("roster", seat.campaign_id)

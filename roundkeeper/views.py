"""The home page, and a campaign's own."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import seat_of
from campaigns.words import say
from characters.models import Character
from combat.models import Encounter, Status
from roundkeeper.deletion.services import restorable_by
from roundkeeper.demo.doors import demos_on_offer
from roundkeeper.questions.waiting import questions_for
from rules.games import GAMES

PARTY_SHOWN = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        games = [(say(game.title), say(game.pitch)) for game in GAMES.values()]
        return render(request, "roundkeeper/landing.html", {"demos": demos_on_offer(), "games": games})
    seats = request.user.seats.select_related("campaign").order_by("-joined")
    running = Encounter.objects.filter(status=Status.RUNNING, campaign__seats__user=request.user)
    context = {"demos": demos_on_offer(), "seats": seats, "fighting": set(running.values_list("campaign", flat=True))}
    context["questions"] = questions_for(request.user)
    return render(request, "roundkeeper/home.html", context | {"deleted": restorable_by(request.user)})


@require_safe
@login_required
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    heroes = seat.campaign.characters.party().prefetch_related("owner__user")
    context = {
        "seat": seat,
        "fights": Encounter.objects.filter(campaign=seat.campaign, status=Status.RUNNING).only("name").order_by("name"),
        "party": heroes[:PARTY_SHOWN],
        "is_alone": seat.campaign.seats.count() == 1,
        "has_character": Character.objects.filter(owner=seat).party().exists(),
    }
    return render(request, "roundkeeper/campaign.html", context)

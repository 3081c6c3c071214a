"""The questions that wait for a seat on another page than the one that it is reading."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.views.decorators.http import require_safe

from campaigns.access import seat_of
from campaigns.models import Seat
from combat.models import Encounter, Status
from roundkeeper.questions.waiting import holding_up_play
from roundkeeper.whereabouts import page_of

PAGES_WITH_GROUP_CHECKS = ("campaign", "encounter")


def banner(seat: Seat, page: ResolverMatch | None, path: str) -> dict[str, Any]:
    """A table's own fight is not among the topics, so that its commands cost no second request."""
    route = page.url_name if page else None
    fights = Encounter.objects.filter(campaign_id=seat.campaign_id, status=Status.RUNNING).only("id")
    return {
        "seat": seat,
        "path": path,
        "topics": [fight.topic for fight in fights if fight.get_absolute_url() != path],
        "questions": [
            question
            for question in holding_up_play(seat)
            if question.link != path and not (question.kind == "check" and route in PAGES_WITH_GROUP_CHECKS)
        ],
    }


@require_safe
@login_required
def asked(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    context = banner(seat_of(request, campaign_id), page_of(request), request.GET.get("page", ""))
    return render(request, "roundkeeper/asked.html", context)

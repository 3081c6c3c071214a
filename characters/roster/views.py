from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import seat_of
from characters import services
from characters.access import character_to_play, character_to_restore
from characters.models import Kind
from characters.roster.finding import find
from characters.roster.forms import FilterForm, StandingForm
from characters.roster.party import heroes

PAGE_SIZE = 48


@login_required
@require_GET
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    form = FilterForm(request.GET, seat)
    party_first = Case(*(When(kind=kind, then=place) for place, kind in enumerate(Kind.values)))
    found = find(seat, **form.filters()).order_by(party_first, "sort_name", "id")
    # Only ids are sorted, since sheets are heavy and there may be thousands.
    page = Paginator(found.values_list("id", flat=True), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "seat": seat,
        "form": form,
        "page": page,
        "characters": found.filter(id__in=list(page)).select_related("owner__user"),
        "needs_one": seat.plays and not seat.is_gm and not seat.characters.active().exists(),
    }
    return render(request, "characters/roster.html", context)


@login_required
@require_GET
def party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(request, campaign_id)
    context = {"seat": seat, "heroes": heroes(seat.campaign), "count": seat.campaign.characters.party().count()}
    return render(request, "roster/party.html", context)


@login_required
@require_POST
def standing(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_play(request, character_id)
    form = StandingForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    services.update_character(seat, character, **form.cleaned_data)
    return redirect(character)


@login_required
@require_POST
def restore(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_restore(request, character_id)
    services.restore_character(seat, character)
    messages.success(request, _("%(name)s is back.") % {"name": character.name})
    return redirect(character)

"""A sheet for paper. Each game lays out its own, in `games/KEY/print.html`."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.models import Seat
from characters.access import character_to_read
from characters.models import Character
from characters.suits import pairings
from rules import clips, lasting


def shared_with_print(seat: Seat, character: Character) -> dict[str, Any]:
    """What the sheet on the screen and the one on paper both show."""
    profile, tally = character.profile, character.spent
    return {
        "pairings": pairings(seat, character),
        "effects": lasting.borne(tally),
        "gear": [gear.model_copy(update={"quantity": clips.left(gear, tally)}) for gear in profile.sheet.gear],
        "protections": profile.protections(tally),
    }


@login_required
@require_GET
def printed_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_to_read(request, character_id)
    profile, tally = character.profile, character.spent
    context = {
        "character": character,
        "profile": profile,
        "sheet": profile.sheet,
        "named": seat.campaign.rulebook.library.with_names(profile.sheet),
        "gauges": profile.gauges(tally),
        "glance": profile.glance(tally),
        "arms": [(arm, arm.shots_left(tally)) for arm in profile.arms],
        "in_play": profile.in_play(tally),
    } | shared_with_print(seat, character)
    return render(request, f"games/{seat.campaign.system}/print.html", context)

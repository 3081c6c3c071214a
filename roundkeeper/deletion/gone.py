"""Where an open page goes when what it showed is taken away: to the nearest list, with a line that says why.

Of a thing that is secret, the line tells no more than it would if the thing did not exist.
"""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts.access import user_of
from campaigns.models import Campaign, Seat
from campaigns.notices import offer_undo
from characters.models import Character
from roundkeeper.deletion.departures import recent_departures
from roundkeeper.deletion.services import restorable_by
from roundkeeper.whereabouts import page_of


@require_GET
@login_required
def gone(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = Seat.objects.filter(campaign_id=campaign_id, user=user_of(request)).first()
    if seat is None:
        tell_of_campaign(request, campaign_id)
        return redirect("home")
    match page.kwargs if (page := page_of(request)) else {}:
        case {"character_id": character_id}:
            _tell_of_character(request, seat, character_id)
            return redirect("roster", campaign_id)
        case {"encounter_id": _encounter_id}:
            messages.info(request, _("A game master has taken that fight off the table."))
            return redirect("encounters", campaign_id)
        case {"page_id": _page_id}:
            messages.info(request, _("That page has been deleted or hidden."))
            return redirect("journal", campaign_id)
    messages.info(request, _("That page is no longer open to you."))
    return redirect("campaign", campaign_id)


def tell_of_campaign(request: HttpRequest, campaign_id: UUID) -> None:
    user = user_of(request)
    if campaign := Campaign.with_deleted.filter(id=campaign_id, seats__user=user).first():
        text = _("“%(campaign)s” has been deleted.") % {"campaign": campaign}
        if campaign in restorable_by(user):
            offer_undo(request, text, reverse("campaign-undelete", args=[campaign_id]))
        else:
            messages.info(request, text)
    elif departure := recent_departures(user).filter(campaign=campaign_id).first():
        text = _("You have left %(campaign)s.") % {"campaign": departure.campaign}
        offer_undo(request, text, reverse("come-back", args=[campaign_id]))
    else:
        messages.info(request, _("You no longer have a seat in that campaign. Its game master can invite you again."))


def _tell_of_character(request: HttpRequest, seat: Seat, character_id: UUID) -> None:
    character = seat.campaign.characters.filter(id=character_id).exclude(deleted=None).first()
    if character is None or not character.is_open_to(seat):
        messages.info(request, _("That sheet is no longer open to you."))
    elif character.has_departed:
        messages.info(request, _("%(name)s has left for another campaign.") % {"name": character.name})
    elif character in Character.objects.restorable_by(seat).filter(id=character_id):
        text = _("%(name)s has been deleted.") % {"name": character.name}
        offer_undo(request, text, reverse("character-restore", args=[character_id]))
    else:
        messages.info(request, _("%(name)s has been deleted.") % {"name": character.name})

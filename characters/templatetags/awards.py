from typing import Any
from uuid import UUID

from django import template

from campaigns.models import Seat
from characters.awards.forms import DeedForm
from characters.awards.levelling import growth_of
from characters.models import Character, Kind

register = template.Library()


@register.inclusion_tag("awards/deed.html")
def deed_form(seat: Seat, character_id: UUID | None = None) -> dict[str, Any]:
    form = DeedForm(None, campaign=seat.campaign, character=character_id, listed=character_id is None)
    return {"seat": seat, "form": form}


@register.inclusion_tag("awards/card.html")
def level_card(seat: Seat, character: Character) -> dict[str, Any]:
    if character.kind == Kind.OBJECT or not character.campaign.game.has_xp:
        return {}
    return {
        "seat": seat,
        "character": character,
        "growth": growth_of(character),
        "may_play": character.obeys(seat),
        "may_dismiss": character.obeys(seat) and character.owner_id in (None, seat.id),
    }

from typing import Any

from django import template

from campaigns.models import Seat
from characters.loot.services import stash_of

register = template.Library()

MOST_SHOWN = 5


@register.inclusion_tag("loot/card.html#card")
def stash_card(seat: Seat) -> dict[str, Any]:
    lots = stash_of(seat.campaign).lots
    shown = [lot.in_words(seat.campaign.rulebook) for lot in lots[:MOST_SHOWN]]
    return {"seat": seat, "shown": shown, "has_more": len(lots) > MOST_SHOWN}

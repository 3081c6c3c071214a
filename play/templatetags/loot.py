from typing import Any

from django import template

from campaigns.models import Seat
from combat.sitting import Sitting
from play.loot import spoils
from play.loot.services import stash_of

register = template.Library()

MOST_SHOWN = 5


@register.inclusion_tag("loot/card.html#card")
def stash_card(seat: Seat) -> dict[str, Any]:
    lots = stash_of(seat.campaign).lots
    shown = [lot.in_words(seat.campaign.rulebook) for lot in lots[:MOST_SHOWN]]
    return {"seat": seat, "shown": shown, "has_more": len(lots) > MOST_SHOWN}


register.filter("haul", spoils.haul)
register.filter("fallen_foes", spoils.fallen_foes)


@register.filter
def can_search(sitting: Sitting, fighter_id: str) -> bool:
    return spoils.can_be_searched(sitting, sitting.table.by_id[fighter_id])

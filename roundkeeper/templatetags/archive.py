from typing import Any

from django import template

from campaigns.models import Campaign
from roundkeeper.archive import claims

register = template.Library()


@register.inclusion_tag("archive/former_players.html")
def former_players(campaign: Campaign) -> dict[str, Any]:
    invited = set(campaign.invites.values_list("former_player", flat=True))
    return {"campaign": campaign, "players": claims.former_players(campaign), "invited": invited}

"""After a restore, each former player gets their characters back by an invite of their own."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.invites import create_invite
from campaigns.locks import locked
from campaigns.models import Campaign, Invite, Role
from rules.errors import Refusal
from rules.text import msg


@dataclass
class FormerPlayer:
    name: str
    characters: list[str]


def former_players(campaign: Campaign) -> list[FormerPlayer]:
    """No GM is one, though an archive may name them: every character without a player is in their hands already."""
    gms = [str(seat) for seat in campaign.seats.filter(role=Role.GM).select_related("user")]
    waiting = campaign.characters.roster().filter(owner=None).exclude(former_player__in=["", *gms])
    rows = waiting.order_by("former_player", "sort_name").values_list("former_player", "name")
    return [FormerPlayer(player, [row[1] for row in own]) for player, own in groupby(rows, lambda row: row[0])]


def invite_back(campaign: Campaign, *, name: str) -> Invite:
    """Asking again gives the same invite."""
    with locked(campaign):
        if all(player.name != name for player in former_players(campaign)):
            raise Refusal(msg("No character is waiting for {name}.", name=name[:150]), "name")
        invite = campaign.invites.filter(former_player=name).first()
        return invite or create_invite(campaign, role=Role.PLAYER, former_player=name)

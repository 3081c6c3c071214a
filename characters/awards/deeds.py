"""Deeds: XP that a GM jots against a name during play, and pays all at once."""

from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import Campaign, Seat
from characters.awards.models import Award, Deed
from characters.awards.services import Share, earners, give_award, require_xp
from rules.errors import Conflict, Refusal, TooMuch
from rules.text import msg

MOST_DEEDS = 500


def unpaid(campaign: Campaign) -> QuerySet[Deed]:
    return campaign.deeds.filter(character__in=earners(campaign)).select_related("character")


def jot_deed(seat: Seat, *, key: UUID, character: UUID, reason: str, xp: int) -> Deed:
    require_gm(seat)
    campaign = seat.campaign
    require_xp(campaign)
    with locked(campaign):
        if not first_use(campaign, key, ["deed", character, reason, xp]):
            if deed := campaign.deeds.filter(key=key).first():
                return deed
            raise Conflict(msg("This deed has already been paid or struck out."))
        if not earners(campaign).filter(id=character).exists():
            raise Refusal(msg("Only a player character or an NPC of this campaign can earn XP."), "character")
        if unpaid(campaign).count() >= MOST_DEEDS:
            raise TooMuch(msg("{most} deeds are waiting. Pay them before you jot another.", most=MOST_DEEDS))
        announce(campaign.id, "deeds", gm_only=True)
        return campaign.deeds.create(key=key, character_id=character, reason=reason, xp=xp)


def strike_out(seat: Seat, deed: Deed) -> None:
    require_gm(seat)
    with locked(seat.campaign):
        deed.delete()
        announce(seat.campaign_id, "deeds", gm_only=True)


def pay_deeds(seat: Seat, *, key: UUID, reason: str = "") -> Award | None:
    """Turn every unpaid deed into one award, if there are any. The same key again gives the same award."""
    require_gm(seat)
    campaign = seat.campaign
    with locked(campaign):
        if award := campaign.awards.filter(key=key).first():
            return award
        by_character = defaultdict(list)
        for deed in unpaid(campaign):
            by_character[deed.character_id].append(deed)
        if not by_character:
            return None
        shares = [
            Share(character, sum(deed.xp for deed in done), " · ".join(deed.reason for deed in done))
            for character, done in by_character.items()
        ]
        campaign.deeds.all().delete()
        announce(campaign.id, "deeds", gm_only=True)
        return give_award(seat, key=key, reason=reason or _("Deeds"), shares=shares)

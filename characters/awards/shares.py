"""Who gets how much of an award, and what that would do to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from characters.awards.services import Share, check_earners, earners, living, require_xp
from characters.models import Kind
from rules.errors import Refusal
from rules.text import msg

MOST_PREVIEWED = 50


class Prospect(NamedTuple):
    character: UUID
    name: str
    xp: int
    xp_after: int
    level_before: int
    level: int


@dataclass
class Preview:
    """`results` are the first few, beginning with those who will level."""

    total: int
    levelling: int
    remainder: int
    results: list[Prospect]


def share_out(
    campaign: Campaign, *, xp: int, to: str | None = None, characters: Sequence[UUID] = (), split: bool = False
) -> tuple[list[Share], int]:
    """The shares of the `party`, the `roster` or these characters, and what an equal split leaves unawarded.

    The retired and the dead earn XP only when they are named.
    """
    if to:
        group = campaign.characters.party() if to == "party" else campaign.characters.active().exclude(kind=Kind.OBJECT)
        characters = [each.id for each in living(group)]
    if not characters:
        raise Refusal(msg("There is nobody here to earn it."), "to")
    each, remainder = divmod(xp, len(characters)) if split else (xp, 0)
    if not each:
        raise Refusal(msg("{xp} XP is too little to split {count} ways.", xp=xp, count=len(characters)), "xp")
    return [Share(character, each) for character in characters], remainder


def preview(campaign: Campaign, shares: Sequence[Share], remainder: int) -> Preview:
    require_xp(campaign)
    check_earners(campaign, shares)
    rulebook, xp = campaign.rulebook, {share.character: share.xp for share in shares}
    rows = earners(campaign).filter(id__in=xp).values_list("id", "name", "sheet").iterator()
    results = [Prospect(pk, name, xp[pk], *rulebook.foresee_xp(sheet, xp[pk])) for pk, name, sheet in rows]
    results.sort(key=lambda result: result.level == result.level_before)
    levelling = sum(result.level > result.level_before for result in results)
    return Preview(len(results), levelling, remainder, results[:MOST_PREVIEWED])

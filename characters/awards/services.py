"""Ordering an award, its reversal, or another try. Each only writes down the job and wakes a worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import Campaign, Seat
from characters.awards.models import Award, Grant, Status
from characters.awards.tasks import wake_on_commit
from characters.models import Character, CharacterQuerySet, Kind
from rules.errors import Refusal, TooMuch
from rules.text import msg

MOST_GRANTS = 20_000
MOST_XP = 10_000_000


class Share(NamedTuple):
    character: UUID
    xp: int


def earners(campaign: Campaign) -> CharacterQuerySet:
    """Those who can be given XP."""
    return Character.objects.filter(campaign=campaign).roster().exclude(kind=Kind.OBJECT)


def require_xp(campaign: Campaign) -> None:
    if not campaign.game.has_xp:
        raise Refusal(msg("{game} has no experience points.", game=campaign.game.title))


def require_few_enough(grants: int) -> None:
    if grants > MOST_GRANTS:
        raise TooMuch(msg("An award holds at most {most} grants.", most=MOST_GRANTS), "grants")


def give_award(seat: Seat, *, key: UUID, reason: str, shares: Sequence[Share]) -> Award:
    require_gm(seat)
    campaign = seat.campaign
    require_xp(campaign)
    require_few_enough(len(shares))
    with locked(campaign):
        if not first_use(campaign, key, ["award", reason, shares]):
            return campaign.awards.get(key=key)
        _check_earners(campaign, shares)
        award = Award.objects.create(campaign=campaign, key=key, reason=reason, total=len(shares))
        Grant.objects.bulk_create(
            Grant(award_id=award.id, number=number, character_id=share.character, xp=share.xp)
            for number, share in enumerate(shares)
        )
        _set_going(award)
    return award


def _check_earners(campaign: Campaign, shares: Sequence[Share]) -> None:
    known = set(earners(campaign).order_by().values_list("id", flat=True))
    seen: set[UUID] = set()
    for number, share in enumerate(shares):
        field = f"grants.{number}.character"
        if share.character not in known:
            raise Refusal(msg("Only a player character or an NPC of this campaign can earn XP."), field)
        if share.character in seen:
            raise Refusal(msg("A character is named only once in an award."), field)
        seen.add(share.character)


def reverse_award(seat: Seat, award: Award) -> None:
    """Take back whatever has been paid, even if that is only a part. Asking again changes nothing."""
    with _changing(seat, award):
        if not award.is_backwards:
            award.is_backwards, award.status, award.levelled = True, Status.REVERSING, 0
            award.save()
            _set_going(award)


def resume_award(seat: Seat, award: Award) -> None:
    """Go on from where a failed job stopped."""
    with _changing(seat, award):
        if award.status == Status.FAILED:
            award.status = Status.REVERSING if award.is_backwards else Status.QUEUED
            award.save()
            _set_going(award)


@contextmanager
def _changing(seat: Seat, award: Award) -> Iterator[None]:
    require_gm(seat)
    with locked(seat.campaign):
        award.refresh_from_db()
        yield


def _set_going(award: Award) -> None:
    announce(award.campaign_id, "awards", gm_only=True)
    wake_on_commit(award.id)

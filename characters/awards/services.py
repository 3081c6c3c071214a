"""Ordering an award, its reversal, or another try. Each only writes down the job and wakes a worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from campaigns import jobs
from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import Campaign, Seat
from characters.awards.models import Award, Grant, Status
from characters.awards.tasks import pay_award
from characters.checks import is_dead
from characters.models import Character, CharacterQuerySet, Kind
from rules.errors import Conflict, Refusal, TooMuch
from rules.tally import Tally
from rules.text import msg

MOST_GRANTS = 20_000
MOST_XP = 10_000_000
PAID_ALREADY = msg("The XP for this fight has been awarded already.")


class Share(NamedTuple):
    character: UUID
    xp: int
    note: str = ""


def earners(campaign: Campaign) -> CharacterQuerySet:
    """Those who can be given XP."""
    return Character.objects.filter(campaign=campaign).roster().exclude(kind=Kind.OBJECT)


def living(characters: CharacterQuerySet) -> list[Character]:
    """Only those with something in their tally can have died, which spares deriving a whole roster."""
    return [each for each in characters if each.spent == Tally() or not is_dead(each)]


def require_xp(campaign: Campaign) -> None:
    if not campaign.game.has_xp:
        raise Refusal(msg("{game} has no experience points.", game=campaign.game.title))


def require_few_enough(grants: int) -> None:
    if grants > MOST_GRANTS:
        raise TooMuch(msg("An award holds at most {most} grants.", most=MOST_GRANTS), "grants")


def give_award(
    seat: Seat, *, key: UUID, reason: str, shares: Sequence[Share], scene: str = "", again: bool = False
) -> Award:
    """A fight, known by its `scene`, is paid for once unless the GM says `again`."""
    require_gm(seat)
    with locked(seat.campaign):
        if not again and seat.campaign.awards.standing_for(scene).exclude(key=key).exists():
            raise Conflict(PAID_ALREADY, "again")
        return _order(seat, key, reason, shares, scene=scene)


def set_levels(seat: Seat, *, key: UUID, level: int, characters: Sequence[UUID] | None = None) -> Award:
    """Set these NPCs, or else every one, to a level."""
    require_gm(seat)
    require_xp(seat.campaign)
    top = seat.campaign.game.top_level
    if not 1 <= level <= top:
        raise Refusal(msg("A level is from 1 to {top}.", top=top), "level")
    npcs = list(earners(seat.campaign).filter(kind=Kind.NPC).values_list("id", flat=True))
    chosen = npcs if characters is None else list(dict.fromkeys(characters))
    if not chosen or not set(chosen) <= set(npcs):
        raise Refusal(msg("Choose one or more NPCs of this campaign."), "characters")
    reason = _("Set to level %(level)s") % {"level": level}
    return _order(seat, key, reason, [Share(npc, 0) for npc in chosen], to_level=level)


def _order(
    seat: Seat, key: UUID, reason: str, shares: Sequence[Share], to_level: int | None = None, scene: str = ""
) -> Award:
    require_gm(seat)
    campaign = seat.campaign
    require_xp(campaign)
    require_few_enough(len(shares))
    with locked(campaign):
        made = campaign.awards.filter(key=key)
        if not first_use(campaign, key, ["award", to_level or reason, shares], made=made):
            return made.get()
        check_earners(campaign, shares)
        award = Award.objects.create(
            campaign=campaign, key=key, reason=reason, total=len(shares), to_level=to_level, scene=scene
        )
        Grant.objects.bulk_create(
            Grant(award_id=award.id, number=number, character_id=share.character, xp=share.xp, note=share.note)
            for number, share in enumerate(shares)
        )
        _set_going(award)
    return award


def check_earners(campaign: Campaign, shares: Sequence[Share]) -> None:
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
            if not award.grants.filter(character__has_departed=False).exists():
                raise Refusal(msg("Whoever earned this has left for another campaign, and keeps the XP."))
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
    jobs.wake_on_commit(pay_award, award.id)

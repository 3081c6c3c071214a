"""One step of an award's job. The sheets and the award's place change in one transaction, so each grant counts once."""

from random import Random
from uuid import UUID

from django.db.models import F

from campaigns import log
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Campaign
from characters.awards import story
from characters.awards.models import UNDER_WAY, Award, Grant, Status
from characters.models import Character
from characters.signals import report_change
from rules.advancement import Advance
from rules.rulebook import Rulebook
from rules.tally import Tally

# A fight in the same campaign waits for one batch at most.
BATCH = 200


def pay_batch(campaign: Campaign, award_id: UUID) -> bool:
    """Pay the next grants, or take back the last ones. Says whether any work is left."""
    with locked(campaign):
        award = campaign.awards.get(id=award_id)
        if not award.is_under_way:
            return False
        reached = max(0, award.paid - BATCH) if award.is_backwards else min(award.total, award.paid + BATCH)
        first, end = sorted((award.paid, reached))
        grants = list(award.grants.filter(number__gte=first, number__lt=end).select_related("character"))
        grants = _without_travellers(award, grants)
        _apply(campaign, award, grants)
        award.paid = reached
        award.levelled += sum(1 for grant in grants if grant.levels_gained)
        if award.done == award.total:
            award.status = Status.REVERSED if award.is_backwards else Status.DONE
            log.write(campaign, story.entries(award))
        elif not award.is_backwards:
            award.status = Status.RUNNING
        award.save()
        announce(campaign.id, "awards", gm_only=True)
    return award.is_under_way


def _without_travellers(award: Award, grants: list[Grant]) -> list[Grant]:
    """The row that a traveller leaves behind is not its sheet. It gets nothing more, and keeps what it had."""
    if gone := [grant.id for grant in grants if grant.character.has_departed]:
        award.grants.filter(id__in=gone, level__isnull=False).update(is_kept=True)
    return [grant for grant in grants if not grant.character.has_departed]


def _apply(campaign: Campaign, award: Award, grants: list[Grant]) -> None:
    rulebook, rng = campaign.rulebook, Random()
    for grant in grants:
        character = grant.character
        tally = character.spent
        advance = _advance(rulebook, award, grant, tally, rng)
        if not award.is_backwards:
            grant.xp = advance.xp
        character.campaign, character.sheet, character.tally = campaign, advance.sheet, tally.dump()
        grant.level_before, grant.level = advance.level_before, advance.level
        grant.hit_dice = [[at, roll.formula.text, list(roll.faces), roll.total] for at, roll in advance.rolls.items()]
    characters = [grant.character for grant in grants]
    # An upsert is several times quicker than bulk_update, which builds a CASE for each field.
    Character.objects.bulk_create(
        characters, update_conflicts=True, unique_fields=["id"], update_fields=["sheet", "tally"]
    )
    Grant.objects.bulk_create(
        grants, update_conflicts=True, unique_fields=["id"], update_fields=["xp", "level_before", "level", "hit_dice"]
    )
    report_change(campaign, characters)


def _advance(rulebook: Rulebook, award: Award, grant: Grant, tally: Tally, rng: Random) -> Advance:
    character = grant.character
    if award.to_level is None and award.is_backwards:
        return _take_back(rulebook, award, grant, tally, rng)
    if award.to_level is None:
        return rulebook.grant_xp(character.sheet, tally, grant.xp, rng, real_dice=character.standing_orders.real_dice)
    if award.is_backwards:
        return rulebook.set_level(character.sheet, tally, grant.level_before or 1, rng, -grant.xp)
    return rulebook.set_level(character.sheet, tally, award.to_level, rng)


def _take_back(rulebook: Rulebook, award: Award, grant: Grant, tally: Tally, rng: Random) -> Advance:
    """The XP that is left may still be enough for a level that the grant brought.

    That level goes too, unless a later grant would have brought it anyway, to which it then passes.
    """
    back = rulebook.grant_xp(grant.character.sheet, tally, -grant.xp, rng)
    if not (grant.level_before and grant.level_before < back.level <= (grant.level or 0)):
        return back
    later = grant.character.grants.filter(award__created__gt=award.created, number__lt=F("award__paid"))
    if heir := later.order_by("award__created").first():
        later.filter(id=heir.id).update(level_before=grant.level_before)
        return back
    undone = rulebook.set_level(back.sheet, tally, grant.level_before, rng, xp=0)
    return Advance(undone.sheet, back.level_before, undone.level, {}, back.xp)


def give_up(campaign: Campaign, award_id: UUID) -> None:
    with locked(campaign):
        Award.objects.filter(id=award_id, status__in=UNDER_WAY).update(status=Status.FAILED)
        announce(campaign.id, "awards", gm_only=True)

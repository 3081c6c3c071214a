"""One step of an award's job. The sheets and the award's place change in one transaction, so each grant counts once."""

from random import Random
from uuid import UUID

from campaigns import log
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Campaign
from characters.awards import story
from characters.awards.models import UNDER_WAY, Award, Grant, Status
from characters.models import Character
from characters.signals import report_change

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
        _apply(campaign, grants, sign=-1 if award.is_backwards else 1)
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


def _apply(campaign: Campaign, grants: list[Grant], *, sign: int) -> None:
    rulebook, rng = campaign.rulebook, Random()
    for grant in grants:
        character = grant.character
        tally = character.spent
        advance = rulebook.grant_xp(character.sheet, tally, sign * grant.xp, rng)
        character.campaign, character.sheet, character.tally = campaign, advance.sheet, tally.dump()
        grant.level_before, grant.level = advance.level_before, advance.level
        grant.hit_dice = [[roll.formula.text, list(roll.faces), roll.total] for roll in advance.rolls]
    characters = [grant.character for grant in grants]
    # An upsert is several times quicker than bulk_update, which builds a CASE for each field.
    Character.objects.bulk_create(
        characters, update_conflicts=True, unique_fields=["id"], update_fields=["sheet", "tally"]
    )
    Grant.objects.bulk_create(
        grants, update_conflicts=True, unique_fields=["id"], update_fields=["level_before", "level", "hit_dice"]
    )
    report_change(campaign, characters)


def give_up(campaign: Campaign, award_id: UUID) -> None:
    with locked(campaign):
        Award.objects.filter(id=award_id, status__in=UNDER_WAY).update(status=Status.FAILED)
        announce(campaign.id, "awards", gm_only=True)

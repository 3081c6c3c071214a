"""Changes made outside a fight reach it here, under the lock and in the transaction of the change itself."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.models import Campaign
from campaigns.signals import rules_changed
from characters.models import Character
from characters.signals import changed
from combat.models import Encounter, Status
from combat.sitting import Sitting
from rules.errors import Refusal
from rules.fight import engine
from rules.text import msg


@receiver(changed)
def follow_characters(*, campaign: Campaign, characters: Sequence[Character], needs_peace: bool, **_: Any) -> None:
    names = {character.local_id: character.name for character in characters}
    for encounter in Encounter.objects.filter(campaign=campaign).exclude(status=Status.ENDED):
        concerned = [names[fighter_id] for fighter_id in encounter.fighter_ids if fighter_id in names]
        if concerned and needs_peace and encounter.status == Status.RUNNING:
            raise Refusal(msg("{name} is still fighting in “{fight}”.", name=concerned[0], fight=encounter.name))
        if concerned:
            _carry_on(encounter)


@receiver(rules_changed)
def follow_rules(*, campaign: Campaign, **_: Any) -> None:
    for encounter in Encounter.objects.filter(campaign=campaign, status=Status.RUNNING):
        _carry_on(encounter)


def _carry_on(encounter: Encounter) -> None:
    sitting = Sitting(encounter)
    engine.carry_on(sitting.table)
    sitting.save(msg("what followed from a change to a sheet"))

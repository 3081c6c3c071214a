"""How the stash follows what happens in the apps below: an undo in a fight, and a change to the library."""

from collections.abc import Iterable

from django.dispatch import receiver

from campaigns.models import Campaign, Seat
from characters.keepers import KEEPERS, Revise
from characters.models import Character
from combat.signals import undoing
from combat.sitting import Sitting
from play.loot import spoils
from play.loot.services import open_stash, stash_of
from rules.copies import Row
from rules.fight.flow import Flow
from rules.library import Library
from rules.loot import needed_names
from rules.text import msg


@receiver(undoing)
def rearm_the_looted(seat: Seat, present: Sitting, earlier: Flow, **_signal: object) -> list[Character]:
    return spoils.give_back(seat, present, earlier)


class StashKeeper:
    name = msg("The stash")

    def would_lose(self, campaign: Campaign, before: Library) -> Iterable[str]:
        return dict.fromkeys(needed_names(campaign.rulebook, before, stash_of(campaign)))

    def rows_of(self, campaign: Campaign, table: str) -> Iterable[Row]:
        return [lot.item for lot in stash_of(campaign).lots if lot.shelf == table]

    def revise(self, campaign: Campaign, table: str, revise: Revise) -> None:
        with open_stash(campaign) as pile:
            for lot in pile.lots:
                lot.item = revise(lot.item) if lot.shelf == table else lot.item


KEEPERS.append(StashKeeper())

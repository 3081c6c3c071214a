"""The one way in which a change made outside a fight reaches the fight."""

from collections.abc import Sequence

from django.dispatch import Signal, receiver

from campaigns.live import announce
from campaigns.models import Campaign, Seat
from campaigns.signals import player_returned, rules_changed
from characters.library_use import follow_library
from characters.models import Character
from rules.library import Library

changed = Signal()


def report_change(campaign: Campaign, characters: Sequence[Character], *, needs_peace: bool = False) -> None:
    """Call this under the campaign's lock, once the characters are saved.

    With `needs_peace`, a running fight that holds one of them refuses the change, which rolls it back.
    """
    changed.send(Character, campaign=campaign, characters=characters, needs_peace=needs_peace)
    # A fight announces "characters" at every blow. "cast" is for pages that show only who is who.
    is_secret = not any(character.is_public for character in characters)
    owners = {character.owner_id for character in characters if is_secret and character.owner_id}
    announce(campaign.id, "characters", "cast", gm_only=is_secret, also=owners)


@receiver(rules_changed)
def refresh_sheets(campaign: Campaign, library_before: Library | None = None, **_signal: object) -> None:
    if library_before:
        follow_library(campaign, library_before)
    announce(campaign.id, "characters")


@receiver(player_returned)
def give_back(seat: Seat, former_player: str, **_signal: object) -> None:
    waiting = seat.campaign.characters.filter(owner=None, former_player=former_player)
    ids = list(waiting.values_list("id", flat=True))
    waiting.update(owner=seat, former_player="")
    report_change(seat.campaign, list(seat.campaign.characters.present().filter(id__in=ids)))

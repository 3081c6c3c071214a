from typing import Any
from uuid import UUID

from django.core.files import File
from django.shortcuts import get_object_or_404

from campaigns import pictures
from campaigns.live import announce
from campaigns.models import Picture, Seat
from characters.access import require_control
from characters.history.services import record
from characters.models import Character
from characters.services import changing
from rules.text import msg

LONGEST_SIDE = 512


def set_portrait(seat: Seat, character: Character, *, file: "File[Any] | None") -> None:
    """With no `file`, the portrait is removed."""
    drawn = None if file is None else pictures.redraw(file, longest_side=LONGEST_SIDE)
    with changing(character):
        require_control(seat, character)
        former = character.portrait
        if not (drawn or former):
            return
        character.portrait = pictures.keep(character.campaign, drawn) if drawn else None
        character.save(update_fields=["portrait"])
        if former:
            former.delete()
        record(seat, character, msg("Changed the portrait") if drawn else msg("Removed the portrait"))
        announce(character.campaign_id, "characters", gm_only=not character.is_public)


def portrait_of(character: Character, picture_id: UUID) -> Picture:
    return get_object_or_404(Picture, id=picture_id, portrayed=character)

from typing import Any
from uuid import UUID

from django.core.files import File
from django.shortcuts import get_object_or_404

from campaigns import pictures
from campaigns.models import Picture, Seat
from characters.access import require_control
from characters.history.services import record
from characters.models import Character
from characters.services import changing
from characters.signals import report_change
from rules.text import msg

LONGEST_SIDE = 512


def set_portrait(seat: Seat, character: Character, *, file: "File[Any] | None") -> None:
    """With no `file`, the portrait is removed. Numbered copies share the portrait of their original."""
    drawn = None if file is None else pictures.redraw(file, longest_side=LONGEST_SIDE)
    with changing(character):
        require_control(seat, character)
        former = character.portrait
        if not (drawn or former):
            return
        character.portrait = pictures.keep(character.campaign, drawn) if drawn else None
        character.save(update_fields=["portrait"])
        copies = [] if character.is_copy or not former else list(former.portrayed.all())
        Character.objects.filter(id__in=[copy.id for copy in copies]).update(portrait=character.portrait)
        if former and not former.portrayed.exists():
            former.delete()
        record(seat, character, msg("Changed the portrait") if drawn else msg("Removed the portrait"))
        report_change(character.campaign, [character, *copies])


def portrait_of(character: Character, picture_id: UUID) -> Picture:
    return get_object_or_404(Picture, id=picture_id, portrayed=character)

"""Who may reach a character. A sheet that is not the caller's to read gets 404, and one not theirs to change 403."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.access import Caller
from campaigns.models import Seat
from characters.models import Character
from rules.errors import Forbidden
from rules.text import msg


def character_to_read(request: Caller, character_id: UUID) -> tuple[Seat, Character]:
    seats = Seat.objects.select_related("campaign", "user")
    seat = get_object_or_404(seats, user_id=request.user.pk, campaign__characters=character_id)
    character = get_object_or_404(Character.objects.visible_to(seat).select_related("owner__user"), id=character_id)
    character.campaign = seat.campaign
    return seat, character


def character_to_play(request: Caller, character_id: UUID) -> tuple[Seat, Character]:
    seat, character = character_to_read(request, character_id)
    require_control(seat, character)
    return seat, character


def character_to_restore(request: Caller, character_id: UUID) -> tuple[Seat, Character]:
    """One that is back already is found too, so that asking twice does no harm."""
    seats = Seat.objects.select_related("campaign", "user")
    seat = get_object_or_404(seats, user_id=request.user.pk, campaign__characters=character_id)
    here = seat.campaign.characters
    character = get_object_or_404(here.restorable_by(seat) | here.visible_to(seat), id=character_id)
    character.campaign = seat.campaign
    return seat, character


def require_control(seat: Seat, character: Character) -> None:
    if not character.obeys(seat):
        raise Forbidden(msg("Only its player or a game master can do this for {name}.", name=character.name))


def require_maker(seat: Seat, kind: str) -> None:
    if not seat.plays:
        raise Forbidden(msg("A spectator cannot make characters."))
    if kind != "pc" and not seat.is_gm:
        raise Forbidden(msg("Only a game master can make NPCs and objects."))

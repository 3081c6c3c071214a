"""Which characters a search of the roster finds."""

from uuid import UUID

from campaigns.models import Seat
from characters.models import CharacterQuerySet
from rules.text import sort_key


def find(seat: Seat, *, q: str = "", kind: str = "", owner: UUID | None = None, show: str = "") -> CharacterQuerySet:
    """By name. `show` is `active`, `shared`, `retired` or `deleted`; by default, all that are not deleted."""
    here = seat.campaign.characters
    found = (
        here.restorable_by(seat).order_by("sort_name", "id") if show == "deleted" else here.visible_to(seat).roster()
    )
    if show in ("active", "retired"):
        found = found.filter(is_retired=show == "retired")
    if show == "shared":
        found = found.filter(is_shared=True)
    if kind:
        found = found.filter(kind=kind)
    if owner:
        found = found.filter(owner=owner)
    return found.filter(sort_name__contains=sort_key(q)) if q else found

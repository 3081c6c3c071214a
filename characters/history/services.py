"""Writing and reading a sheet's history."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from django.db.models import QuerySet

from campaigns.models import Seat
from campaigns.schema_forms.shapes import Shape
from campaigns.words import say
from characters.history.differences import BLANK, Differences, changed
from characters.history.models import Revision
from characters.models import Character
from rules import text
from rules.orders import Orders
from rules.text import Message, msg


def record(seat: Seat, character: Character, *lines: Message, was_public: bool = True) -> None:
    if lines:
        stored, is_public = text.dump(lines, for_gm=True), was_public and _has_readers(character)
        Revision.objects.create(character=character, author=str(seat), lines=stored, is_public=is_public)


def _has_readers(character: Character) -> bool:
    """Besides the GMs."""
    return character.is_public or bool(character.owner_id)


@contextmanager
def recording(seat: Seat, character: Character) -> Iterator[None]:
    """Write down what the block changes in `character`. Use it under the campaign's lock."""
    before = Character(
        **{name: deepcopy(getattr(character, name)) for name in ("name", "kind", "sheet", "orders", "owner_id")},
        usual_pilot=character.usual_pilot,
        is_shared=character.is_shared,
        is_retired=character.is_retired,
    )
    yield
    record(seat, character, *_changes(before, character), was_public=_has_readers(before))


def _changes(old: Character, new: Character) -> Iterator[Message]:
    if old.name != new.name:
        yield changed(msg("Name"), old.name, new.name)
    if old.owner_id != new.owner_id:
        yield changed(msg("Played by"), str(old.owner or BLANK), str(new.owner or BLANK))
    if old.usual_pilot != new.usual_pilot:
        yield msg("Changed the usual pilot")
    if old.is_shared != new.is_shared:
        yield msg("Shared the sheet with the players") if new.is_shared else msg("Stopped sharing the sheet")
    if old.is_retired != new.is_retired:
        yield msg("Retired the character") if new.is_retired else msg("Brought the character back")
    book = new.campaign.rulebook
    differences = Differences(book.library)
    yield from differences.between(Shape(book.sheet_model), book.publish(old.sheet), book.publish(new.sheet))
    yield from differences.between(Shape(Orders), old.standing_orders.dump(), new.standing_orders.dump())


def revisions_for(seat: Seat, character: Character) -> QuerySet[Revision]:
    """Newest first, for a seat that may read the sheet. What a GM changed in secret stays secret once it is shared."""
    revisions = character.revisions.order_by("-id")
    return revisions if seat.is_gm else revisions.filter(is_public=True)


def in_words(revision: Revision) -> list[str]:
    return [say(text.load(line)) for line in revision.lines]

"""Saving what an import has read: all of it, or nothing."""

import hashlib
from typing import Any
from uuid import UUID, uuid4, uuid5

from campaigns.access import require_gm
from campaigns.library import services as library
from campaigns.locks import first_use, locked
from campaigns.models import Seat
from characters.access import require_maker
from characters.history.models import Revision
from characters.imports.batch import Batch
from characters.models import Character, Kind
from characters.services import require_room
from characters.signals import report_change
from rules import text
from rules.errors import Refusal
from rules.text import msg

AT_ONCE = 500


def save_batch(seat: Seat, batch: Batch, *, key: UUID | None = None, request: Any = None) -> list[Character]:
    """Player characters belong to the caller. The same `key` with the same `request` gives the same ones again."""
    campaign = seat.campaign
    if not batch.characters:
        raise Refusal(msg("Everybody is left out, so there is nothing to save."))
    for found in batch.characters:
        require_maker(seat, found.kind)
    stem = key or uuid4()
    ids = [uuid5(stem, str(place)).hex for place in range(len(batch.characters))]
    rows = []
    for local_id, found in zip(ids, batch.characters, strict=True):
        row = Character(campaign=campaign, local_id=local_id, kind=found.kind, sheet=found.sheet)
        row.tally, row.orders, row.owner = found.tally.dump(), batch.orders, seat if row.kind == Kind.PC else None
        row.call(found.name)
        rows.append(row)
    lines, author = text.dump([msg("Imported the character")], for_gm=True), str(seat)
    revisions = [Revision(character=row, author=author, lines=lines, is_public=row.is_public) for row in rows]
    with locked(campaign):
        if key and not first_use(campaign, key, [seat.id, request], made=campaign.characters.filter(local_id=ids[0])):
            saved = {row.local_id: row for row in campaign.characters.filter(local_id__in=ids)}
            return [saved[local_id] for local_id in ids]
        batch.require_current(campaign)
        require_room(campaign, len(ids))
        if batch.library:
            require_gm(seat)
            library.save(campaign, batch.library)
        Character.objects.bulk_create(rows, batch_size=AT_ONCE)
        Revision.objects.bulk_create(revisions, batch_size=AT_ONCE)
        report_change(campaign, rows)
    return rows


def shelve(seat: Seat, batch: Batch, *, with_crews: bool = True) -> list[str]:
    """Into the library's foes and machines, in place of the roster. Gives the table of each."""
    require_gm(seat)
    if not batch.characters:
        raise Refusal(msg("Everybody is left out, so there is nothing to save."))
    with locked(seat.campaign):
        batch.require_current(seat.campaign)
        book = batch.rulebook(seat.campaign)
        grown, tables = book.library.dump(), {kind: table for table, kind in book.library.sheet_tables.items()}
        shelves = [tables.get("object" if found.kind == "object" else "npc", "") for found in batch.characters]
        for table, found in zip(shelves, batch.characters, strict=True):
            if not table:
                raise Refusal(msg("The library has no table for things such as {name}.", name=found.name))
            if any(text.fold(row["name"]) == text.fold(found.name) for row in grown[table]):
                raise Refusal(msg("This table already has “{name}”.", name=found.name))
            values = {"name": found.name, "sheet": found.sheet}
            values = book.book_text(book).implied(table, values) if with_crews else values
            grown[table].append(library.admit(book, table, values).dump())
        library.save(seat.campaign, grown)
    return shelves


def fingerprint(source: bytes | str) -> str:
    return hashlib.sha256(source if isinstance(source, bytes) else source.encode()).hexdigest()

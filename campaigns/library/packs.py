"""Carrying entries from one library to another, directly or in a pack file."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaigns.library import services
from campaigns.locks import locked
from campaigns.models import Campaign
from rules.errors import Refusal, TooMuch
from rules.games import GAMES
from rules.library import Item, Library, references
from rules.rulebook import Rulebook
from rules.schema import Ref, map_refs, new_id
from rules.text import about, fold, msg

Key = tuple[str, str]
"""A table, and the id of one of its entries."""
FORMAT = 1
MOST_MEGABYTES, MOST_VALUES = 2, 200_000
MOST_BYTES = MOST_MEGABYTES * 2**20


def bring(
    campaign: Campaign, source: Library, wanted: set[Key] | None = None, *, replace: bool = False
) -> dict[Key, str]:
    """Merge the `wanted` entries, or all, with whatever they point to. Gives the id here of each entry of the source.

    An entry that has a namesake here becomes that namesake, whose figures stay unless `replace`. A wanted key that
    the source lacks, such as a freely typed name, is passed over.
    """
    with locked(campaign):
        grown, ids = merged(campaign.rulebook.library, source, wanted, replace=replace)
        if grown:
            services.save(campaign, grown)
    return ids


def merged(
    library: Library, source: Library, wanted: set[Key] | None = None, *, replace: bool = False
) -> tuple[dict[str, Any] | None, dict[Key, str]]:
    """The library that `bring` would save, or None if nothing would change, and the ids that it would give."""
    ids, coming = _match(library, source, wanted, replace=replace)

    def here(ref: Ref, value: str, _path: str) -> str:
        entry = source.find(ref.table, value)
        return ids[ref.table, entry.id] if entry else value

    tables = {table: {row.id: row.dump() for row in rows} for table, rows in library.tables()}
    for table, entry in coming:
        entry_id = ids[table, entry.id]
        tables[table][entry_id] = map_refs(entry, here).dump() | {"id": entry_id}
    return library.dump() | {table: list(rows.values()) for table, rows in tables.items()} if coming else None, ids


def lacking(library: Library, source: Library, wanted: set[Key]) -> list[Item]:
    """The entries that `bring` would add."""
    return [entry for _table, entry in _match(library, source, wanted, replace=False)[1]]


def _match(
    library: Library, source: Library, wanted: set[Key] | None, *, replace: bool
) -> tuple[dict[Key, str], list[tuple[str, Item]]]:
    """The id that each entry has here, and those of the entries that must be written."""
    names = {(table, fold(row.name)): row.id for table, rows in library.tables() for row in rows}
    queue = [(table, row.id) for table, rows in source.tables() for row in rows] if wanted is None else sorted(wanted)
    ids: dict[Key, str] = {}
    coming = []
    for table, reference in queue:
        entry = source.find(table, reference)
        if not entry or (table, entry.id) in ids:
            continue
        namesake = names.get((table, fold(entry.name)))
        ids[table, entry.id] = namesake or (new_id() if library.find(table, entry.id) else entry.id)
        if replace or not namesake:
            coming.append((table, entry))
            queue += references(entry)
    return ids, coming


def with_their_needs(library: Library, wanted: Iterable[Key]) -> dict[str, list[dict[str, Any]]]:
    """These entries and all that they point to, by table. A key that the library lacks is passed over."""
    found: dict[str, dict[str, Any]] = {}
    queue = list(wanted)
    for table, reference in queue:
        entry = library.find(table, reference) if table in library.entry_models() else None
        if entry and entry.id not in found.setdefault(table, {}):
            found[table][entry.id] = entry.dump()
            queue += references(entry)
    return {table: list(rows.values()) for table, rows in found.items()}


def excerpt(model: type[Library], entries: dict[str, list[Any]]) -> Library:
    """A library of these entries alone. It has no figures, and so is not checked as a whole one would be."""
    services.require_room(model, entries)
    models = model.entry_models()
    tables: dict[str, Any] = {table: [] for table in models}
    for table, rows in entries.items():
        try:
            tables[table] = list(map(models[table].read, rows))
        except Refusal as refusal:
            raise Refusal(about(f"library.{table}", refusal.message)) from None
    library = model.model_construct(**tables)
    refuse_twins(library)
    return library


def export_pack(campaign: Campaign) -> dict[str, Any]:
    return {
        "pack": "roundkeeper",
        "format": FORMAT,
        "game": campaign.system,
        "library": campaign.rulebook.library.dump(),
    }


def import_pack(campaign: Campaign, *, content: bytes, replace: bool = False) -> int:
    """Gives the number of new entries. With `replace`, the pack's other figures come too."""
    source, added = _read(campaign, content), 0

    def with_pack(rulebook: Rulebook) -> dict[str, Any] | None:
        nonlocal added
        library = rulebook.library
        grown, ids = merged(library, source, replace=replace)
        added = sum(len(grown[table]) - len(rows) for table, rows in library.tables()) if grown else 0
        if not replace:
            return grown
        figures = map_refs(source, lambda ref, value, _path: ids.get((ref.table, value), value))
        return (grown or library.dump()) | figures.model_dump(mode="json", exclude={*library.entry_models(), "starter"})

    services.save_worked_out(campaign, with_pack)
    return added


def _read(campaign: Campaign, content: bytes) -> Library:
    if len(content) > MOST_BYTES:
        raise TooMuch(msg("A pack is at most {limit} MB.", limit=MOST_MEGABYTES), "file")
    if sum(map(content.count, b",[{")) > MOST_VALUES:
        raise TooMuch(msg("A pack holds at most {most} values.", most=MOST_VALUES), "file")
    try:
        pack = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal(msg("This file is cut short, or is not JSON. Export the pack again."), "file") from None
    if not isinstance(pack, dict) or pack.get("pack") != "roundkeeper" or not isinstance(pack.get("library"), dict):
        raise Refusal(msg("This file is not a library pack."), "file")
    if pack.get("format") != FORMAT:
        raise Refusal(msg("This pack is not in format {format}, the one that is read here.", format=FORMAT), "file")
    require_same_game(campaign, pack)
    try:
        services.require_room(campaign.game.library_model, pack["library"])
        source = campaign.game.library_model.read(pack["library"])
        refuse_twins(source)
        source = source.with_ids(source)
        rulebook = campaign.game(source.dump(), campaign.preset, campaign.house_rules)
        services.try_all_out(rulebook)
    except Refusal as refusal:
        raise Refusal(refusal.message, "file") from None
    return source


def require_same_game(campaign: Campaign, pack: dict[str, Any]) -> None:
    if (game := str(pack.get("game"))) != campaign.system:
        theirs = GAMES[game].title if game in GAMES else game[:40]
        raise Refusal(msg("This pack is for {theirs}, not {ours}.", theirs=theirs, ours=campaign.game.title), "file")


def refuse_twins(source: Library) -> None:
    for table, rows in source.tables():
        for keys in ([row.id for row in rows], [fold(row.name) for row in rows]):
            if twins := [key for key, count in Counter(keys).items() if count > 1]:
                raise Refusal(msg("Two entries of “{table}” have the id or name “{key}”.", table=table, key=twins[0]))

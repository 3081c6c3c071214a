"""Changing a library. Entries and figures come and go as people speak of them, with names in place of ids."""

import uuid
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

from django.http import Http404

from campaigns import models
from campaigns.locks import locked
from campaigns.models import Campaign
from campaigns.signals import rules_changed
from campaigns.words import say
from rules.errors import Refusal
from rules.library import FOES, Item, Library, references
from rules.rulebook import Rulebook
from rules.schema import Label, hint, merge, new_id
from rules.sheet import Kind
from rules.text import Message, fold, msg, named, sort_key

MOST_ENTRIES = 500
LONGEST_STEM = 75


def entries_of(library: Library, table: str, search: str = "") -> list[Item]:
    """In the order of the names that the reader sees. A search also finds an entry by its stored name."""
    shown = [(say(named(entry.name)), entry) for entry in table_of(library, table)]
    wanted = fold(search)
    found = [(name, entry) for name, entry in shown if wanted in fold(name) or wanted in fold(entry.name)]
    return [entry for _name, entry in sorted(found, key=lambda pair: sort_key(pair[0]))]


def entry_of(library: Library, table: str, entry_id: str) -> Item:
    for entry in table_of(library, table):
        if entry.id == entry_id:
            return entry
    raise Http404


def entry_called(library: Library, table: str, name: str) -> Any:
    """An entry by its id, its stored name or the name that the reader sees, or None."""
    shown = (entry for entry in table_of(library, table) if fold(say(named(entry.name))) == fold(name))
    return library.find(table, name) or next(shown, None)


def sheet_entry_called(library: Library, name: str) -> tuple[str, Any] | None:
    """A foe or the like, with its table."""
    found = ((table, entry_called(library, table, name)) for table in library.sheet_tables)
    return next((pair for pair in found if pair[1]), None)


def pattern_of(entry: Any) -> dict[str, Any]:
    """The sheet of a foe or the like. A machine with no model has its entry's name for one."""
    sheet: dict[str, Any] = entry.sheet.dump()
    return sheet | {"model": sheet["model"] or entry.name} if sheet.get("seats") else sheet


def add_entry(campaign: Campaign, *, table: str, values: dict[str, Any]) -> Item:
    with locked(campaign):
        library = campaign.rulebook.library
        entries = table_of(library, table)
        entry = admit(campaign.rulebook, table, values | {"id": new_id()})
        save_table(campaign, table, [*entries, entry])
    return entry


def copy_entry(campaign: Campaign, *, table: str, entry_id: str) -> Item:
    """The copy takes the first free number after the name."""
    with locked(campaign):
        library = campaign.rulebook.library
        entry = entry_of(library, table, entry_id)
        names = (f"{say(named(entry.name))[:LONGEST_STEM]} {number}" for number in count(2))
        name = next(name for name in names if not library.find(table, name))
        return add_entry(campaign, table=table, values=entry.dump() | {"name": name})


def change_entry(
    campaign: Campaign, *, table: str, entry_id: str, changes: dict[str, Any], are_whole: bool = False
) -> Item:
    """The `changes` are merged in, unless they `are_whole` fields that replace the entry's own."""
    with locked(campaign):
        library = campaign.rulebook.library
        old = entry_of(library, table, entry_id)
        values = old.dump() | changes if are_whole else merge(old.dump(), changes)
        entry = admit(campaign.rulebook, table, values | {"id": old.id}, was_called=old.name)
        save_table(campaign, table, [entry if each is old else each for each in table_of(library, table)])
    return entry


def remove_entry(campaign: Campaign, *, table: str, entry_id: str) -> None:
    with locked(campaign):
        library = campaign.rulebook.library
        entry = entry_of(library, table, entry_id)
        if users := _users(library, table, entry_id):
            raise Refusal(
                msg("“{name}” has to stay, since it is used by: {users}.", name=named(entry.name), users=users)
            )
        save_table(campaign, table, [each for each in table_of(library, table) if each is not entry])


def change_figures(campaign: Campaign, *, changes: dict[str, Any]) -> None:
    """Change anything but the tables, whose entries change one by one."""
    with locked(campaign):
        library = campaign.rulebook.library
        for name in changes:
            if name in library.entry_models() or name in ("format", "starter"):
                raise Refusal(msg("“{name}” is not a figure. A table changes entry by entry.", name=name), name)
        save(campaign, merge(library.dump(), changes))


def model_of(library: Library, table: str) -> type[Item]:
    if table not in library.entry_models():
        raise Http404
    return library.entry_models()[table]


def table_of(library: Library, table: str) -> list[Item]:
    model_of(library, table)
    return list(getattr(library, table))


def admit(rulebook: Rulebook, table: str, values: dict[str, Any], was_called: str = "") -> Item:
    """An entry as it is stored. It is read again once it holds ids, since two spellings may prove to be one entry."""
    library = rulebook.library
    model = model_of(library, table)
    if table == FOES:
        values = merge({"sheet": rulebook.sheet_model.blank}, values)
    entry = model.read(library.with_ids(model.read(values)).dump())
    for other in table_of(library, table):
        if other.id != entry.id and entry.name != was_called and is_called(other, entry.name):
            raise Refusal(msg("This table already has “{name}”.", name=named(other.name)), "name")
    if table in library.sheet_tables:
        try_out(rulebook, entry, library.sheet_tables[table])
    return entry


def is_called(entry: Item, name: str) -> bool:
    return name == entry.id or fold(name) in (fold(entry.name), fold(say(named(entry.name))))


def try_out(rulebook: Rulebook, foe: Any, kind: Kind = "npc") -> None:
    """Refuse a foe whose sheet could not enter a fight. What it leaves blank is rolled each time that it does."""
    try:
        rulebook.admit(foe.sheet.dump(), kind, Random())
    except Refusal as refusal:
        raise Refusal(refusal.message, f"sheet.{refusal.field}") from None


def try_all_out(rulebook: Rulebook) -> None:
    for table, entry in rulebook.library.sheet_entries():
        try_out(rulebook, entry, rulebook.library.sheet_tables[table])


def _users(library: Library, table: str, entry_id: str) -> list[Message]:
    """The entries and figures of the library that point to an entry."""
    users = [named(row.name) for _, rows in library.tables() for row in rows if (table, entry_id) in references(row)]
    fields = type(library).model_fields
    for name, field in fields.items():
        alone = library.model_copy(update=dict.fromkeys(fields.keys() - {name}))
        if (
            name not in library.entry_models()
            and (label := hint(field, Label))
            and (table, entry_id) in references(alone)
        ):
            users.append(label.text)
    return users


def save_table(campaign: Campaign, table: str, entries: list[Item]) -> None:
    save(campaign, campaign.rulebook.library.dump() | {table: [entry.dump() for entry in entries]})


def save(campaign: Campaign, data: dict[str, Any]) -> None:
    """Check the whole library and store it. A receiver of the signal may still refuse, which rolls it all back."""
    _store(campaign, _vetted(campaign.rulebook.library, data))


def save_worked_out(campaign: Campaign, work: Callable[[Rulebook], dict[str, Any] | None]) -> None:
    """For a library that is slow to make, which is made before the lock is taken, and again if the old one has changed.

    `work` gives None if there is nothing to save.
    """
    while True:
        edition, rulebook = campaign.edition, campaign.rulebook
        if (data := work(rulebook)) is None:
            return
        entries = _vetted(rulebook.library, data)
        with locked(campaign):
            if campaign.edition == edition:
                _store(campaign, entries)
                return


def require_room(library: type[Library], data: dict[str, Any]) -> None:
    """Counted before anything is read."""
    if any(isinstance(rows := data.get(table), list) and len(rows) > MOST_ENTRIES for table in library.entry_models()):
        raise Refusal(msg("A table of the library holds at most {limit} entries.", limit=MOST_ENTRIES))


def _vetted(before: Library, data: dict[str, Any]) -> dict[str, Any]:
    require_room(type(before), data)
    library = before.read(data)
    return before.read(library.with_ids(library).dump()).dump()


def _store(campaign: Campaign, entries: dict[str, Any]) -> None:
    before, edition = campaign.rulebook.library, campaign.edition
    models.Library.objects.filter(campaign=campaign).update(entries=entries)
    campaign.edition = uuid.uuid4()
    campaign.save(update_fields=["edition"])
    try:
        rules_changed.send(Campaign, campaign=campaign, library_before=before)
    except Refusal:
        campaign.edition = edition
        raise

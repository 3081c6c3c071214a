"""Wherever a campaign keeps copies of one table's entries. Each kind of holder lists its rows, and revises them."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from campaigns.library import services as library
from campaigns.locks import locked
from campaigns.models import Campaign, Seat
from characters.builder.models import Draft
from characters.history.services import recording
from characters.keepers import KEEPERS, Revise
from characters.signals import report_change
from rules.copies import Row
from rules.text import Param, msg, named

SHEETS_AT_ONCE = 25


def rows_of(campaign: Campaign, table: str) -> Iterator[tuple[Param, Row]]:
    """Each row, with who holds it. Numbered copies of a character belong to their fight, and keep their own."""
    for name, rows in campaign.characters.roster().values_list("name", f"sheet__{table}").iterator():
        yield from ((name, row) for row in rows or ())
    for draft in _drafts(campaign):
        holder = msg("an unfinished character of {player}", player=str(draft.seat))
        yield from ((holder, row) for row in draft.sheet.get(table, ()))
    for _table, foe in campaign.rulebook.library.sheet_entries():
        holder = msg("{name} (library)", name=named(foe.name))
        yield from ((holder, row) for row in foe.dump()["sheet"][table])
    yield from ((keeper.name, row) for keeper in KEEPERS for row in keeper.rows_of(campaign, table))


def revise_all(seat: Seat, table: str, revise: Revise, *, is_due: Callable[[Row], bool]) -> None:
    """The roster goes a few sheets at a time, so that a fight never waits long for the campaign's lock."""
    campaign = seat.campaign
    roster = campaign.characters.roster().values_list("id", f"sheet__{table}")
    due = iter([key for key, rows in roster.iterator() if any(map(is_due, rows or ()))])
    while ids := list(islice(due, SHEETS_AT_ONCE)):
        with locked(campaign):
            characters = list(campaign.characters.filter(id__in=ids))
            for character in characters:
                with recording(seat, character):
                    character.sheet = _revised(character.sheet, table, revise)
                    character.save(update_fields=["sheet"])
            report_change(campaign, characters)
    with locked(campaign):
        _revise_drafts(campaign, table, revise)
        _revise_foes(campaign, table, revise)
        for keeper in KEEPERS:
            if any(map(is_due, keeper.rows_of(campaign, table))):
                keeper.revise(campaign, table, revise)


def _drafts(campaign: Campaign) -> list[Draft]:
    return list(Draft.objects.unfinished().filter(seat__campaign=campaign).select_related("seat__user"))


def _revised(sheet: dict[str, Any], table: str, revise: Revise) -> dict[str, Any]:
    return sheet | {table: list(map(revise, sheet[table]))} if table in sheet else sheet


def _revise_drafts(campaign: Campaign, table: str, revise: Revise) -> None:
    for draft in _drafts(campaign):
        draft.sheet = _revised(draft.sheet, table, revise)
        draft.save(update_fields=["sheet"])


def _revise_foes(campaign: Campaign, table: str, revise: Revise) -> None:
    stored = campaign.rulebook.library.dump()
    revised = {
        key: [foe | {"sheet": _revised(foe["sheet"], table, revise)} for foe in stored[key]]
        for key in campaign.rulebook.library.sheet_tables
    }
    if stored | revised != stored:
        library.save(campaign, stored | revised)

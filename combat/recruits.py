"""Those whom an entrant brings to a fight: one of the roster, numbered copies, foes, thugs or a stat block."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.library.services import pattern_of, sheet_entry_called
from campaigns.models import Campaign
from campaigns.words import say
from characters.models import Character, Kind
from combat import muster, nouns
from combat.sitting import Sitting
from rules.errors import Conflict, Refusal
from rules.fight import commands, lineup
from rules.fight.fighter import Character as Seated
from rules.fight.lineup import Entrant
from rules.story import Entry, Line
from rules.text import msg, named

LONGEST_STEM = 75


@dataclass
class Levy:
    """An entrant made ready. With no `copies`, the character of the roster fights in person."""

    entrant: Entrant
    edition: UUID
    copies: list[Character] = field(default_factory=list)
    notes: list[Entry] = field(default_factory=list)
    """For the GM's log."""


def levy(campaign: Campaign, entrants: Sequence[Entrant]) -> list[Levy]:
    """Read, roll and derive. This is the slow part of bringing fighters in: do it before taking the lock.

    A machine's crew has a levy of its own, before the machine's.
    """
    if sum(entrant.count or 1 for entrant in entrants) > commands.MOST_FIGHTERS:
        raise Refusal(msg("A fight takes {most} fighters at most.", most=commands.MOST_FIGHTERS), "count")
    levies = []
    for entrant in entrants:
        ready = _levy(campaign, entrant)
        if crew := _crew_of(campaign, ready):
            levies.append(_levy(campaign, crew))
            for machine, pilot in zip(ready.copies, levies[-1].copies, strict=True):
                machine.usual_pilot = pilot.local_id
        levies.append(ready)
    return levies


def _levy(campaign: Campaign, entrant: Entrant) -> Levy:
    original, notes = _original(campaign, entrant)
    count = entrant.count or (0 if entrant.character else 1)
    copies = [fresh_copy(original, original.name[:LONGEST_STEM]) for _copy in range(count)]
    return Levy(entrant, campaign.edition, copies, notes)


def _crew_of(campaign: Campaign, ready: Levy) -> Entrant | None:
    """Those who come with a machine of the library or a pasted one, and are as secret as it is."""
    book, entrant, crew = campaign.rulebook, ready.entrant, None
    if entrant.foe and (found := sheet_entry_called(book.library, entrant.foe)):
        crew = getattr(found[1], "crew", None)
    elif entrant.text and entrant.crewed:
        crew = book.book_text(book).usual_crew(ready.copies[0].sheet)
    if not crew:
        return None
    alias = entrant.alias and (_("Pilot of %(name)s") % {"name": entrant.alias})[:LONGEST_STEM]
    return entrant.model_copy(update={"foe": crew, "text": None, "alias": alias})


def fresh_copy(original: Character, name: str) -> Character:
    """Rolled, and with its profile in the rulebook's cache."""
    copy = original.copy(name)
    copy.profile  # noqa: B018
    return copy


def require_edition(campaign: Campaign, edition: UUID) -> None:
    """Sheets that were made before the lock was taken point into the library as it then was."""
    if campaign.edition != edition:
        raise Conflict(msg("The campaign’s library or rules have just changed. Send this again."))


def recruit(sitting: Sitting, entrant: Entrant, ready: Levy | None = None) -> list[Seated]:
    """Copies are fresh, and numbered after those already there."""
    lineup.make_room(sitting.table, entrant.count or 1)
    ready = ready or _levy(sitting.campaign, entrant)
    if not ready.copies:
        return [sitting.seat_character(original_of(sitting, entrant))]
    require_edition(sitting.campaign, ready.edition)
    sitting.table.log.entries += ready.notes
    stem = ready.copies[0].name
    taken = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", row.name) for row in sitting.rows.values())
    last = max((int(match[1]) for match in taken if match), default=0)
    for number, copy in enumerate(ready.copies, start=last + 1):
        copy.call(f"{stem} {number}")
    return bring_copies(sitting, ready.copies)


def original_of(sitting: Sitting, entrant: Entrant) -> Character:
    """The character whom an entrant names, or the pattern for its copies."""
    return _original(sitting.campaign, entrant)[0]


def _original(campaign: Campaign, entrant: Entrant) -> tuple[Character, list[Entry]]:
    if sum(map(bool, (entrant.character, entrant.thug, entrant.foe, entrant.text))) != 1:
        raise Refusal(msg("Name either a character or a thug, or else a foe of the library."), "character")
    if entrant.text:
        return _read_in(campaign, entrant.text)
    if entrant.foe:
        return _call_up(campaign, entrant.foe), []
    if entrant.thug:
        return _make_up(campaign, entrant.thug, entrant.count or 1), []
    return _find(campaign, entrant.character or ""), []


def bring_copies(sitting: Sitting, copies: list[Character]) -> list[Seated]:
    return [sitting.seat_character(row) for row in Character.objects.bulk_create(copies)]


def _find(campaign: Campaign, character_id: str) -> Character:
    try:
        found = campaign.characters.present().get(id=character_id)
    except (Character.DoesNotExist, ValidationError):
        raise Refusal(msg("There is no such character in this campaign."), "character") from None
    if found.is_retired:
        raise Refusal(msg("{name} has retired. The sheet has a way back into play.", name=found.name), "character")
    return found


def _call_up(campaign: Campaign, name: str) -> Character:
    """The pattern for the copies, named in the caller's language. It is never saved."""
    book = campaign.rulebook
    if not (found := sheet_entry_called(book.library, name)):
        raise Refusal(msg("The campaign's library has no “{name}”.", name=name), "foe")
    table, foe = found
    kind = book.library.sheet_tables[table]
    sheet = book.admit(pattern_of(foe), kind, Random())
    return Character(campaign=campaign, name=say(named(foe.name)), kind=kind, sheet=sheet)


def _make_up(campaign: Campaign, line: str, count: int) -> Character:
    """The pattern for the copies, which is never saved. Only a lone name with a capital is surely singular."""
    name, _colon, figures = (part.strip() for part in line.partition(":"))
    if not name:
        raise Refusal(msg("Give it a name before the colon."), "thug")
    if count > 1 or name[0].islower():
        name = nouns.singular(name)
    book = campaign.rulebook
    items = (gear.name if (gear := muster.gear_called(book, item)) else item for item in figures.split(","))
    try:
        sheet = book.admit(book.thug_sheet(",".join(items)), "npc", Random())
    except Refusal as refusal:
        raise Refusal(refusal.message, "thug") from None
    return Character(campaign=campaign, name=name[0].upper() + name[1:], kind=Kind.NPC, sheet=sheet)


def _read_in(campaign: Campaign, text: str) -> tuple[Character, list[Entry]]:
    """The pattern for the copies, which is never saved, and what was not understood."""
    try:
        blocks = campaign.rulebook.read_text(text, Random())
    except Refusal as refusal:
        raise Refusal(refusal.message, "text") from None
    if len(blocks) != 1:
        raise Refusal(msg("Paste one stat block. This text holds {count}.", count=len(blocks)), "text")
    (found,) = blocks
    name, kind = found.name or _("Stranger"), Kind.OBJECT if found.kind == "object" else Kind.NPC
    headline = msg("Check the stat block of {name}: not all of it was clear", name=name)
    notes = [Entry(headline, [Line(each) for each in found.warnings], gm_only=True)] if found.warnings else []
    return Character(campaign=campaign, name=name, kind=kind, sheet=found.sheet), notes

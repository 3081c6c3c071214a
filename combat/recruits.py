"""Those whom an entrant brings to a fight: one of the roster, numbered copies, foes, thugs or a stat block."""

import re
from random import Random

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.library.services import entry_called
from campaigns.words import say
from characters.models import Character, Kind
from combat.sitting import Sitting
from rules.errors import Refusal
from rules.fight import commands, flow, lineup
from rules.library import FOES
from rules.story import Entry, Line
from rules.text import msg, named

LONGEST_STEM = 75


def recruit(sitting: Sitting, entrant: commands.Entrant) -> list[flow.Character]:
    """Copies are fresh, and numbered after those already there."""
    lineup.make_room(sitting.table, entrant.count or 1)
    original = original_of(sitting, entrant)
    if entrant.count is None and entrant.character:
        return [sitting.seat_character(original)]
    stem = original.name[:LONGEST_STEM]
    taken = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", row.name) for row in sitting.rows.values())
    last = max((int(match[1]) for match in taken if match), default=0)
    return bring_copies(sitting, [original.copy(f"{stem} {last + 1 + index}") for index in range(entrant.count or 1)])


def original_of(sitting: Sitting, entrant: commands.Entrant) -> Character:
    """The character whom an entrant names, or the pattern for its copies."""
    if sum(map(bool, (entrant.character, entrant.thug, entrant.foe, entrant.text))) != 1:
        raise Refusal(msg("Name either a character or a thug, or else a foe of the library."), "character")
    if entrant.text:
        original = _read_in(sitting, entrant.text)
    elif entrant.foe:
        original = _call_up(sitting, entrant.foe)
    else:
        original = _make_up(sitting, entrant.thug) if entrant.thug else _find(sitting, entrant.character or "")
    if original.is_retired:
        raise Refusal(msg("{name} has retired. The sheet has a way back into play.", name=original.name), "character")
    return original


def bring_copies(sitting: Sitting, copies: list[Character]) -> list[flow.Character]:
    return [sitting.seat_character(row) for row in Character.objects.bulk_create(copies)]


def _find(sitting: Sitting, character_id: str) -> Character:
    try:
        return sitting.campaign.characters.present().get(id=character_id)
    except (Character.DoesNotExist, ValidationError):
        raise Refusal(msg("There is no such character in this campaign."), "character") from None


def _call_up(sitting: Sitting, name: str) -> Character:
    """The pattern for the copies, named in the caller's language. It is never saved."""
    book = sitting.campaign.rulebook
    if not (foe := entry_called(book.library, FOES, name)):
        raise Refusal(msg("The campaign's library has no “{name}”.", name=name), "foe")
    sheet = book.admit(foe.sheet.dump(), "npc", Random())
    return Character(campaign=sitting.campaign, name=say(named(foe.name)), kind=Kind.NPC, sheet=sheet)


def _make_up(sitting: Sitting, line: str) -> Character:
    """The pattern for the copies. It is never saved, so the roster stays as it is."""
    name, _colon, figures = (part.strip() for part in line.partition(":"))
    if not name:
        raise Refusal(msg("Give it a name before the colon."), "thug")
    book = sitting.campaign.rulebook
    try:
        sheet = book.admit(book.thug_sheet(figures), "npc", Random())
    except Refusal as refusal:
        raise Refusal(refusal.message, "thug") from None
    return Character(campaign=sitting.campaign, name=name[0].upper() + name[1:], kind=Kind.NPC, sheet=sheet)


def _read_in(sitting: Sitting, text: str) -> Character:
    """The pattern for the copies, which is never saved. What was not understood goes to the GM's log."""
    try:
        blocks = sitting.campaign.rulebook.read_text(text, Random())
    except Refusal as refusal:
        raise Refusal(refusal.message, "text") from None
    if len(blocks) != 1:
        raise Refusal(msg("Paste one stat block. This text holds {count}.", count=len(blocks)), "text")
    (found,) = blocks
    name, kind = found.name or _("Stranger"), Kind.OBJECT if found.kind == "object" else Kind.NPC
    if found.warnings:
        headline = msg("Check the stat block of {name}: not all of it was clear", name=name)
        sitting.table.log.entries.append(Entry(headline, [Line(each) for each in found.warnings], gm_only=True))
    return Character(campaign=sitting.campaign, name=name, kind=kind, sheet=found.sheet)

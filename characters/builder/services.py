"""Starting, changing, rolling and finishing drafts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any, cast
from uuid import UUID

from campaigns import log
from campaigns.locks import first_use, locked
from campaigns.models import Seat
from characters.access import require_maker
from characters.builder.models import LAST_STEP, Draft
from characters.models import Character, Kind
from characters.services import create_character
from rules import sheet as sheets
from rules.errors import Conflict, Refusal, TooMuch
from rules.schema import merge
from rules.steps import RolledStep
from rules.story import Entry
from rules.text import Message, msg

MOST_DRAFTS = 20


def start_draft(seat: Seat, *, kind: str = Kind.PC) -> Draft:
    """A draft of that kind that is still blank serves again."""
    require_maker(seat, kind)
    book = seat.campaign.rulebook
    with locked(seat.campaign):
        drafts = list(seat.drafts.unfinished())
        if blank := next((d for d in drafts if d.kind == kind and not d.sheet and not d.name), None):
            return blank
        if len(drafts) >= MOST_DRAFTS:
            raise TooMuch(msg("You have {most} unfinished characters. Finish or discard one first.", most=MOST_DRAFTS))
        return seat.drafts.create(kind=kind, step=book.steps[0].key)


@contextmanager
def _holding(draft: Draft) -> Iterator[None]:
    """Hold the campaign's lock, with `draft` as it now stands."""
    seat = draft.seat
    require_maker(seat, draft.kind)
    with locked(seat.campaign):
        try:
            draft.refresh_from_db()
        except Draft.DoesNotExist:
            raise Conflict(msg("This draft has been discarded.")) from None
        draft.seat = seat
        yield


@contextmanager
def _changing(draft: Draft) -> Iterator[None]:
    with _holding(draft):
        if draft.character_id:
            raise Conflict(msg("This character is finished. Edit its sheet instead."))
        yield
        draft.save()


def _fill(draft: Draft, sheet: Any) -> None:
    draft.sheet = draft.seat.campaign.rulebook.sketch(sheet, cast("sheets.Kind", draft.kind))


def update_draft(
    draft: Draft, *, name: str | None = None, sheet: Any = None, whole: dict[str, Any] | None = None, step: str = ""
) -> None:
    """`sheet` holds changes that merge key by key, and `whole` holds fields that replace those of the draft."""
    with _changing(draft):
        keys = [*(each.key for each in draft.steps), LAST_STEP]
        if step and step not in keys:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=step, limit=keys), "step")
        if sheet or whole:
            _fill(draft, merge(draft.published | (whole or {}), sheet or {}))
        draft.name = draft.name if name is None else name
        draft.step = step or draft.step


def roll_step(draft: Draft, *, step: str, key: UUID | None = None) -> None:
    """Every roll goes in the log, so that the GM sees how many it took. The same `key` again rolls nothing."""
    seat = draft.seat
    with _changing(draft):
        steps = {each.key: each for each in seat.campaign.rulebook.steps if isinstance(each, RolledStep)}
        if step not in steps:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=step, limit=list(steps)), "step")
        if not first_use(seat.campaign, key, [draft.id, step]):
            return
        rolled = steps[step].roll(draft.profile, Random())
        _fill(draft, merge(draft.published, rolled.changes))
        draft.step, draft.rolls[step] = step, draft.rolls.get(step, 0) + 1
        draft.rolled |= rolled.changes
        headline = _headline(str(seat), draft.rolls[step], rolled.results)
        log.write(seat.campaign, [Entry(headline, rolled.lines, gm_only=draft.kind != Kind.PC)])


def _headline(name: str, count: int, results: list[Message]) -> Message:
    if count == 1:
        return msg("{name} rolls for a new character: {results}", name=name, results=results)
    return msg("{name} rolls again (try {count}): {results}", name=name, count=count, results=results)


def lacking(draft: Draft) -> list[Message]:
    """What the steps still need before the draft can be finished."""
    return [lack for step in draft.steps if (lack := step.lacks(draft.profile))]


def finish_draft(draft: Draft, *, name: str = "") -> Character:
    """Finishing again gives the same character."""
    with _holding(draft):
        if draft.character:
            return draft.character
        if lacks := lacking(draft):
            raise Refusal(lacks[0])
        if not (name := name or draft.name):
            raise Refusal(msg("Give the character a name."), "name")
        character = create_character(draft.seat, name=name, kind=draft.kind, sheet=draft.published)
        draft.name, draft.character = name, character
        draft.save()
        _tell_the_gm(draft, character)
    return character


def _tell_the_gm(draft: Draft, character: Character) -> None:
    """Log the figures that the dice did not give, and each rule of creation that is broken."""
    notes = [note for step in draft.steps for note in step.remarks(draft.profile, draft.rolled)]
    notes += character.profile.warnings()
    if notes:
        headline = msg("{player} finishes {name}. {note}", player=str(draft.seat), name=character.name, note=notes[0])
        entries = [Entry(headline), *(Entry(msg("{name}: {note}", name=character.name, note=n)) for n in notes[1:])]
        log.write(draft.seat.campaign, [replace(entry, gm_only=draft.kind != Kind.PC) for entry in entries])


def discard_draft(draft: Draft) -> None:
    with locked(draft.seat.campaign):
        draft.delete()

"""Tells a format from the content, and hands it to its reader."""

import json
import re
from random import Random

from django.utils.translation import gettext as _

from campaigns.models import Seat
from characters.access import require_maker
from characters.imports import character_file, spreadsheets
from characters.imports.batch import Batch
from characters.models import Kind
from rules.errors import Refusal, TooMuch
from rules.text import Message, msg

MOST_MEGABYTES, MOST_SHEETS = 5, 5000
MOST_BYTES = MOST_MEGABYTES * 2**20
ZIP, PDF = b"PK\x03\x04", b"%PDF-"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
JSON = re.compile(r'\s*(\[\s*)?\{\s*("|\}|$)')
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read(seat: Seat, source: bytes | str) -> Batch:
    """Nothing is saved. A refusal is put on `file` for bytes, and on `text` otherwise."""
    require_maker(seat, Kind.PC)
    try:
        batch = _read(seat, source)
        if not batch.characters:
            raise Refusal(msg("No character was found. Give a stat block, a roster or a character’s JSON."))
        if len(batch.characters) > MOST_SHEETS:
            raise TooMuch(msg("An import holds at most {most} sheets.", most=MOST_SHEETS))
    except Refusal as refusal:
        raise type(refusal)(_placed(refusal), "file" if isinstance(source, bytes) else "text") from None
    for found in batch.characters:
        found.name = found.name or _("Stranger")
    return batch


def _placed(refusal: Refusal) -> Message:
    """The page has no field for a part of a sheet, so the sentence must name it."""
    if "." in refusal.field and refusal.field not in str(refusal.message):
        return msg("{field}: {problem}", field=refusal.field, problem=refusal.message)
    return refusal.message


def _read(seat: Seat, source: bytes | str) -> Batch:
    book, edition, rng = seat.campaign.rulebook, str(seat.campaign.edition), Random()
    if len(source if isinstance(source, bytes) else source.encode()) > MOST_BYTES:
        raise TooMuch(msg("An import is at most {limit} MB.", limit=MOST_MEGABYTES))
    if isinstance(source, bytes) and source.startswith(ZIP):
        return Batch(edition, spreadsheets.read_xlsx(source, book, rng))
    text = plain(_decode(source) if isinstance(source, bytes) else source)
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Refusal(msg("This is not text: line {line} holds a control character.", line=line))
    if JSON.match(text):
        batch = _read_json(seat, text, rng)
    else:
        roster = spreadsheets.read_delimited(text, book, rng)
        batch = Batch(edition, book.read_text(text, rng) if roster is None else roster)
    batch.text = text
    return batch


def plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # noqa: PLC0415

    if data.startswith(PDF):
        raise Refusal(msg("This is a PDF. Copy the stat block’s text out of it, and paste that."))
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False).best()
    if best is None:
        raise Refusal(msg("This file is neither an xlsx workbook nor text in UTF-8, UTF-16 or Windows-1252."))
    return str(best)


def _read_json(seat: Seat, text: str, rng: Random) -> Batch:
    try:
        data = json.loads(text)
        if LONE_SURROGATE.search(json.dumps(data, ensure_ascii=False)):
            raise ValueError
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise Refusal(msg("This JSON is cut short or damaged at line {line}, column {column}.", **place)) from None
    except (ValueError, RecursionError):
        data = None
    if isinstance(data, dict) and data.get("character") == character_file.MARK:
        return character_file.read(data, seat, rng)
    book = seat.campaign.rulebook
    if not (found := book.read_json(data, rng) if isinstance(data, dict) else None):
        raise Refusal(msg("This JSON is not a character that {game} can read.", game=book.title))
    return Batch(str(seat.campaign.edition), [found])

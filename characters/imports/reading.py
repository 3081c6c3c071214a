"""Tells a format from the content, and hands it to its reader."""

import json
import re
from random import Random

from django.utils.translation import gettext as _

from campaigns.models import Seat
from campaigns.words import in_every_language
from characters.access import require_maker
from characters.imports import character_file, spreadsheets
from characters.imports.batch import Batch
from characters.models import Kind
from rules import markup
from rules.errors import Refusal, TooMuch
from rules.found import Found
from rules.pasted import MOST_SHEETS, too_many_sheets
from rules.rulebook import Rulebook
from rules.spreadsheet.table import no_name_column
from rules.text import Message, about, msg

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_JSON_VALUES = 150_000
ZIP, PDF, OLD_EXCEL = b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0"
FENCED = re.compile(
    r"^ *+(?:```|~~~)(?:json)?\s*+(?=[{\[])(.*?)(?:(?:```|~~~)(?=[ \t]*+$)|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
JSON = re.compile(r'\s*(\[\s*)?\{\s*("|\}|$)')
INDENT = re.compile(r"^ *+\xa0[ \xa0]*+", re.MULTILINE)
"""As a web page gives it to the clipboard."""
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read(seat: Seat, source: bytes | str, seed: int | None = None) -> Batch:
    """Nothing is saved. A refusal is put on `file` for bytes, and on `text` otherwise."""
    require_maker(seat, Kind.PC)
    seed = Random().getrandbits(48) if seed is None else seed
    try:
        batch = _read(seat, source, Random(seed))
        if not batch.characters:
            raise Refusal(msg("No character was found. Give a stat block, a roster or a character’s JSON."))
        if len(batch.characters) > MOST_SHEETS:
            raise too_many_sheets()
    except Refusal as refusal:
        raise type(refusal)(_placed(refusal), "file" if isinstance(source, bytes) else "text") from None
    for found in batch.characters:
        found.name = found.name or _("Stranger")
    batch.seed = seed
    return batch


def _placed(refusal: Refusal) -> Message:
    """The page has no field for a part of a sheet, so the sentence must name it."""
    if "." in refusal.field and refusal.field not in str(refusal.message):
        return about(refusal.field, refusal.message)
    return refusal.message


def _read(seat: Seat, source: bytes | str, rng: Random) -> Batch:
    book, edition = seat.campaign.rulebook, str(seat.campaign.edition)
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
    elif (fence := FENCED.search(text)) and JSON.match(fence[1]):
        batch = _read_json(seat, "\n" * text.count("\n", 0, fence.start(1)) + fence[1], rng)
        if (text[: fence.start()] + text[fence.end() :]).strip():
            batch.warnings.append(msg("Only the JSON was read, and not the text around it."))
    else:
        batch = Batch(edition, _read_text(text, book, rng))
    batch.text = text
    return batch


def _read_text(text: str, book: Rulebook, rng: Random) -> list[Found]:
    """One row of figures under headings may be a stat block. More are a roster that lacks its names."""
    columns = spreadsheets.columns_of(book)
    if roster := spreadsheets.read_delimited(text, book, rng, columns):
        return roster
    if (tabbed := markup.tabbed(text)) != text and (roster := spreadsheets.read_delimited(tabbed, book, rng, columns)):
        return roster
    rows = spreadsheets.rows_without_names(text, columns)
    if rows > 1:
        raise no_name_column()
    try:
        return book.answering_to(in_every_language).read_text(text, rng)
    except Refusal:
        if rows:
            raise no_name_column() from None
        raise


def plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # noqa: PLC0415

    if data.startswith(PDF):
        raise Refusal(msg("This is a PDF. Copy the stat block’s text out of it, and paste that."))
    if data.startswith(OLD_EXCEL):
        raise Refusal(msg("This is an old xls file, or one with a password. Save it as xlsx, ods or CSV, with none."))
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False)
    # Its own `best` takes signs such as ° and ½ in sound UTF-8 for noise, and then prefers Windows-1252.
    best = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if best is None:
        raise Refusal(msg("This file is neither an xlsx workbook nor text in UTF-8, UTF-16 or Windows-1252."))
    return str(best)


def _read_json(seat: Seat, text: str, rng: Random) -> Batch:
    if sum(map(text.count, ",[{")) > MOST_JSON_VALUES:
        raise TooMuch(msg("A character’s JSON holds at most {most} values.", most=MOST_JSON_VALUES))
    try:
        data = json.loads(INDENT.sub(lambda spaces: " " * len(spaces[0]), text))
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

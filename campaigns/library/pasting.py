"""Reads a paste into entries: a table, whose first line names the columns, or else the text of a book."""

import re
from random import Random
from typing import Any

from campaigns.library import cells, corrections, services
from campaigns.library.corrections import Corrections
from campaigns.models import Campaign
from campaigns.words import in_every_language
from rules import markup
from rules.book_text import BookText, Written
from rules.doubts import entry_of
from rules.errors import Refusal, TooMuch
from rules.library import RANDOM_TABLES, Item, Library, references
from rules.pasted import LONGEST_TEXT
from rules.remembering import one_reading
from rules.rulebook import Rulebook
from rules.schema import new_id
from rules.text import Message, fold, msg

FENCE = re.compile(r"^```\w*", re.MULTILINE)


def add_pasted(
    campaign: Campaign, *, table: str, text: str, doubts: list[Message] | None = None, fixes: Corrections | None = None
) -> list[Item]:
    entries: list[Item] = []

    def with_entries(rulebook: Rulebook) -> dict[str, Any]:
        entries[:] = read(rulebook, table, text, doubts, fixes)
        library = rulebook.library.dump()
        return library | {table: [*library[table], *(entry.dump() for entry in entries)]}

    services.save_worked_out(campaign, with_entries)
    return entries


def warnings(library: Library, entries: list[Item]) -> list[Message]:
    """A name such as a W.P.'s may be typed freely, so that a misspelt one would pass unseen."""
    pasted = {(RANDOM_TABLES, entry.name) for entry in entries}
    lacking = [(entry, name) for entry in entries for name in library.unknown_words(entry)]
    lacking += [
        (entry, name)
        for entry in entries
        for table, name in references(entry)
        if not library.find(table, name) and (table, name) not in pasted
    ]
    return [
        msg("{entry}: the library has no “{name}”, so it counts for nothing.", entry=entry.name, name=name)
        for entry, name in lacking
    ]


def read(
    rulebook: Rulebook, table: str, text: str, doubts: list[Message] | None = None, fixes: Corrections | None = None
) -> list[Item]:
    """The entries as they would be stored. The first fault refuses them all. What was passed over goes to `doubts`."""
    entries, written = preview(rulebook, table, text)
    if doubts is not None:
        doubts[:] = written.warnings
    return list(corrections.apply(rulebook, table, entries, fixes or {}).values())


@one_reading()
def preview(rulebook: Rulebook, table: str, text: str) -> tuple[list[Item], Written]:
    """Likewise, with how they were read."""
    if len(text := text.replace("\r\n", "\n")) > LONGEST_TEXT:
        raise Refusal(msg("This has at most {limit} characters.", limit=LONGEST_TEXT), "text")
    written = _written(rulebook, table, FENCE.sub("", text.removeprefix("\N{BYTE ORDER MARK}")))
    model = rulebook.library.entry_models()[table]
    entries: dict[str, Item] = {}
    for line, values in written.entries:
        try:
            entry = services.admit(rulebook, table, values | {"id": new_id()})
        except Refusal as refusal:
            if not refusal.field:
                raise Refusal(msg("Line {line}: {problem}", line=line, problem=refusal.message), "text") from None
            labels = (
                c.label for c in cells.columns_of(model) if f"{refusal.field}.".startswith(".".join(c.path) + ".")
            )
            raise cells.fault(line, next(labels, refusal.field), refusal.fields[refusal.field]) from None
        if entries.setdefault(fold(entry.name), entry) is not entry:
            raise cells.fault(line, msg("Name"), msg("“{name}” is in this list twice.", name=entry.name))
    return list(entries.values()), written


def _written(rulebook: Rulebook, table: str, text: str) -> Written:
    """A text with no heading "Name" is a book's, if any entry can be read from it."""
    room = services.MOST_ENTRIES - len(services.table_of(rulebook.library, table))
    books = rulebook.book_text(rulebook.answering_to(in_every_language))
    tabbed, titles = _table_in(text, books.headings.get(table, {}).get("name", ""))
    written = books.read(table, text, Random()) if table == RANDOM_TABLES else None
    if written := written or (_from_a_book(books, table, text) if titles is None else None):
        _require_room(len(written.entries), room)
        return _without_namesakes(_once_each(written), services.table_of(rulebook.library, table))
    grid = cells.grid(tabbed, titles, books.help(table))
    _require_room(len(grid) - 1, room)
    return cells.read(rulebook.library, books, table, grid, is_titled=titles is not None)


def _table_in(text: str, other_names: str) -> tuple[str, int | None]:
    """With the lines above its headings. A plain table's cells may hold markup, which then stays as it is."""
    titles = cells.titles_above(text, other_names)
    if titles is not None and "|" not in text.split("\n", titles + 1)[titles]:
        return text, titles
    return (tabbed := markup.tabbed(text)), cells.titles_above(tabbed, other_names)


def _from_a_book(books: BookText, table: str, text: str) -> Written | None:
    try:
        written = books.read(table, text, Random())
    except TooMuch:
        raise
    except Refusal:
        return None
    return written if written.entries else None


def _once_each(written: Written) -> Written:
    """A page may tell of a thing twice, as a thread does that quotes a post."""
    first, warnings = dict[str, tuple[int, dict[str, Any]]](), []
    for entry in written.entries:
        line, name = entry[0], str(entry[1].get("name", ""))
        if first.setdefault(fold(name), entry) is not entry:
            warnings.append(msg("Line {line}: “{text}” comes again, and the first counts.", line=str(line), text=name))
    return Written(list(first.values()), [*written.warnings, *warnings], written.taken)


def _without_namesakes(written: Written, present: list[Item]) -> Written:
    """A book's page may well hold what the library has. If it holds nothing else, it is refused."""
    new, warnings = [], []
    for line, values in written.entries:
        name = str(values.get("name", ""))
        if any(services.is_called(entry, name) for entry in present):
            warnings.append(
                msg("Line {line}: the library has “{name}” already, and keeps its own.", line=str(line), name=name)
            )
        else:
            new.append((line, values))
    if not new and len(warnings) > 1:
        raise Refusal(msg("The library has all of these already."), "text")
    left_out = [warning.params["name"] for warning in warnings]
    others = [warning for warning in written.warnings if entry_of(warning) not in left_out]
    return Written(new, [*warnings, *others], written.taken) if new else written


def _require_room(count: int, room: int) -> None:
    if count > room:
        raise Refusal(msg("A table of the library holds at most {limit} entries.", limit=services.MOST_ENTRIES), "text")

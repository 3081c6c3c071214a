"""Reads a line such as "4 wolves, troll: club, 30 hp" into entrants for a fight."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.library.services import entry_called, sheet_entry_called, table_of
from campaigns.models import Campaign
from campaigns.words import say
from characters.models import Character, Kind
from combat import nouns
from rules import library, thug
from rules.errors import Refusal
from rules.rulebook import Rulebook
from rules.text import msg, named, plural, sort_key

PARTY, FOES, OTHERS = SIDES = ("party", "foes", "others")
COUNT = re.compile(
    r"(?:(?P<before>[0-9]{1,6})\s*(?:[x×]\s|\s)\s*)?(?P<name>.*?)(?:\s[x×]\s?(?P<after>[0-9]{1,6}))?", re.DOTALL
)
NEXT = re.compile(r",? (?:and|et|&) (?:(?=[0-9])|(?:an?|une?) )|,", re.IGNORECASE)
MOST_NEAR = 6


class UnknownFoes(Refusal):
    """The line is sound, but for names that the campaign lacks. Sent again with `make_up`, it brings them as thugs."""

    code = "unknown_foes"

    def __init__(self, line: str, names: list[str]) -> None:
        quoted = [msg("“{text}”", text=name) for name in names]
        cause = plural(
            "Nobody in this campaign is called {names}.",
            "Nobody in this campaign has these names: {names}.",
            len(names),
            names=quoted,
        )
        super().__init__(cause, "line")
        self.line, self.names = line, names


def entrants(
    campaign: Campaign, line: str, *, apart: bool = False, itself: bool = False, make_up: bool = False
) -> list[dict[str, Any]]:
    """Even a single foe comes as a copy, unless it is to fight `itself`. Copies act as a group unless `apart`."""
    found, unknown = [], []
    for words in [line] if _exactly(campaign, line) else _parts(campaign, line):
        who, colon, gear = words.partition(":")
        if known := _exactly(campaign, words):
            found.append(_entrant(known, 1, apart=apart, itself=itself))
            continue
        count, name = _counted(who.strip())
        if not colon and (foe := _find(campaign, name)):
            found.append(_entrant(foe, count, apart=apart, itself=itself))
            continue
        found.append({"thug": f"{name}:{gear}", "side": FOES, "count": count, "group": not apart})
        if not (colon or make_up):
            unknown.append(name)
    if unknown:
        raise UnknownFoes(line, unknown)
    return found


def example_names(book: Rulebook) -> list[str]:
    """Foes of the campaign's own library, so that an example made of them is never refused."""
    names = (say(named(foe.name)).lower() for foe in table_of(book.library, library.FOES))
    return [name for name in names if not re.search(r"[\d,;:]", name)][:2]


def example(book: Rulebook) -> str:
    names = example_names(book)
    return say(msg("5 {names}", names=names) if names else book.thug_example)


def gear_called(book: Rulebook, words: str) -> library.Item | None:
    """What a thug may be given from the library, singular or plural, in English or the reader's language."""
    tries = ((table, spelling) for spelling in nouns.spellings(words.strip()) for table in book.thug_terms.tables)
    return next(filter(None, (entry_called(book.library, *each) for each in tries)), None)


def _entrant(who: Character | library.Item, count: int, *, apart: bool, itself: bool) -> dict[str, Any]:
    copies = {"count": count, "group": not apart}
    if isinstance(who, library.Item):
        return {"foe": who.id, "side": FOES} | copies
    is_ours = who.kind == Kind.PC or bool(who.owner_id)
    entrant: dict[str, Any] = {"character": str(who.id), "side": PARTY if is_ours else FOES}
    return entrant if count == 1 and (itself or is_ours or who.usual_pilot) else entrant | copies


def _parts(campaign: Campaign, line: str) -> Iterator[str]:
    """One for each entrant. A thug's runs on from its colon to the next foe, or to a semicolon."""
    for clause in line.split(";"):
        parts: list[str] = []
        for item in _items(campaign, clause):
            if parts and ":" in parts[-1] and not _is_next_foe(campaign, item):
                parts[-1] += f", {item}"
            else:
                parts.append(item)
        yield from parts


def _items(campaign: Campaign, clause: str) -> list[str]:
    """A name may hold a comma."""
    found: list[str] = []
    for item in filter(None, map(str.strip, NEXT.split(clause))):
        if found and _by_whole_name(campaign, _counted(whole := f"{found[-1]}, {item}")[1]):
            found[-1] = whole
        else:
            found.append(item)
    return found


def _is_next_foe(campaign: Campaign, item: str) -> bool:
    """Whatever is in doubt stays with the thug, whose refusal says what it can take."""
    book = campaign.rulebook
    if book.thug_terms.figure_in(item) or gear_called(book, item):
        return False
    if ":" in item:
        return True
    count, name = _counted(item)
    if thug.DICE.search(item) or gear_called(book, name):
        return False
    return bool(_by_whole_name(campaign, name)) or (count > 1 and nouns.singular(name) != name)


def _counted(words: str) -> tuple[int, str]:
    parts = COUNT.fullmatch(words)
    assert parts
    return int(parts["before"] or parts["after"] or 1), parts["name"]


def _exactly(campaign: Campaign, name: str) -> Character | None:
    return campaign.characters.roster().filter(sort_name=sort_key(name)).order_by("is_retired", "-created").first()


def _by_whole_name(campaign: Campaign, name: str) -> Character | library.Item | None:
    """Singular or plural, in the roster and then the library."""
    spellings = nouns.spellings(name)
    on_the_roster = (_exactly(campaign, spelling) for spelling in spellings)
    found = (sheet_entry_called(campaign.rulebook.library, spelling) for spelling in spellings)
    in_the_library = (entry for _table, entry in filter(None, found))
    return next(filter(None, on_the_roster), None) or next(filter(None, in_the_library), None)


def _find(campaign: Campaign, name: str) -> Character | library.Item | None:
    """By its whole name, or by what fits no other: the start of a word in the roster, or a word in the library."""
    if whole := _by_whole_name(campaign, name):
        return whole
    for part in map(sort_key, nouns.spellings(name)):
        holding, start = campaign.characters.active().filter(sort_name__contains=part), rf"(^|\W){re.escape(part)}"
        shelved = (entry for _table, entry in campaign.rulebook.library.sheet_entries())
        near: list[Character | library.Item] = list(holding.filter(sort_name__regex=start)[:MOST_NEAR])
        near = near or [each for each in shelved if re.search(rf"{start}\b", sort_key(say(named(each.name))))]
        if len(near) == 1:
            return near[0]
        if near:
            raise Refusal(
                msg(
                    "“{name}” could be: {names}. Say which.", name=name, names=[named(c.name) for c in near[:MOST_NEAR]]
                ),
                "line",
            )
    return None

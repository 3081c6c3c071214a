"""A machine's seats and speeds."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.machines import POST
from rules.megaverse.imports.book.measures import COUNT
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence
from rules.megaverse.imports.book.terms import BRACKETS

SEATS = re.compile(
    rf"\bseats (?:up to )?{COUNT}(?! (?:\w+ )?(?:passenger|troop))|{COUNT} (?:seats|places)", re.IGNORECASE
)
CREW = re.compile(
    rf"crew (?:of|is) {COUNT}|{COUNT}[ -](?:man\b|person\b|seater|seat\b|crew)|single[ -](?:seat|pilot)"
    rf"|{COUNT} membres d'équipage",
    re.IGNORECASE,
)
AT_A_POST = re.compile(rf"(?:(?P<some>\ban?|\blone|{COUNT}) )?{POST.pattern}s?\b(?!'s| compartment)", re.IGNORECASE)
CREWED = re.compile(
    r"\b(?:operated|crewed|manned|flown|driven|piloted|crew|takes|needs|requires|carries|seats|room)\b", re.IGNORECASE
)
RIDERS = re.compile(
    rf"{COUNT}(?: [\w-]+){{0,2}} (?:passengers?|passagers?|troop(?:er)?s|soldiers)|room for {COUNT}", re.IGNORECASE
)
MAY_SEAT = re.compile(
    f"seat|crew|[ -]man\\b|person|passenger|passager|équipage|places|troop|soldier|room for|{POST.pattern}"
)
WAYS = re.compile(
    r"(?P<fly_kmh>\bfl(?:y|ies|ying|ight)\b|\bair(?:borne)?\b|aloft)"
    r"|(?P<speed_kmh>\b(?:runs?|running|ground|land|roads?|wheels|foot|walks?|drives?)\b)"
    r"|(?P<other>water\b|swim|cruis|afloat|submerged|reverse)",
    re.IGNORECASE,
)
WHERE = re.compile(
    r"(?: ?\([^()]*\))?(?: (?:on|in|over|when|while|across)(?: [a-z]+){1,3}?(?=[,.;]|$| and| or| but)| flying)?"
)


def seats(sentence: Sentence) -> Iterator[Fact]:
    """All of them, or else those of the `crew` and of the `passengers`."""
    if not MAY_SEAT.search(sentence.rest.lower()):
        return
    if found := SEATS.search(sentence.rest):
        yield sentence.fact("seats", _count(found), *found.span())
        return
    posts = list(AT_A_POST.finditer(sentence.rest)) if CREWED.search(sentence.text) else []
    if found := CREW.search(sentence.rest):
        yield sentence.fact("crew", _count(found), *found.span())
    elif posts and (posts[1:] or posts[0]["some"]):
        yield sentence.fact("crew", sum(map(_count, posts)), posts[0].start(), posts[-1].end())
    if found := RIDERS.search(sentence.rest):
        yield sentence.fact("passengers", _count(found), *found.span())


def _count(found: re.Match[str]) -> int:
    return measures.count(found[0]) or 1


def speeds(sentence: Sentence) -> Iterator[Fact]:
    """The way of moving is the one just after the figure, or else the last before it. With none, it is a `pace`."""
    done = 0
    for found in measures.SPEED.finditer(sentence.rest):
        if found.start() >= done and (after := WHERE.match(sentence.text, found.end())):
            is_remarked = re.search("[0-9]", after[0])  # Its brackets tell of another speed, or of the same again.
            ways = list(WAYS.finditer(BRACKETS.sub("", after[0]) if is_remarked else after[0]))
            ways = ways or list(WAYS.finditer(sentence.text, done, found.start()))
            key, done = str(ways[-1].lastgroup) if ways else "pace", after.end()
            yield sentence.fact(key, measures.speed(found[0]), found.start(), done)

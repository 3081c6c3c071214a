"""Skills: each percentage finds the name beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence
from rules.megaverse.imports.statblock.skills import OTHER_NAMES

CHANCE = re.compile(
    r"(?<![\w+./-])([0-9]{1,3})(?: ?%(?: ?/ ?([0-9]{1,3})%)?|(?<=[a-z] [1-9][0-9])(?=[,;.]?(?: |$))(?! [a-z]))"
)
BONUS = re.compile(r"(?<![\w-])\+ ?([0-9]{1,2})\b(?: ?%)?")
CAPITALS = r"[A-Z][\w'-]+(?:(?::? | & |/)[A-Z][\w'-]+){0,4}"
PROPER = re.compile(rf"(?<![\w.]){CAPITALS}")
BEFORE_ITS_FIGURE = re.compile(
    r"(?: skill)?(?:[ ,:(-]+(?:is|are|at|of|with|an?|only|about|both|each|sits|stands|sitting|still|now"
    r"|up to)\b)*[ ,:(.-]*"
)
AFTER_ITS_FIGURE = re.compile(r"(?: (?:bonus|chance))?(?: (?:in|to|on|for|at))(?: both)? ")
IN_A_LIST = re.compile(r",? and |, ")
EACH = re.compile(r"\)? (?:each|apiece)")
MOST_WORDS, FARTHEST = 5, 100

Index = dict[frozenset[str], str]
Name = tuple[int, int, str]
"""With its start and its end."""


@lru_cache(maxsize=1024)
def _stems(name: str) -> frozenset[str]:
    """So that "picks locks" is Pick Locks, and "basic math" is Math: Basic."""
    found = (re.sub(r"(?:ing|e?s|e)$", "", word) for word in re.findall(r"\w+", name.lower()) if word != "and")
    return frozenset(re.sub(r"(.)\1$", r"\1", stem) for stem in found)


@lru_cache(maxsize=16)
def index_of(names: tuple[str, ...]) -> Index:
    return {_stems(name): name.title() for name in OTHER_NAMES} | {_stems(name): name for name in names}


def read(sentence: Sentence, index: Index, figures: re.Pattern[str] = CHANCE) -> Iterator[Fact]:
    """One figure may serve a list: "+10% to both Prowl and Climbing", or "Prowl and Climbing at +10% each"."""
    text, done = sentence.text, 0
    for chance, following in pairwise([*figures.finditer(sentence.rest), None]):
        assert chance
        if names := _after(text, chance, following, index) or _before(text, done, chance, index):
            start, done = min(names[0][0], chance.start()), max(names[-1][1], chance.end())
            rating = "/".join(filter(None, chance.groups()))
            facts = (sentence.fact("skills", (name, rating), start, done) for _start, _end, name in names)
            yield from (fact._replace(more=(fact.text,)) for fact in facts)


def _after(text: str, chance: re.Match[str], following: re.Match[str] | None, index: Index) -> list[Name]:
    """The last of a list may have a figure of its own after it."""
    if _is_bare(chance) or not (link := AFTER_ITS_FIGURE.match(text, chance.end())):
        return []
    names = _names(text, link.end(), min(link.end() + FARTHEST, following.start() if following else len(text)), index)
    names = names[: _listed(text, names)] if names and names[0][0] == link.end() else []
    has_its_own = following and names[1:] and BEFORE_ITS_FIGURE.fullmatch(text, names[-1][1], following.start())
    return names[:-1] if following and has_its_own and not AFTER_ITS_FIGURE.match(text, following.end()) else names


def _before(text: str, done: int, chance: re.Match[str], index: Index) -> list[Name]:
    names = _names(text, max(done, chance.start() - FARTHEST), chance.start(), index)
    if not (names and BEFORE_ITS_FIGURE.fullmatch(text, names[-1][1], chance.start())):
        return []
    if _is_bare(chance):
        return names[-1:] if _stems(names[-1][2]) in index and names[-1][1] + 1 == chance.start() else []
    is_shared = EACH.match(text, chance.end()) or " both " in text[done : chance.start()]
    return names[-_listed(text, names[::-1]) :] if is_shared else names[-1:]


def _is_bare(chance: re.Match[str]) -> bool:
    """With no sign at all, it counts only right after a skill of the library."""
    return chance[0].isdigit()


def _listed(text: str, names: list[Name]) -> int:
    """How many of the first stand in one list."""
    gaps = (sorted([*one[:2], *other[:2]])[1:3] for one, other in pairwise(names))
    return next((count for count, gap in enumerate(gaps, 1) if not IN_A_LIST.fullmatch(text, *gap)), len(names))


def _names(text: str, start: int, end: int, index: Index) -> list[Name]:
    """A name in capitals stays as it is written. Any other must be the library's."""
    words, found, done = list(grammar.WORD.finditer(text, start, end)), [], start
    for place, word in enumerate(words):
        if word.start() < done or word[0].lower() in grammar.STOPS:
            continue
        proper = PROPER.match(text, word.start(), end)
        spans = ((word.start(), last.end()) for last in reversed(words[place : place + MOST_WORDS]))
        whole = (span for span in spans if not re.search(r"[,.;(]| and$", text[slice(*span)]))
        known = next((span for span in whole if _stems(text[slice(*span)]) in index), None)
        opens = text[word.start() - 2 : word.start()] in ("", ". ")
        if opens and proper and not known and _stems(proper[0].partition(" ")[2]) in index:
            continue  # The first word of a sentence has a capital too.
        if known and not (proper and proper.end() > known[1]):
            written = text[slice(*known)]
            found.append((*known, written if proper and proper.end() == known[1] else index[_stems(written)]))
        elif proper and (word.start() or " " in proper[0] or BEFORE_ITS_FIGURE.fullmatch(text, proper.end(), end)):
            found.append((*proper.span(), proper[0]))
        done = found[-1][1] if found else done
    return found

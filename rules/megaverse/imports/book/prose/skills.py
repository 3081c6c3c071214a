"""Skills: each percentage finds the name beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.megaverse.imports.book.prose import grammar
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence
from rules.megaverse.imports.statblock.skills import OTHER_NAMES

CHANCE = re.compile(r"(?<![\w+./-])([0-9]{1,3})(?: ?%(?: ?/ ?[0-9]{1,3}%)?|(?<=[a-z] [1-9][0-9])(?=[,;.]?(?: |$))(?! [a-z]))")
BONUS = re.compile(r"(?<![\w-])\+ ?([0-9]{1,2})\b(?: ?%)?")
CAPITALS = r"[A-Z][\w'-]+(?:(?::? | & |/)[A-Z][\w'-]+){0,4}"
PROPER = re.compile(rf"(?<![\w.]){CAPITALS}")
BEFORE_ITS_FIGURE = re.compile(r"(?: skill)?(?:[ ,:(-]+(?:is|are|at|of|with|an?|only|about|both|each|sits|stands|sitting|still|now|up to)\b)*[ ,:(.-]*")
AFTER_ITS_FIGURE = re.compile(r"(?: (?:bonus|chance))?(?: (?:in|to|on|for|at))(?: both)? ")
IN_A_LIST = re.compile(r",? and |, ")
MOST_WORDS = 5


def _stems(name: str) -> frozenset[str]:
    """So that "picks locks" is Pick Locks, and "basic math" is Math: Basic."""
    found = (re.sub(r"(?:ing|e?s|e)$", "", word) for word in re.findall(r"\w+", name.lower()) if word != "and")
    return frozenset(re.sub(r"(.)\1$", r"\1", stem) for stem in found)


@lru_cache(maxsize=16)
def index_of(names: tuple[str, ...]) -> dict[frozenset[str], str]:
    return {_stems(name): name.title() for name in OTHER_NAMES} | {_stems(name): name for name in names}


def read(sentence: Sentence, index: dict[frozenset[str], str], figures: re.Pattern[str] = CHANCE) -> Iterator[Fact]:
    """One figure may serve a list: "+10% to both Prowl and Climbing", or "Prowl and Climbing at +10% each"."""
    found, done = list(figures.finditer(sentence.rest)), 0
    for place, chance in enumerate(found):
        limit = found[place + 1].start() if found[place + 1 :] else len(sentence.text)
        link = AFTER_ITS_FIGURE.match(sentence.text, chance.end())
        after = _names(sentence.text, link.end(), limit, index) if link else []
        if link and after and after[0][0] == link.end():
            names = after[: _listed(sentence.text, after)]
            if names[1:] and limit < len(sentence.text) and BEFORE_ITS_FIGURE.fullmatch(sentence.text, names[-1][1], limit):
                names = names if AFTER_ITS_FIGURE.match(sentence.text, found[place + 1].end()) else names[:-1]
        else:
            before = _names(sentence.text, done, chance.start(), index)
            if not (before and BEFORE_ITS_FIGURE.fullmatch(sentence.text, before[-1][1], chance.start())):
                continue
            is_shared = re.match(r"\)? (?:each|apiece)", sentence.text[chance.end() :]) or " both " in sentence.text[done : chance.start()]
            names = before[-_listed(sentence.text, before[::-1]) :] if is_shared else before[-1:]
        if figures is CHANCE and "%" not in chance[0] and (_stems(names[0][2]) not in index or names[0][1] + 1 != chance.start()):
            continue
        start, done = min(names[0][0], chance.start()), max(names[-1][1], chance.end())
        yield from (sentence.fact("skills", (name, int(chance[1])), start, done) for _start, _end, name in names)


def _listed(text: str, names: list[tuple[int, int, str]]) -> int:
    """How many of the first stand in one list."""
    gaps = (sorted([*one[:2], *other[:2]])[1:3] for one, other in zip(names, names[1:], strict=False))
    return next((count for count, gap in enumerate(gaps, 1) if not IN_A_LIST.fullmatch(text, *gap)), len(names))


def _names(text: str, start: int, end: int, index: dict[frozenset[str], str]) -> list[tuple[int, int, str]]:
    """A name in capitals stays as it is written. Any other must be the library's."""
    words, found, done = list(grammar.WORD.finditer(text, start, end)), [], start
    for place, word in enumerate(words):
        if word.start() < done or word[0].lower() in grammar.STOPS:
            continue
        proper = PROPER.match(text, word.start(), end)
        spans = ((word.start(), last.end()) for last in reversed(words[place : place + MOST_WORDS]))
        whole = (span for span in spans if not re.search(r"[,.;(]| and$", text[slice(*span)]))
        known = next((span for span in whole if _stems(text[slice(*span)]) in index), None)
        if not known and proper and (second := words[place + 1 : place + 2]) and _stems(text[second[0].start() : proper.end()]) in index and text[word.start() - 2 : word.start()] in ("", ". "):
            continue  # The first word of a sentence has a capital too.
        if known and not (proper and proper.end() > known[1]):
            written = text[slice(*known)]
            found.append((*known, written if proper and proper.end() == known[1] else index[_stems(written)]))
        elif proper and (word.start() or " " in proper[0] or BEFORE_ITS_FIGURE.fullmatch(text, proper.end(), end)):
            found.append((*proper.span(), proper[0]))
        done = found[-1][1] if found else done
    return found

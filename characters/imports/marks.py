"""A pasted text, cut into the runs that were read and those that were not."""

import re
from collections.abc import Iterable
from itertools import groupby

WORD = re.compile(r"[^\W_]+")
LOOKALIKES = str.maketrans("lio", "110")
FARTHEST_LINE = 12
"""What was read may have been joined from this many lines."""


def _words(text: str) -> list[str]:
    return [word.lower().translate(LOOKALIKES) for word in WORD.findall(text)]


def _places(wanted: list[str], words: list[str], near: range) -> Iterable[int]:
    """Of the words in a row if they stand so, and else of each in turn, since the reader mends a text first."""
    if (start := next((at for at in near if words[at : at + len(wanted)] == wanted), None)) is not None:
        return range(start, start + len(wanted))
    found = [near.start - 1]
    for word in wanted:
        reach = near.stop if len(found) == 1 else min(near.stop, found[-1] + 6)
        found += [at for at in range(found[-1] + 1, reach) if words[at] == word][:1]
    return found[1:]


def lines(text: str, taken: Iterable[tuple[int, str]]) -> list[list[tuple[str, bool]]]:
    """The runs of each line."""
    found: list[list[tuple[str, bool]]] = [[]]
    for words, is_read in _runs(text.rstrip(), taken):
        parts = f"{words}.".splitlines()  # The stop keeps a last line that is empty.
        parts[-1] = parts[-1][:-1]
        found[-1].append((parts[0], is_read))
        found += ([(part, is_read)] for part in parts[1:])
    return [[run for run in line if run[0]] for line in found]


def _runs(text: str, taken: Iterable[tuple[int, str]]) -> list[tuple[str, bool]]:
    """Together they are the text. Each says whether it was read."""
    spans, words, firsts = [found.span() for found in WORD.finditer(text)], _words(text), [0]
    for line in text.splitlines():
        firsts.append(firsts[-1] + len(WORD.findall(line)))
    marked: set[int] = set()
    for at, told in dict.fromkeys(taken):
        start, stop = (firsts[min(number, len(firsts) - 1)] for number in (max(0, at - 1), at + FARTHEST_LINE))
        marked.update(_places(_words(told)[:60], words, range(start, min(stop, start + 600))))
    found, done = [], 0
    for _, together in groupby(enumerate(sorted(marked)), key=lambda pair: pair[1] - pair[0]):
        places = [place for _, place in together]
        start, end = spans[places[0]][0], spans[places[-1]][1]
        start, end = start - (text[start - 1 : start] == "+"), end + (text[end : end + 1] == "%")
        found += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [*found, (text[done:], False)]

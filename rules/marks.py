"""A pasted text, cut into the runs that were read and those that were not."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress, count, groupby, takewhile
from operator import eq

THOUSANDS = r"[0-9]{1,3}(?:[ \xa0\u202f][0-9]{3})+(?=\s(?:k?m|mètres|pieds|cr|crédits|coups)\b)"
WORD = re.compile(THOUSANDS + r"|[0-9]{1,3}[dD][0-9]{1,3} x [0-9]+\b|\b(?:[A-Z]\.){1,2}[A-Z]\b|[^\W_]+")
LOOKALIKES = str.maketrans("lio", "110", " \xa0\u202f.")
FARTHEST_LINE = 12
"""What was read may have been joined from this many lines."""
NEAREST = 6
"""A lone word is marked only within this many of the last, and a figure anywhere: it may stand under its label."""


def _folded(words: Iterable[str]) -> list[str]:
    return "\n".join(words).lower().translate(LOOKALIKES).split()


def _places(wanted: list[str], words: list[str], near: range, marked: set[int]) -> Iterator[int]:
    """Of the words in a row if they stand so. Else of its longest runs in turn, since the reader mends a text first."""
    start = near.start
    while wanted:
        firsts = compress(count(start), map(wanted[0].__eq__, words[start : near.stop]))
        found = ((_shared(wanted, words, at), at not in marked, -at) for at in firsts)
        length, _is_new, back = max(found, default=(0, False, 0))
        is_far = start > near.start and -back > start + NEAREST and not wanted[0][0].isdigit()
        if length > 1 or (length and not is_far):
            yield from range(-back, -back + length)
            start = -back + length
        wanted = wanted[max(1, length) :]


def _shared(wanted: list[str], words: list[str], at: int) -> int:
    return sum(takewhile(bool, map(eq, wanted, words[at : at + len(wanted)])))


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
    plain, taken = text.replace("×", "x"), dict.fromkeys(taken)
    ends = list(accumulate(map(len, plain.splitlines(keepends=True)), initial=0))
    reach = {at: [min(line, len(ends) - 1) for line in (max(0, at - 1), at + FARTHEST_LINE)] for at, _told in taken}
    edges = [ends[line] for pair in reach.values() for line in pair]
    found_words = list(WORD.finditer(plain, min(edges, default=0), max(edges, default=0)))
    spans, words = [each.span() for each in found_words], _folded(each[0] for each in found_words)
    marked: set[int] = set()
    for at, told in taken:
        start, stop = (bisect_left(spans, (ends[line], 0)) for line in reach[at])
        marked.update(
            list(_places(_folded(WORD.findall(told)[:60]), words, range(start, min(stop, start + 600)), marked))
        )
    found, done = [], 0
    for _, together in groupby(enumerate(sorted(marked)), key=lambda pair: pair[1] - pair[0]):
        places = [place for _, place in together]
        start, end = spans[places[0]][0], spans[places[-1]][1]
        start, end = start - (text[start - 1 : start] == "+"), end + (text[end : end + 1] == "%")
        found += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [*found, (text[done:], False)]

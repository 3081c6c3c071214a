"""The figures that were pasted, and did not outlast the mending of the text, such as those of an unknown column."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from rules.megaverse.imports.book import chatter, measures, nouns
from rules.pasted import Line

DICE = re.compile(r"\b[0-9]{1,3}[dD][0-9]{1,3}(?![\dOl])")
CHANCE_OR_POINTS = re.compile(r"(?<![\w.])([0-9]{1,4}) ?(?:%(?! upvoted)|[ms]\.?d\.?c\b|hit points)", re.IGNORECASE)
NUMBER = re.compile("[0-9]+")
WHOLE = re.compile(r"(?<![\w.,/=\[(#:-])(?<![0-9] )[0-9]{2,4}(?![\w/\]:)-]|[., ][0-9])")
"""Of the numbers that mending neither respells nor drops by right, as it does a list's or a footnote's."""
LISTED, WORD = re.compile(r" *[0-9]{2}\. "), re.compile(r"[^\W\d]{4,}")
A_PAYLOAD = re.compile(rf" (?:{nouns.ROUNDS})\b", re.IGNORECASE)


def by_block(pasted: list[Line], blocks: list[list[Line]]) -> list[list[Line]]:
    """For each block, the lines of the paste that have lost dice, all of their chances and points, or a number."""
    starts = [min((line.number for line in block), default=0) for block in blocks]
    texts = ("\n".join(line.text for line in block).lower() for block in blocks)
    kept = [{*DICE.findall(text), *NUMBER.findall(text)} for text in texts]
    if starts != sorted(set(starts)):  # They stood side by side, so a line is no one block's.
        kept = [set[str]().union(*kept)] * len(blocks)
    lost: list[list[Line]] = [[] for _ in blocks]
    shortened = _shortened(pasted, [line for block in blocks for line in block])
    for line in pasted:
        place = max(0, bisect_right(starts, line.number) - 1)
        points = CHANCE_OR_POINTS.findall(line.text)
        lacks_dice = not kept[place].issuperset(DICE.findall(line.text.lower()))
        if lacks_dice or (points and kept[place].isdisjoint(points)) or line.number in shortened:
            lost[place].append(line)
    return lost


def _shortened(pasted: list[Line], mended: list[Line]) -> set[int]:
    """The lines whose words are still there, without one of their numbers."""
    told = defaultdict[int, str](str)
    for line in mended:
        told[line.number] += f" {line.text.replace(',', '')}"
    starts, found = sorted(told), set[int]()
    for above, line in pairwise([Line(0, "", ""), *pasted]):
        at = bisect_right(starts, line.number)
        if numbers := _numbers(line, above):
            near = "".join(told[start] for start in starts[max(0, at - 2) : at + 1])
            is_lost = any(number not in near for number in numbers)
            if is_lost and (word := WORD.search(line.text)) and word[0] in near and not _is_the_pages(line.text):
                found.add(line.number)
    return found


def _numbers(line: Line, above: Line) -> list[str]:
    """A wide table has columns to spare. Below an open label, what looks like a list's number is its figure."""
    text = line.raw if above.text.endswith(":") and LISTED.match(line.raw) else line.text
    if "[[" in text or "<ref" in text or not measures.has_a_digit(text):
        return []
    is_wide = text.count("|") > 1 or (("  " in line.raw or ", " not in text) and len(NUMBER.findall(text)) > 2)
    return [each[0] for each in WHOLE.finditer(text) if not is_wide or A_PAYLOAD.match(text, each.end())]


def _is_the_pages(text: str) -> bool:
    return chatter.is_furniture(text) or chatter.is_a_byline(text)

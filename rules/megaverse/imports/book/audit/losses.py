"""The figures that were pasted, and did not outlast the mending of the text, such as the dice of an unknown column."""

import re
from bisect import bisect_right

from rules.pasted import Line

DICE = re.compile(r"\b[0-9]{1,3}[dD][0-9]{1,3}(?![\dOl])")
CHANCE_OR_POINTS = re.compile(r"(?<![\w.])([0-9]{1,4}) ?(?:%(?! upvoted)|[ms]\.?d\.?c\b|hit points)", re.IGNORECASE)
NUMBER = re.compile("[0-9]+")


def by_block(pasted: list[Line], blocks: list[list[Line]]) -> list[list[Line]]:
    """For each block, the lines of the paste that have such dice, or none left of their chances and points."""
    starts = [min((line.number for line in block), default=0) for block in blocks]
    texts = ("\n".join(line.text for line in block).lower() for block in blocks)
    kept = [{*DICE.findall(text), *NUMBER.findall(text)} for text in texts]
    if starts != sorted(set(starts)):  # They stood side by side, so a line is no one block's.
        kept = [set[str]().union(*kept)] * len(blocks)
    lost: list[list[Line]] = [[] for _ in blocks]
    for line in pasted:
        place = max(0, bisect_right(starts, line.number) - 1)
        figures = CHANCE_OR_POINTS.findall(line.text)
        if not kept[place].issuperset(DICE.findall(line.text.lower())) or (figures and kept[place].isdisjoint(figures)):
            lost[place].append(line)
    return lost

"""The dice that were pasted, and that did not outlast the mending of the text, such as those of an unknown column."""

import re
from bisect import bisect_right

from rules.pasted import Line

DICE = re.compile(r"\b[0-9]{1,3}[dD][0-9]{1,3}(?![\dOl])")


def by_block(pasted: list[Line], blocks: list[list[Line]]) -> list[list[Line]]:
    """For each block, the lines of the paste that have such dice."""
    starts = [min((line.number for line in block), default=0) for block in blocks]
    kept = [set(DICE.findall("\n".join(line.text for line in block).lower())) for block in blocks]
    if starts != sorted(set(starts)):  # They stood side by side, so a line is no one block's.
        kept = [set[str]().union(*kept)] * len(blocks)
    lost: list[list[Line]] = [[] for _ in blocks]
    for line in pasted:
        place = max(0, bisect_right(starts, line.number) - 1)
        if not kept[place].issuperset(DICE.findall(line.text.lower())):
            lost[place].append(line)
    return lost

"""Undoes what a copy does to every line alike: it may indent them, quote them, space them out, or keep ligatures."""

import re
import unicodedata
from itertools import pairwise
from statistics import median
from textwrap import dedent

from rules.megaverse.imports.book.measures import has_a_digit
from rules.pasted import Line, line_of

LEAST_LINES, LONGEST_USUAL, FEW_FIGURES = 10, 70, 4
A_CALLOUT = re.compile(r"^> ?\[!\w+\][+-]? ?")
"""In a notebook's Markdown, it opens a quotation that is only a box."""
LIGATURE = re.compile("\ufb00|[\ufb01-\ufb04](?: (?=[a-z]))?")
"""A PDF may leave a space after one, though only the first can end a word."""
LETTERS_APART = re.compile(r" *(?:[A-ZÀ-Ü] +){4,}[A-ZÀ-Ü]")
A_QUOTE_MARK = re.compile(r"^> ?")


def plain(lines: list[Line]) -> list[Line]:
    whole = dedent("\n".join(line.raw.replace("\xa0", " ").rstrip(" ") for line in lines))
    raws = LIGATURE.sub(lambda joined: unicodedata.normalize("NFKC", joined[0][0]), whole).split("\n")
    if _are_mostly_quoted(raws):
        raws = [A_QUOTE_MARK.sub("", raw) for raw in raws]
    is_boxed = False
    for place, raw in enumerate(raws):
        if is_boxed := raw.startswith(">") and (is_boxed or bool(A_CALLOUT.match(raw))):
            raws[place] = A_QUOTE_MARK.sub("", A_CALLOUT.sub("", raw))
    pairs = zip(lines, map(_closed_up, raws), strict=False)
    return _single_spaced([line if raw == line.raw else line_of(line.number, raw) for line, raw in pairs])


def _are_mostly_quoted(raws: list[str]) -> bool:
    """Most of the lines, or of those with figures. The more are quoted, the more may stand around them."""
    marked = [raw for raw in raws if raw.startswith(">")]
    quoted, lines = len(marked), sum(map(bool, raws))
    quoted_figures, figures = sum(map(has_a_digit, marked)), sum(map(has_a_digit, raws))
    return quoted > 0.8 * lines or quoted_figures > (0.6 if quoted_figures > FEW_FIGURES else 0.8) * figures


def _closed_up(raw: str) -> str:
    """A title may be set with its letters apart, and its words farther."""
    return re.sub(r"(?<=[A-ZÀ-Ü]) (?=[A-ZÀ-Ü])", "", raw) if LETTERS_APART.fullmatch(raw) else raw


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Where many short lines each have a blank one below, only a wider gap parts anything."""
    runs: list[list[Line]] = [[]]
    for above, line in pairwise([Line(0, "", ""), *(line for line in lines if line.raw)]):
        runs += [[]] * (line.number == above.number + 1)
        runs[-1].append(line)
    spaced = (run for run in runs if len(run) >= LEAST_LINES and median(len(line.text) for line in run) < LONGEST_USUAL)
    idle = {above.number + 1 for run in spaced for above, line in pairwise(run) if line.number == above.number + 2}
    return [line for line in lines if line.number not in idle]

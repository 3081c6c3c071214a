"""Gives the source of a page as a browser would copy it: a line for each break, and tabs between a table's cells.

It knows HTML, BBCode and Markdown. Each line keeps the number of the one in which it began.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from rules.pasted import LONGEST_TEXT, MOST_LINES, TAG, require_few_lines

Numbered = tuple[int, str]
ROW = re.compile(
    r"[\[<]tr\b[^\[\]<>]{0,200}[\]>](.*?)(?:[\[<]/tr[\]>]|(?=[\[<](?:tr|/table)\b)|\Z)", re.IGNORECASE | re.DOTALL
)
CELL = re.compile(r"[\[<]/?t[dh]\b[^\[\]<>]{0,200}[\]>]", re.IGNORECASE)
CELL_START = re.compile(r"[\[<]t[dh]\b[^\[\]<>]{0,200}[\]>]", re.IGNORECASE)
OF_A_TABLE = re.compile(r"[\[<]/?t(?:able|head|body)\b", re.IGNORECASE)
BREAK = re.compile(r"<br ?/?>|</(?:p|li|d[dt]|div|h[1-6])>", re.IGNORECASE)
RULED = re.compile(r" *(?:\| *)?:?-+:? *(?:\| *:?-+:? *)+(?:\| *)?")
"""Under the headings of a table in Markdown."""
MOST_BREAKS = 2
"""A row with more is a page's layout, and no table's."""


def copied(lines: list[Numbered]) -> list[Numbered]:
    shown = [part for line in _markdown(_rows(lines)) for part in _broken(*line)]
    require_few_lines(raw for _number, raw in shown)
    return shown


def tabbed(text: str) -> str:
    """For a reader of tables, to which blank lines are nothing. They keep each row on its line."""
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        return text
    lines = list(enumerate(text.split("\n"), 1))
    done: list[str] = []
    for number, raw in _markdown(_rows(lines)):
        done += [*[""] * (number - 1 - len(done)), raw]
    return "\n".join(done)


def _rows(lines: list[Numbered]) -> list[Numbered]:
    text = "\n".join(raw for _number, raw in lines)
    if not CELL_START.search(text):
        return lines
    starts, done, end = list(accumulate((len(raw) + 1 for _number, raw in lines), initial=0)), list[Numbered](), 0

    def between(start: int, stop: int) -> Iterator[Numbered]:
        """The tags around a row leave no blank line."""
        parts = text[start:stop].split("\n")
        for place, part in enumerate(parts):
            is_whole = (place or not start) and (place + 1 < len(parts) or stop == len(text))
            if (is_whole and not OF_A_TABLE.search(part)) or TAG.sub("", part).strip():
                yield lines[bisect_right(starts, start) - 1 + place][0], part

    for row in ROW.finditer(text):
        if (cells := CELL_START.split(row[1])[1:]) and len(BREAK.findall(row[1])) <= MOST_BREAKS + len(cells):
            done += between(end, row.start())
            done.append((lines[bisect_right(starts, row.start()) - 1][0], "\t".join(map(_cell, cells))))
            end = row.end()
    return [*done, *between(end, len(text))]


def _cell(source: str) -> str:
    parts = (" ".join(TAG.sub("", part).split()) for part in BREAK.split(CELL.sub("", source)))
    return html.unescape("; ".join(filter(None, parts)))


def _markdown(lines: list[Numbered]) -> list[Numbered]:
    done: list[Numbered] = []
    for has_bars, run in groupby(lines, lambda line: "|" in line[1] and not line[1].startswith(">")):
        rows = list(run)
        heads = (at for at, pair in enumerate(pairwise(rows)) if RULED.fullmatch(pair[1][1]) and pair[0][1].strip("| "))
        head = next(heads, None) if has_bars else None
        done += rows[:head]
        if head is not None:
            bare = ((number, raw.strip().removeprefix("|").removesuffix("|")) for number, raw in rows[head:])
            done += [
                (number, "\t".join(map(_cell, raw.split("|")))) for number, raw in bare if not RULED.fullmatch(raw)
            ]
    return done


def _broken(number: int, raw: str) -> list[Numbered]:
    """In a wiki's table or box, a break only parts the items of a cell."""
    if "<" not in raw or "|" in raw or raw.startswith(">"):
        return [(number, raw)]
    parts = [part for part in BREAK.split(raw) if TAG.sub("", part).strip()]
    if len(parts) < 2:
        return [(number, raw)]
    return [(number, part) for part in (*parts, *[""] * raw.rstrip().lower().endswith("</p>"))]

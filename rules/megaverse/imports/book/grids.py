"""Puts in reading order what a copy has left in another, such as two columns of a page."""

import re
from collections import Counter
from itertools import groupby, pairwise

from rules.megaverse.imports.book import cells
from rules.megaverse.imports.book.mending import ONLY_POINTS
from rules.megaverse.imports.book.terms import labelled
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line, line_of

GUTTER = re.compile(r"(?<=\S) {2,}(?=[^\W\d])")
LEADER = re.compile(r"(?<=[\w)])(?::? ?(?:\.{1,3} )?\.{4,}(?: \.+)*:? *| \.(?: \.)+ (?=[0-9])| -{3,} +)(?=[\w+])")
NEXT_LEADER = re.compile(r"(?<=[0-9]) {2,}([A-Z][A-Za-z: ]{2,30}?) ?\.{2,} ?(?=[0-9])")
A_CELL = re.compile(r"[A-Z][^:]{1,40}")
NARROWEST_COLUMN, LEAST_ROWS = 25, 5


def in_order(lines: list[Line], labels: Labels) -> list[Line]:
    single = cells.with_tabs(_in_pairs(_side_by_side(cells.whole(lines))))
    return cells.in_rows([_without_leaders(line) for line in single], labels)


def _shapes(lines: list[Line]) -> str:
    """A character for each line: "a" for a name, "9" for points, and a space for a blank one."""
    return "".join(
        "9" if ONLY_POINTS.fullmatch(text) else "a" if A_CELL.fullmatch(text) else "x" if text else " "
        for text in (line.text for line in lines)
    )


def _pair(name: Line, points: Line) -> Line:
    return line_of(name.number, f"{name.text.removesuffix(' -')}: {points.text}")


def _in_pairs(lines: list[Line]) -> list[Line]:
    """A table may have each cell as a line or a paragraph: a name, its points, and so on."""
    done, end = list[Line](), 0
    for run in re.finditer(r"a(?P<gap> ?)9(?:(?P=gap)a(?P=gap)9){2,}", _shapes(lines)):
        step = 1 + len(run[1])
        done += [
            *lines[end : run.start()],
            *(_pair(lines[at], lines[at + step]) for at in range(*run.span(), 2 * step)),
        ]
        end = run.end()
    return done + lines[end:]


def _side_by_side(lines: list[Line]) -> list[Line]:
    """A PDF may give a table a column at a time: all of its names, and then as many points."""
    done, end = list[Line](), 0
    for run in re.finditer(r"(?<!a)(a{3,})(9{3,})", _shapes(lines)):
        if (rows := len(run[2])) <= len(run[1]):
            start = run.start(2) - rows
            done += [*lines[end:start], *(_pair(lines[at], lines[at + rows]) for at in range(start, start + rows))]
            end = run.end()
    return done + lines[end:]


def one_column(lines: list[Line]) -> list[Line]:
    """Two columns have the same labels on both sides, or running text. Rows of several facts have neither."""
    gutters = Counter(gap.end() for line in lines for gap in GUTTER.finditer(line.raw) if gap.end() > NARROWEST_COLUMN)
    edge, count = gutters.most_common(1)[0] if gutters else (0, 0)
    if count < LEAST_ROWS:
        return lines
    done: list[Line] = []
    for is_cut, run in groupby(lines, lambda line: not line.raw[edge - 2 : edge].strip()):
        whole = list(run)
        if not is_cut or sum(bool(line.raw[edge:]) for line in whole) < 2:
            done += whole
            continue
        left, right = (
            [line_of(line.number, line.raw[side]) for line in whole] for side in (slice(edge), slice(edge, None))
        )
        shared = {labelled(line.text)[0] for line in left} & {labelled(line.text)[0] for line in right} - {""}
        done += [*left, Line(whole[-1].number, "", ""), *right] if len(shared) > 1 or _is_running(right) else whole
    return done


def _is_running(column: list[Line]) -> bool:
    """Its full lines go on in the next, and end as sentences do."""
    texts = [line.text for line in column]
    wrapped = sum(
        len(above) >= NARROWEST_COLUMN and above[-1] != "." and text[:1].islower() for above, text in pairwise(texts)
    )
    return wrapped > 2 and any(text[:1].islower() and text.endswith(".") for text in texts)


def _without_leaders(line: Line) -> Line:
    """A row of dots leads from a label to its value."""
    raw = line.raw.replace("…", "...")
    if not ("...." in raw or "---" in raw or ". . " in raw) or line.quoted is not None:
        return line
    return line_of(line.number, LEADER.sub(": ", NEXT_LEADER.sub(r", \1: ", raw)))

"""The numbers and the running heads of a book's pages, which stand in the middle of its text."""

import re
from collections import Counter

from rules.megaverse.imports.book import locations, nouns
from rules.megaverse.imports.book.mending import FULL_LINE, HANGING
from rules.megaverse.imports.book.terms import is_a_name
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

PAGE_NUMBER = re.compile(r"(?:page |p\. ?)?-? ?[0-9]{1,3} ?-?", re.IGNORECASE)
PLAINLY_A_PAGE = re.compile(r" *(?:([-–—~]) [0-9]{1,3} \1|Page [0-9]{1,3}) *")
WHOLE_LINE = re.compile(r".{12,}(?:[a-z)]{2}\.|[0-9] M\.D\.|[0-9] each)")
"""A number below it is none of its figures."""
WITH_A_FOLIO = re.compile(r" *[A-ZÉ][^\d:,]{3,60} [•|] [0-9]{1,3} *")
A_BOOK = r"(?:[A-Z][A-Za-z]+ ){1,3}(?i:of the)(?: +[A-Z][A-Za-z]+){1,3}"
RUNNING_HEAD = re.compile(
    r"[^:]{0,40}\(?order #[0-9]+\)?|[0-9]{1,3} chap(?:ter|itre) .*|chapter [^.]* [0-9]{1,3}|chap(?:ter"
    r"|itre) \w+: [^0-9:.]+"
    rf"|[0-9]{{2,3}} (?-i:[A-Z]{{2,}}(?: [A-Z]+){{2,8}}|{A_BOOK})",
    re.IGNORECASE,
)
TITLE_AND_PAGE = re.compile(
    r" *[A-Z]{2,}(?: [A-Z]+){2,8}(?: {4,}[0-9O]{2}| +[0-9][0-9O]{2}) *| *The(?: [A-Za-z]+){4,8} {4,}[0-9]{1,3} *"
    rf"| *{A_BOOK} +[0-9]{{2,3}} *"
)
A_TITLE = r"[A-ZÉ][^\W\d]*(?:[ '-][^\W\d]+){1,8}"
FAR_FROM_ITS_PAGE = re.compile(rf" *(?:{A_TITLE} {{3,}}[0-9]{{1,3}}|[0-9]{{1,3}} {{3,}}{A_TITLE}) *")
BESIDE_ITS_PAGE = re.compile(rf"{A_TITLE} [0-9]{{2,3}}|[0-9]{{2,3}} {A_TITLE}")
TORN = re.compile(rf"{HANGING.pattern}|\. [\w -]+:$")
"""The end of a line that cannot end a paragraph."""
WITH_ITS_PAGE = re.compile(r"[0-9]{1,3} ([A-Z]{2,}(?: [A-Z]+){3,8})|([A-Z]{2,}(?: [A-Z]+){3,8}) [0-9]{1,3}")
HEAD_OF_A_PAGE = re.compile(r" *(?:[A-Z]{2,} [A-Z&][^:]{0,80}|[A-Z]\D{15,60} {8}) {4}[0-9Ol]{1,3} *")
"""Anywhere but at the very top, this could be a row of a table."""


def running_heads(lines: list[Line], labels: Labels) -> set[str]:
    """The titles that stand by the number of a page more than once, or once and at the very top."""
    beside = Counter(
        below.text
        for above, number, gap, below in zip(lines, lines[1:], lines[2:], lines[3:], strict=False)
        if number.text.isdigit() and not (above.text or gap.text)
    )
    numbered = {line.text: found[1] or found[2] for line in lines if (found := WITH_ITS_PAGE.fullmatch(line.text))}
    pages = Counter(numbered.values())
    top = next((line.text for line in lines if line.text), "")
    again = {text for text, title in numbered.items() if title == top}
    return {*again, *[top] * bool(again), *(text for text, title in numbered.items() if pages[title] > 1)} | {
        text for text, count in beside.items() if count > 1 and text.count(" ") > 1 and is_a_name(text, labels)
    }


def set_apart(lines: list[Line], labels: Labels) -> set[Line]:
    """A title above its number or far from it, between two gaps. The row of a table has others like it nearby."""
    shaped = {place for place, line in enumerate(lines) if "   " in line.raw and FAR_FROM_ITS_PAGE.fullmatch(line.raw)}
    marked = (
        line
        for place, line in enumerate(lines)
        if place and WITH_A_FOLIO.fullmatch(line.raw) and line.raw.count(" ") > 3
        if sum("|" in each.raw or "•" in each.raw for each in lines[max(0, place - 2) : place + 3]) == 1
    )
    apart = (place for place in shaped if not any(line.text for line in lines[max(0, place - 1) : place + 2 : 2]))
    alone = (lines[place] for place in apart if place and shaped.isdisjoint((place - 2, place + 2)))
    above_its_number = (
        each
        for gap, title, number, end in zip(lines, lines[1:], lines[2:], lines[3:], strict=False)
        if number.text.isdecimal() and not (gap.text or end.text) and title.text.count(" ") > 1
        for each in (title, number)
        if re.fullmatch(A_TITLE, title.text) and not _is_of_the_sheet(title.text, labels)
    )
    in_a_tear = (
        title
        for above, gap, title, end in zip(lines, lines[1:], lines[2:], lines[3:], strict=False)
        if not (gap.text or end.text) and TORN.search(above.text[-30:]) and BESIDE_ITS_PAGE.fullmatch(title.text)
    )
    return {
        *above_its_number,
        *(line for line in (*alone, *marked, *in_a_tear) if not _is_of_the_sheet(line.text, labels)),
    }


def _is_of_the_sheet(text: str, labels: Labels) -> bool:
    return bool(labels.label.search(text) or nouns.PART.search(text) or locations.MAIN_BODY.search(text))


def breaks_in(above: str, line: Line, below: Line) -> bool:
    """Whether it is plainly a page's number, or one in the middle of a sentence, by itself or with a title."""
    if PLAINLY_A_PAGE.fullmatch(line.raw):
        return True
    if line.text.isdecimal() and 1 < len(line.text) < 4:
        is_among_full_lines = len(above) >= FULL_LINE and above[-1] not in ":-" and below.text.count(" ") > 1
        is_below_a_whole_one = WHOLE_LINE.fullmatch(above) and not below.text[:1].isdigit()
        return bool(is_below_a_whole_one or (is_among_full_lines and re.match(r"[a-z(]", below.text)))
    is_torn = below.text[:1].islower() and " " in above and not above.endswith((".", ":"))
    return is_torn and bool(WITH_A_FOLIO.fullmatch(line.raw))

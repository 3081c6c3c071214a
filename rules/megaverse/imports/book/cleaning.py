"""Takes from a text what a wiki, a scanner and a printed page have added to it."""

import re
from collections import Counter
from itertools import pairwise

from rules.megaverse.imports.book import chatter, colons, locations, nouns, quirks, scans, spelling
from rules.megaverse.imports.book.mending import FULL_LINE, HANGING
from rules.megaverse.imports.book.terms import is_a_name
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

IN_A_BOX = re.compile(r"(?:(?<=[A-Za-z.:]) |(?<=[A-Z]{2}))\[ ?(\+?[0-9]{1,4}) ?\]")
ABBREVIATION = re.compile(r"\b[A-Z](?: ?\. ?[A-Z]\b){1,2}(?: ?\.)?")
RUN_TOGETHER = re.compile(r"[0-9](?:(?<=[A-Za-z].)|(?<=[A-Za-z][.-].)|(?<=\.-.)|(?=[MSHrs]))")
DASHED = re.compile(
    r"(?i)(?:^|(?<=[,;:0-9] )|(?<=are |and ))(I\.?Q|M\.?[EA]|P\.?[SPEB]|Spd|H\.?P|Hit Points|Attacks per Melee"
    r"|[SM]\.?D\.?C|P\.?P\.?E|I\.?S\.?P)\.?-?(?=[0-9])"
)
A_MODEL = re.compile(r"[A-Z]{2,3}-[0-9]+ [^\d:]{5,}")
BEFORE_ITS_UNIT = re.compile(r"(?<=[0-9])(?=[MS]\.?D\b|[MS]\.?D\.?C\b|H\.?P\b|rounds|shots)")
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
WITH_ITS_PAGE = re.compile(r"[0-9]{1,3} ([A-Z]{2,}(?: [A-Z]+){3,8})|([A-Z]{2,}(?: [A-Z]+){3,8}) [0-9]{1,3}")
HEAD_OF_A_PAGE = re.compile(r" *(?:[A-Z]{2,} [A-Z&][^:]{0,80}|[A-Z]\D{15,60} {8}) {4}[0-9Ol]{1,3} *")
"""Anywhere but at the very top, this could be a row of a table."""


def _letters(text: str, labels: Labels, *, is_spaced_out: bool) -> str:
    if not text:
        return text
    text = scans.closed_up(spelling.mend(text), is_spaced_out=is_spaced_out)
    if " ." in text:
        text = ABBREVIATION.sub(lambda found: found[0].replace(" ", "") if labels.key(found[0]) else found[0], text)
    if "[" in text and labels.label.match(text):
        text = IN_A_BOX.sub(r" \1", text)
    text = scans.without_digits(text)
    text = colons.of_facts(quirks.parted(colons.given(quirks.undone(colons.undashed(text, labels)), labels)))
    if RUN_TOGETHER.search(text) and not A_MODEL.fullmatch(text):
        text = BEFORE_ITS_UNIT.sub(" ", DASHED.sub(r"\1 ", text))
    return scans.in_digits(text, labels).strip()


def _running_heads(lines: list[Line], labels: Labels) -> set[str]:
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


def _page_heads(lines: list[Line], labels: Labels) -> set[Line]:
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
    return {*above_its_number, *(line for line in (*alone, *marked) if not _is_of_the_sheet(line.text, labels))}


def _is_of_the_sheet(text: str, labels: Labels) -> bool:
    return bool(labels.label.search(text) or nouns.PART.search(text) or locations.MAIN_BODY.search(text))


def _breaks_in(above: str, line: Line, below: Line) -> bool:
    """Whether it is plainly a page's number, or one in the middle of a sentence, by itself or with a title."""
    if PLAINLY_A_PAGE.fullmatch(line.raw):
        return True
    is_in_full_lines = len(above) >= FULL_LINE and above[-1] not in ":-" and re.match(r"[a-z(]", below.text)
    if is_in_full_lines and re.fullmatch("[0-9]{2,3}", line.text) and below.text.count(" ") > 1:
        return True
    if re.fullmatch("[0-9]{2,3}", line.text) and WHOLE_LINE.fullmatch(above) and not below.text[:1].isdigit():
        return True
    is_torn = below.text[:1].islower() and " " in above and not above.endswith((".", ":"))
    return is_torn and bool(WITH_A_FOLIO.fullmatch(line.raw))


def clean(lines: list[Line], labels: Labels) -> list[Line]:
    """A page's number and its running head go, and so does the gap around them if a sentence runs across it."""
    is_spaced_out = any(scans.SPACED_OUT.search(line.text) for line in lines)
    heads, done = _running_heads(lines, labels), list[Line]()
    page_heads = _page_heads(lines, labels)
    last, is_torn, is_a_new_page = "", False, False
    top = next((line for line in lines if line.text), None)
    for line, below in pairwise([*lines, Line(0, "", "")]):
        bare = colons.after_bold(chatter.bare(line.text, line.raw), line.raw, labels)
        bare = colons.for_a_stop(bare, done[-1].text if done else "", labels)
        text = bare if line.quoted is not None else _letters(bare, labels, is_spaced_out=is_spaced_out)
        is_in_the_contents = last.partition(" [")[0] in ("Contents", "Sommaire") and re.fullmatch(
            r"[0-9.]{1,6} \D+", line.text
        )
        if is_in_the_contents or (last in ("Home", "Home Page") and text in chatter.IN_A_MENU):
            continue
        is_titled = TITLE_AND_PAGE.fullmatch(line.raw) or (not last and HEAD_OF_A_PAGE.fullmatch(line.raw))
        is_a_number = PAGE_NUMBER.fullmatch(text) or (is_titled and not labels.label.search(text))
        is_above_the_head = top and below is not top and below.text == top.text
        stands_apart = is_a_number and (is_above_the_head or not (done and re.search(r"\w", done[-1].text)))
        is_a_folio = stands_apart and not labels.key(last) and not last.endswith(":")
        is_a_folio = is_a_folio or (is_a_new_page and top and line is not top and line.text == top.text)
        is_a_folio = is_a_folio or line in page_heads or _breaks_in(last, line, below)
        is_a_new_page = bool(is_a_folio or (is_a_new_page and not text))
        if any(map(chatter.is_a_byline, {bare, text})):
            if done[1:] and done[-1].text == "" and done[-1].raw.strip() in ("-", "—"):
                del done[-2:]  # Its author's name, and a dash, on lines of their own.
            done += [Line(line.number, "", "")] * bool(done and done[-1].text)
        elif text in heads or RUNNING_HEAD.fullmatch(text) or chatter.is_furniture(text) or is_a_folio:
            is_torn = bool(HANGING.search(last)) or (len(last) > 30 and not re.search(r"(?:[.%)]|(?<!D)[0-9])$", last))
            while is_torn and not done[-1].text:
                done.pop()
        elif text or not (is_torn or line.text):
            done.append(line.saying(text))
            last, is_torn = text or last, False
    return done

"""Takes from a text what a wiki, a scanner and a printed page have added to it."""

import re
from itertools import pairwise

from rules.megaverse.imports.book import chatter, colons, folios, quirks, scans, spelling
from rules.megaverse.imports.book.mending import HANGING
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


def clean(lines: list[Line], labels: Labels) -> list[Line]:
    """A page's number and its running head go, and so does the gap around them if a sentence runs across it."""
    is_spaced_out = any(scans.SPACED_OUT.search(line.text) for line in lines)
    heads, done = folios.running_heads(lines, labels), list[Line]()
    page_heads = folios.set_apart(lines, labels)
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
        is_titled = folios.TITLE_AND_PAGE.fullmatch(line.raw) or (
            not last and folios.HEAD_OF_A_PAGE.fullmatch(line.raw)
        )
        is_a_number = folios.PAGE_NUMBER.fullmatch(text) or (is_titled and not labels.label.search(text))
        is_above_the_head = top and below is not top and below.text == top.text
        stands_apart = is_a_number and (is_above_the_head or not (done and re.search(r"\w", done[-1].text)))
        is_a_folio = stands_apart and not labels.key(last) and not last.endswith(":")
        is_a_folio = is_a_folio or (is_a_new_page and top and line is not top and line.text == top.text)
        is_a_folio = is_a_folio or line in page_heads or folios.breaks_in(last, line, below)
        is_a_new_page = bool(is_a_folio or (is_a_new_page and not text))
        if any(map(chatter.is_a_byline, {bare, text})):
            if done[1:] and done[-1].text == "" and done[-1].raw.strip() in ("-", "—"):
                del done[-2:]  # Its author's name, and a dash, on lines of their own.
            done += [Line(line.number, "", "")] * bool(done and done[-1].text)
        elif text in heads or folios.RUNNING_HEAD.fullmatch(text) or chatter.is_furniture(text) or is_a_folio:
            is_torn = bool(HANGING.search(last)) or (len(last) > 30 and not re.search(r"(?:[.%)]|(?<!D)[0-9])$", last))
            while is_torn and not done[-1].text:
                done.pop()
        elif text or not (is_torn or line.text):
            done.append(line.saying(text))
            last, is_torn = text or last, False
    return done

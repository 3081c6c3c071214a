"""Gives back the digits that a scanner has read as letters, or set apart."""

import re

from rules.megaverse.imports.book import measures
from rules.megaverse.imports.book.terms import FACTS, key_of
from rules.megaverse.imports.statblock.labels import TEXTS, Labels

DIGITS = str.maketrans("lIi!OoQSBG", "1111000586")
SCANNED = r"[0-9lIOo]"
SCANNED_AMOUNT = rf"({SCANNED}{{1,6}}(?:,{SCANNED}{{3}})*)"
SCANNED_DICE = re.compile(
    rf"(?<![^\W\d])(?=[lIOo]{{0,3}}[dD]?[lIOo]{{0,3}}[0-9])({SCANNED}{{1,3}})[dD]({SCANNED}{{1,3}})"
    rf"(?: ?[xX*] ?{SCANNED_AMOUNT})?(?: ?\+ ?{SCANNED_AMOUNT}(?![dD%]))?(?![^\W\dMS])"
)
SCANNED_NUMBER = re.compile(
    r"(?:(?<![\w-])|(?<=[a-z)]-))(?:[0-9][0-9O]{0,5}O[0-9O]{0,5}|l{1,2}[0-9][0-9O]{0,5}"
    r"|[0-9]{1,3}l[0-9O]{0,3})(?:(?![\w-])|(?=ft\b"
    r"|m\b))"
)
MAY_BE_DICE, MISREAD = re.compile(rf"[dD](?<={SCANNED}.){SCANNED}"), re.compile("[0-9][lIi!OoQSB]|[lIi!OoQSB][0-9]")
ALL_LETTERS = re.compile(
    r"(?<![\w'.-])l[lO]{1,3}(?:(?![\w'])|(?=th\b))|(?<=[IMP]\.[A-Z]\. )l\b|(?<=[+-])l[lO]{0,2}(?![\w'.-])"
)
"""A number of which the scanner left no digit."""
SPACED_OUT = re.compile(r"\b[I1l] D[0-9]|[x+] 1 [0-9]|[A-Z] \. [A-Z]")
"""The sign of a scanner that sets characters apart."""
GAP = re.compile(r"(?<![\w.,])(?:1|[0-9](?= [0-9](?![0-9D])))( )(?=[0-9]|\.[0-9])|(?<![\w.,])[I1l]( )(?=D[0-9])")
TWO_APART = re.compile(r"[0-9Il] [0-9.D]")
SIDES = r"(?:[468]|1[02]|20)\b"
ITS_SIDES = re.compile(r"(?<=\b[0-9]D)[BG](?![\w-])")
GAP_IN_DICE = re.compile(rf"(?<![\w.,+-])([0-9])(?: [dD] ?|[dD] )(?={SIDES}|[468]x)")
MAY_BE_A_NUMBER = re.compile(r"(?<![\w'-])(?=[lIi!OoQSB]{0,3}[0-9])[0-9lIiOoQSB]{2,5}(?![\w'-]|\.[A-Z])")
"""It may as well be a model, or a room on a map, so only a label or a unit tells."""
ITS_UNIT = re.compile(r" ?%| (?:[MS]\.?D\.?C|P\.?P\.?E|I\.?S\.?P|feet|ft|shots|rounds|each|mph)\b", re.IGNORECASE)
ITS_LABEL = re.compile(r"(?:^|[,;|] ?|[0-9] )([^\W\d](?:[^\W\d]|[. ]){0,24}):? $|[Mm]ain [Bb]ody(?::| -)? $")
COUNTED_FACTS = ("range", "payload", "ppe", "isp", "cost")


def _dice(found: re.Match[str]) -> str:
    count, sides, times, more = ((part or "").translate(DIGITS).replace(",", "") for part in found.groups())
    return f"{count}D{sides}" + (times and f"x{times}") + (more and f"+{more}")


def _digits(found: re.Match[str]) -> str:
    return found[0].translate(DIGITS)


def closed_up(text: str, *, is_spaced_out: bool) -> str:
    """Two numbers may well stand side by side, so they are one only in a text that shows such gaps elsewhere."""
    if is_spaced_out and (" ," in text or TWO_APART.search(text)):
        text = GAP.sub(lambda found: found[0][0].translate(DIGITS), text).replace(" ,", ",")
    return GAP_IN_DICE.sub(r"\1D", text) if measures.has_a_digit(text) else text


def without_digits(text: str) -> str:
    return ALL_LETTERS.sub(_digits, text) if "ll" in text or "lO" in text or "+l" in text or ". l" in text else text


def in_digits(text: str, labels: Labels) -> str:
    if not measures.has_a_digit(text):
        return text
    text = ITS_SIDES.sub(_digits, text)
    text = SCANNED_DICE.sub(_dice, text) if MAY_BE_DICE.search(text) else text
    if not MISREAD.search(text):
        return text
    text = SCANNED_NUMBER.sub(_digits, text)
    return MAY_BE_A_NUMBER.sub(lambda found: _digits(found) if _is_a_figure(found, labels) else found[0], text)


def _is_a_figure(found: re.Match[str], labels: Labels) -> bool:
    if ITS_UNIT.match(found.string, found.end()):
        return True
    if not (label := ITS_LABEL.search(found.string, max(0, found.start() - 30), found.start())):
        return False
    return not label[1] or labels.key(label[1]) not in ("", *TEXTS) or FACTS.get(key_of(label[1])) in COUNTED_FACTS

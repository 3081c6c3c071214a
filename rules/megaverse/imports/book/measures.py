"""Lengths, speeds, times and counts as books give them."""

import re

from rules.megaverse.imports.statblock import values
from rules.remembering import remembered

AMOUNT = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}(?:[.,][0-9]{1,2})?"
IN_WORDS = {
    word: number
    for word, number in values.IN_WORDS.items()
    if not word.endswith(("th", "st", "nd", "rd", "ier", "ème"))
}
IN_WORDS |= dict(zip(["sixteen", "seventeen", "eighteen", "nineteen"], range(16, 20), strict=True))
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
IN_WORDS |= dict(zip(TENS, range(20, 100, 10), strict=True))
IN_WORDS |= {"seize": 16, "vingt": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60}
MULTIPLES = {"hundred": 100, "thousand": 1000}
UNITS = rf"[ -](?:{'|'.join(values.COUNTS.split()[:9])})|-(?:{values.any_of(values.FRENCH.split())})\b"
BELOW_100 = rf"(?:{values.any_of(IN_WORDS)})(?:{UNITS})?"
SPELT = rf"{BELOW_100}(?: (?:hundred(?:(?: and)? {BELOW_100}\b)?|thousand))?"
COUNT = rf"(?<![\w.,])({AMOUNT}|{SPELT}\b)"
METRES = {"f": 0.3048, "'": 0.3048, "p": 0.3048, "y": 0.9144, "mi": 1609.344, "k": 1000, "m": 1}
LENGTH = re.compile(
    rf"{COUNT}[ -]?(feet|foot|ft|'|pieds?|pi|yards?|yds?|miles?|kilomet\w+|km|met(?:er|re)s?|mètres?|m)(?!\w|/h|\.d"
    r"| per hour)",
    re.IGNORECASE,
)
SAID_TWICE = r"\.?(?: ?\([0-9., ]+k?m\)| ?/ ?[0-9.,]+ ?k?m\b)?"
RADIUS = re.compile(
    r"(?:(?:blast )?radius(?: of| is|:)?|rayon(?: d(?:'|e )(?!action)[^\W\d]+)?(?: de|:)?) (?:about |up to )?"
    rf"(?:{LENGTH.pattern}){SAID_TWICE}"
    rf"|(?:{LENGTH.pattern}){SAID_TWICE} (?:[a-z]+ )?(?:radius(?! of [0-9])|blast area|blast\b|de rayon)"
    rf"|(?<=to a )(?:{LENGTH.pattern}){SAID_TWICE} area"
    rf"|\b(?:every(?:one|body|thing)|all)(?: [a-z]+){{0,2}} within (?:{LENGTH.pattern})"
    r"(?! of the (?:caster|mage|psychic))",
    re.IGNORECASE,
)
SPEED = re.compile(
    rf"{COUNT} ?(mph|miles (?:per|an) hour|km/?h|kph|km per hour)|mach ([0-9.]*[0-9]|one|two)", re.IGNORECASE
)
ROUNDS = {"me": 1, "ro": 1, "se": 1 / 15, "mi": 4, "ho": 240, "hr": 240, "h": 240, "he": 240, "da": 5760, "jo": 5760}
TIME = re.compile(
    rf"{COUNT} (?:full )?(melee|mêlée|round|sec|min(?:ute|s?\b)|hour|hr|h\b|heure|day|jour)", re.IGNORECASE
)
EACH_LEVEL = re.compile(r"(?:per|each|par|/) ?(?:\w+ )?(?:level|lvl|niveau)", re.IGNORECASE)
MACH_KMH, TOUCH_M = 1070, 2
A_DIE = re.compile("[dD][0-9%]")
NUMBERS, WORD, A_DIGIT = {*IN_WORDS, *values.IN_WORDS}, re.compile("[a-z]+"), re.compile("[0-9]")


def amount(written: str) -> float:
    if written.isdigit():
        return float(written)
    if written[0].isdigit():
        return float(re.sub(r",(?=[0-9]{3})", "", written).replace(",", "."))
    total = 0
    for word in re.split(r"[ -]", written.lower()):
        total = total * MULTIPLES.get(word, 1) + IN_WORDS.get(word, 0)
    return total


@remembered
def has_a_digit(text: str) -> bool:
    return bool(A_DIGIT.search(text))


@remembered
def has_dice(text: str) -> bool:
    return bool(A_DIE.search(text))


@remembered
def has_a_number(text: str) -> bool:
    """In figures or in words. It is quick, and spares most prose the search for what its numbers measure."""
    return has_a_digit(text) or not NUMBERS.isdisjoint(WORD.findall(text.lower()))


def count(text: str) -> int | None:
    """The first in a text, in figures or in words."""
    found = re.search(rf"{COUNT}(?![0-9]*[dD][0-9])", text, re.IGNORECASE)
    return int(amount(found[1])) if found else None


def length(text: str) -> int | None:
    """The first, in whole metres. A book's own metres beside it give way to its feet, which it states exactly."""
    if not (found := LENGTH.search(text)):
        return None
    unit = found[2].lower()
    return max(1, round(amount(found[1]) * METRES.get(unit[:2], METRES[unit[0]])))


def speed(text: str) -> int | None:
    """The first, in whole km/h."""
    if not (found := SPEED.search(text)):
        return None
    if found[3]:
        return round(amount(found[3]) * MACH_KMH) if found[3].count(".") < 2 and found[3][0] != "." else None
    return round(amount(found[1]) * (1.609344 if found[2][0] in "mM" else 1))


def rounds(text: str) -> int | None:
    found = TIME.search(re.sub(r"(?i)^(?:une|an?) ", "one ", text))
    return max(1, round(amount(found[1]) * ROUNDS[found[2].lower().replace("ê", "e")[:2]])) if found else None

"""Every figure in a text that may be of the game, however it is worded, and the values that a result holds."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Any, NamedTuple

from rules.megaverse.imports.book import measures, nouns
from rules.megaverse.imports.statblock import values
from rules.pasted import LONGEST_QUOTE, Remarks, left_over
from rules.remembering import remembered
from rules.text import Message


class Kind(IntEnum):
    DICE = auto()
    CHANCE = auto()
    BONUS = auto()
    LENGTH = auto()
    SPEED = auto()
    TIME = auto()
    COUNT = auto()
    POINTS = auto()
    """This and the next three are counts too, of which a unit has told more."""
    SHOTS = auto()
    ENERGY = auto()
    LEVEL = auto()


FIELDS = {
    **dict.fromkeys(("range_m", "radius_m", "size_m"), Kind.LENGTH),
    **dict.fromkeys(("speed_kmh", "fly_kmh"), Kind.SPEED),
    **dict.fromkeys(("chances", "seconds"), Kind.CHANCE),
    **dict.fromkeys(("totals", "extras", "lends", "step"), Kind.BONUS),
    "rounds": Kind.TIME,
    **dict.fromkeys(("points", "max_mdc", "max_sdc", "regeneration", "armour"), Kind.POINTS),
    **dict.fromkeys(("ammo", "burst"), Kind.SHOTS),
    **dict.fromkeys(("cost", "max_ppe", "max_isp"), Kind.ENERGY),
    **dict.fromkeys(("level", "learned_at"), Kind.LEVEL),
}
UNIT = re.compile(
    r" ?(?:(?P<LEVEL>(?:st|nd|rd|th|e|ème)[ -](?:level|niveau))|(?P<POINTS>[ms]\.?d\.?c)"
    rf"|(?P<SHOTS>(?<= )(?:{nouns.ROUNDS}))|(?P<ENERGY>p\.?p\.?e"
    rf"|i\.?s\.?p))\b(?![.:= ]{{0,4}}[0-9]|\.?:)",
    re.IGNORECASE,
)
MEASURES = {
    Kind.SPEED: (measures.SPEED, measures.speed),
    Kind.LENGTH: (measures.LENGTH, measures.length),
    Kind.TIME: (measures.TIME, measures.rounds),
}
FIGURE = re.compile(
    rf"(?=[0-9+-]|\b\w)(?:(?P<dice>{values.DICE_AND_MORE})"
    rf"|(?P<sign>\+ ?|(?<![\w.)-])-)?(?P<amount>{measures.AMOUNT})(?!d[0-9])(?P<percent> ?%)?|\b{measures.SPELT}\b)",
    re.IGNORECASE,
)
END_OF_A_WORD = re.compile("[a-z]*", re.IGNORECASE)
IDLE_AFTER = re.compile(
    r"(?:(?: to |-| or )[0-9,.]+)?[ -]?(?:(?:years?|yrs?|months?|weeks?|lbs?|pounds?|oz|kgs?|kilos?|ton(?:ne)?s?|cm|mm"
    r"|inch(?:es)?|degrees?|credits?|creds?|cr|gold|gp|silver|bucks|dollars|million|thousand|k|xp|[ap]m|posts?|gauge"
    r"|cal|caliber|ans|o'clock|jan\w*|feb\w*|march|apr\w*|june?|july?|aug|august|sept?|\w{4,5}mber|oct\w*|(?-i:May)"
    r"|kmph)\b|[°\"]"
    r"|(?:feet|foot|ft|'|m|met(?:er|re)s?)\W+(?:\([^()]*\) )?(?:tall|long|wide|high|deep|across|thick))"
    r"| in\b(?! [a-z])|[:/.][0-9]+[:/.][0-9]|:[0-9]{2}\b",
    re.IGNORECASE,
)
IDLE_BEFORE = re.compile(
    r"(?:\b(?:pages?(?: [0-9]+ of)?|pg?\.|session|scene|chapter|ch\.|issue|part|episode|version|vol\.|volume|book"
    r"|room|area"
    r"|aged?|mk\.?|model|table|appendix \w|jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec) ?|[#$€£]|\bv|[0-9]:"
    r"|[0-9][/.][0-9]+[/.]|[0-9]\.[0-9]+\.|(?<![0-9] )\bx"
    r"|(?-i:\b[A-Z]\w*-[A-Z]?|(?:^| )\.))$",
    re.IGNORECASE,
)
PARTINGS = (": ", ", ", "; ", "(", "- ")
IDLE_COUNT = re.compile(
    r"(?:19|20)[0-9]{2}\b|(?<=\()[0-9]{1,2}(?:[);]|, [a-z])|^[0-9]{1,2} ?[.)] |one\b|une?\b"
    r"|(?<=[a-z])[0-9](?![0-9,])",
    re.IGNORECASE,
)
"""A year, how many there are of a part, a list's number, a mere word, or a digit in one."""
SAID_AGAIN = re.compile(r"(?:[a-z'\"]|[a-z]\.) ?(?:\((?:about |roughly |up to |[0-9.]+ to )?|/ ?)$", re.IGNORECASE)
BESIDE_DICE = re.compile(r"pe(?:x[0-9]+)?\+|\+pe(?:x[0-9]+)?")
NEAR = 24

Held = Counter[tuple[Kind, float | str]]


class Figure(NamedTuple):
    kind: Kind
    value: float | str
    """In the sheet's units."""
    amount: float | str
    """As it is written."""
    digits: str
    """Its amount's very characters."""
    text: str
    start: int
    end: int

    def key(self, sentence: str) -> tuple[Kind, float | str]:
        """What a result must hold for it to have been read. A weapon's "12 rounds" only look like a time."""
        if self.kind not in (Kind.COUNT, Kind.TIME):
            return self.kind, self.value
        unit = UNIT.match(sentence, self.start + len(self.digits))
        return Kind[str(unit.lastgroup)] if unit else Kind.COUNT, self.amount

    def around(self, sentence: str) -> str:
        return sentence[max(0, self.start - NEAR) : self.end + NEAR]


@remembered
def found_in(text: str) -> tuple[Figure, ...]:
    """But for weights, prices, dates and their like, and for a measure that says the last one again in other units."""
    return tuple(_found_in(text))


def _found_in(text: str) -> Iterator[Figure]:
    measured_until = -len(text)
    for found in FIGURE.finditer(text) if measures.has_a_number(text) else ():
        figure, before = _figure(text, found), max(0, found.start() - 20)
        may_follow = not text.endswith(PARTINGS, 0, figure.start)
        is_idle = bool(
            IDLE_AFTER.match(text, found.end()) or (may_follow and IDLE_BEFORE.search(text, before, figure.start))
        )
        if figure.kind in MEASURES:
            is_idle |= bool(measured_until > before - 10 and SAID_AGAIN.search(text, before, figure.start))
            measured_until = figure.end
        if not (is_idle or (figure.kind is Kind.COUNT and IDLE_COUNT.match(text, figure.start))):
            yield figure


def _figure(text: str, found: re.Match[str]) -> Figure:
    (start, end), amount = found.span(), _amount_of(found)
    kind = Kind.BONUS if found["sign"] else Kind.CHANCE if found["percent"] else Kind.COUNT
    kind = Kind.DICE if found["dice"] else kind
    bare = Figure(kind, amount, amount, digits=_digits_of(found), text=found[0], start=start, end=end)
    rest = text[start : end + 20]
    for kind, (pattern, read) in MEASURES.items() if bare.kind is Kind.COUNT else ():
        if (measured := pattern.match(rest)) and (word := END_OF_A_WORD.match(rest, measured.end())):
            return bare._replace(kind=kind, value=read(rest) or 0, text=rest[: word.end()], end=start + word.end())
    return bare


def _amount_of(found: re.Match[str]) -> float | str:
    return values.formula(found[0]) if found["dice"] else measures.amount(found["amount"] or found[0])


def _digits_of(found: re.Match[str]) -> str:
    return (found["amount"] or found[0]).lower()


@remembered
def digits_in(text: str) -> tuple[str, ...]:
    return tuple(map(_digits_of, FIGURE.finditer(text)))


def held_by(result: Any) -> Held:
    """Its numbers and its dice. A bare count in a text may be any of the numbers."""
    held, waiting = Held(), [(result, Kind.COUNT)]
    for value, kind in waiting:
        if isinstance(value, dict):
            waiting += [(each, FIELDS.get(key, kind)) for key, each in value.items() if key != "description"]
        elif isinstance(value, list):
            waiting += [(each, kind) for each in value]
        elif isinstance(value, str) and value[:1] in "0123456789dp":
            rest = BESIDE_DICE.sub("", value)
            held.update((Kind.DICE, dice) for dice in {value, rest})
            if rest != value and rest.isdecimal():
                held.update((each, int(rest)) for each in (Kind.BONUS, Kind.COUNT))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            held.update((each, abs(value)) for each in {kind, Kind.COUNT})
    return held


def quoted_by_line(warnings: list[Message]) -> dict[int, set[float | str]]:
    """The amounts that they show already."""
    quoted: dict[int, set[float | str]] = {}
    for told in (warning.params for warning in warnings if "line" in warning.params):
        shown = f"{told.get('text', '')} {told.get('figures', '')}"
        quoted.setdefault(int(str(told["line"])), set()).update(map(_amount_of, FIGURE.finditer(shown)))
    return quoted


def report(remarks: Remarks, line: int, sentence: str, left: list[Figure]) -> None:
    """Of a long sentence, it quotes the words around the first figure."""
    if left:
        is_far = left[0].end > LONGEST_QUOTE - 20
        remarks.line, text = line, "…" + sentence[left[0].start - 50 :].partition(" ")[2] if is_far else sentence
        remarks.warn(left_over(line, text, [each.text for each in left]))

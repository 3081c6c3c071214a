"""Dice formulas, and rolls made by the server or with real dice."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from rules.errors import Refusal
from rules.text import Message, msg, plural

MOST_DICE = 100
MOST_SIDES = 1000
MOST_NUMBER = 100_000
LONGEST_FORMULA = 60
PART = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:[x*](\d+))?|(\d+))", re.ASCII)


class Term(NamedTuple):
    """One named part of a bonus."""

    label: Message | str
    value: int


class Sum:
    """A number that can explain itself."""

    __slots__ = ("terms", "total")

    def __init__(self, *terms: Term) -> None:
        self.terms = tuple([term for term in terms if term.value])
        self.total = sum([term.value for term in terms])

    def __repr__(self) -> str:
        return f"Sum{self.terms}"

    def plus(self, *terms: Term) -> "Sum":
        return Sum(*self.terms, *terms) if terms else self


NOTHING = Sum()


class Die(NamedTuple):
    sides: int
    times: int = 1


@dataclass(slots=True)
class Roll:
    formula: "Formula"
    faces: Sequence[int]
    typed: bool
    bonus: Sum
    total: int

    @property
    def face(self) -> int:
        return self.faces[0]


@dataclass(frozen=True)
class Formula:
    text: str
    dice: tuple[Die, ...]
    constant: int

    def __str__(self) -> str:
        return self.text

    @property
    def lowest(self) -> int:
        return self.constant + sum(min(die.times, die.times * die.sides) for die in self.dice)

    @cached_property
    def highest(self) -> int:
        return self.constant + sum(max(die.times, die.times * die.sides) for die in self.dice)

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def times(self, count: int) -> "Formula":
        """As if it were rolled so many times. Past the limit of dice, it is rolled once and multiplied."""
        more, each = (count, 1) if len(self.dice) * count <= MOST_DICE else (1, count)
        parts = [
            f"{'-' if die.times < 0 else '+'}{number * more}d{die.sides}x{abs(die.times) * each}".removesuffix("x1")
            for die, number in Counter(self.dice).items()
        ]
        return parse("".join(parts) + (f"{self.constant * count:+}" if self.constant or not parts else ""))

    def verify(self, faces: Sequence[int] | None, field: str) -> None:
        """Refuse typed faces that these dice cannot show."""
        if faces is None:
            return
        if len(faces) != len(self.dice):
            wanted = plural(
                "{formula} takes {n} die, not {given}.",
                "{formula} takes {n} dice, not {given}.",
                len(self.dice),
                formula=self.text,
                given=len(faces),
            )
            raise Refusal(wanted, field)
        for die, face in zip(self.dice, faces, strict=True):
            if not 1 <= face <= die.sides:
                raise Refusal(msg("A d{sides} shows 1 to {sides}, not {face}.", sides=die.sides, face=face), field)

    def roll(self, rng: Random, bonus: Sum = NOTHING, faces: Sequence[int] | None = None) -> Roll:
        """Roll the dice, or take the `faces` of real ones, which have passed `verify`."""
        total = self.constant + bonus.total
        if faces is not None:
            total += sum(die.times * face for die, face in zip(self.dice, faces, strict=True))
            return Roll(self, faces, True, bonus, total)
        rolled = []
        for sides, times in self.dice:
            rolled.append(face := int(rng.random() * sides) + 1)
            total += times * face
        return Roll(self, rolled, False, bonus, total)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Read `2d6+3`, `1D4x10`, `d%` or `1d8 − 4`."""
    if len(text) > LONGEST_FORMULA:
        raise Refusal(msg("A dice formula has at most {most} characters.", most=LONGEST_FORMULA))
    clean = re.sub(r"\s*([-+x*d])\s*", r"\1", text.strip().lower().translate(str.maketrans("−–×", "--x")))
    spelt = clean if clean.startswith(("+", "-")) else f"+{clean}"
    if PART.sub("", spelt):
        raise Refusal(msg("“{text}” is not a dice formula. Write it like 2d6+3.", text=text))
    dice: list[Die] = []
    constant = 0
    for sign, count, sides, times, number in PART.findall(spelt):
        way = -1 if sign == "-" else 1
        if int(number or times or 1) > MOST_NUMBER:
            raise Refusal(msg("A number in a dice formula is at most {most}.", most=MOST_NUMBER))
        if number:
            constant += way * int(number)
            continue
        die = Die(100 if sides == "%" else int(sides), way * int(times or 1))
        if not 1 <= int(count or 1) <= MOST_DICE - len(dice):
            raise Refusal(msg("A roll takes 1 to {most} dice.", most=MOST_DICE))
        if not 2 <= die.sides <= MOST_SIDES:
            raise Refusal(msg("A die has 2 to {most} sides.", most=MOST_SIDES))
        dice += [die] * int(count or 1)
    return Formula(clean.removeprefix("+"), tuple(dice), constant)


D6, D20, D100 = (parse(f"1d{sides}") for sides in (6, 20, 100))

"""A sentence in the course of being read, and how far a figure in it can be taken for the subject's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import chain, pairwise
from textwrap import wrap
from typing import Any, NamedTuple

from rules.megaverse.imports.book import measures
from rules.megaverse.imports.statblock import values
from rules.pasted import Line
from rules.remembering import remembered

LONGEST_SENTENCE, LONGEST_PROSE = 600, 20_000
"""Of one character, power or class. The rest is kept as text."""
BLANK = "~"
END = re.compile(
    r"(?:(?<=[a-zà-ÿ0-9%+)\"'][.!?])(?<!\bvs\.)(?<![SC][gp]t\.)(?<![DML][rt]\.)(?<!\bft\.)(?<![Ss]pd\.)"
    r"(?<![imp]\.[a-z]\.)"
    r"|(?<=[a-z][.!?][)\"])) (?=[A-Z(\"+0-9])"
    r"|(?<=[A-Z][.!?])(?<!W\.P\.) (?=[A-Z](?:[a-z']| [a-z])|[AI] )"
)
MAY_END = re.compile(r"[.!?][)\"]? [A-Z(\"+0-9]")
FIGURE = (
    rf"(?<![\w.+-])(?<![0-9],)(?:{values.DAMAGE}|(?:{measures.AMOUNT})(?:st|nd|rd|th)?|(?!one\b){measures.SPELT})"
    r"(?![\w%])"
)
CLAUSE = re.compile(r".*(?:;|\bbut\b|\bwhile\b|\bwhereas\b)|", re.IGNORECASE)
OTHERS = re.compile(
    r"\b(?:young(?:er ones|sters?)?|juveniles?|calves|calf|cubs?|pups|hatchlings?|saplings?|larvae?|chicks|babies"
    r"|the crew (?:are|wears?|carry)|in (?:this|that|its other) form|transformed|saving up|no longer (?:has|owns"
    r"|carries)|lacks the|n'a (?:plus|ni)|ne possède pas|le mien|will sell|for scale|tales of"
    r"|(?:for|of) comparison|for reference|see also|would (?:gain|add|give|let)|compared? (?:to|with)|unrelated"
    r"|treasure:|any(?:body|one) in|party's|party (?:is|has)|(?<!the )"
    r"(?:thugs|goons|henchmen|bodyguards|minions|hired (?:lads|men|guns|hands))"
    r"|(?:my|our) (?:group|player)s?'s?|my guy|my armou?r|wearer|nobody has|into an?"
    r"|s(?:a|on) (?:monture|cheval|mule|jument|familier)"
    r"|(?:his|her|its) (?:apprentice|driver|servant|horse|mule|pet"
    r"|mount|guards?|henchmen|minions?|followers?))(?![\w-])(?! (?:wo)?man\b| adult)",
    re.IGNORECASE,
)
WHOM = "victims?|opponents?|attackers?|enemies|foes|targets?|anyone|anybody|those|prey|allies"
A_VICTIM = re.compile(rf"\b(?:{WHOM}|called shot|a rider)\b", re.IGNORECASE)
VICTIMS = re.compile(
    rf"\b(?:{WHOM}) (?:\w+ ){{0,8}}"
    r"(?:are|is|suffers?|loses?|takes?|must|have|has|gets?|gains?)\b(?!.*\b(?:he|she|it) (?:is|has|gets)\b)"
    r"|called shot|^(?:anybody|anyone|a rider) ",
    re.IGNORECASE,
)
DOUBTFUL = re.compile(
    r"\b(?:had|was|were|used to|started|original(?:ly)?|(?:first|earlier|old|last) (?:draft|time|version|pass)|thinking"
    r"|thought|dropped|replace[sd]|predecessor|prototype|whose|if reduced|once (?:it|he|she)|(?:my|our) "
    r"(?!character|pc)\w+ (?:has|have|is))\b",
    re.IGNORECASE,
)
PRESENT = re.compile(r"\b(?:now|these days|currently|since|settled on|ended up|final)\b", re.IGNORECASE)
CHANGED = re.compile(r"\b(?:up|down) from $", re.IGNORECASE)


class Standing(IntEnum):
    ANOTHERS = 0
    DOUBTFUL = 1
    """Such as that of an earlier draft. It counts if there is no other."""
    PLAIN = 2
    PRESENT = 3


class Fact(NamedTuple):
    key: str
    value: Any
    standing: Standing
    line: int
    text: str
    more: tuple[str, ...] = ()
    """Other words that went into it, such as a weapon's name and its range."""


@dataclass
class Sentence:
    line: int
    paragraph: int
    text: str
    rest: str = field(init=False)
    """The text, with each character that has been read blanked."""

    def __post_init__(self) -> None:
        self.rest = self.text

    def blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + BLANK * (end - start) + self.rest[end:]

    def standing(self, at: int, *, may_name_victims: bool = False) -> Standing:
        if not at or not _may_qualify(self.text):
            return Standing.PLAIN
        before = self.text[:at]
        if before.rfind("(") < before.rfind(")"):
            before = re.sub(r"\([^()]*\)", "", before)
        clause = CLAUSE.sub("", before, count=1)
        if OTHERS.search(clause) or CHANGED.search(clause) or (not may_name_victims and VICTIMS.search(clause)):
            return Standing.ANOTHERS
        if PRESENT.search(clause):
            return Standing.PRESENT
        return Standing.DOUBTFUL if DOUBTFUL.search(clause) else Standing.PLAIN

    def fact(self, key: str, value: Any, start: int, end: int, *, may_name_victims: bool = False) -> Fact:
        """What stands from `start` to `end` says so, and is blanked."""
        self.blank(start, end)
        standing = self.standing(start, may_name_victims=may_name_victims)
        return Fact(key, value, standing, self.line, self.text[start:end])


@remembered
def _may_qualify(text: str) -> bool:
    """Whether any words in it bear on the standing of a figure. Most sentences have none, and many figures."""
    return any(words.search(text) for words in (OTHERS, PRESENT, DOUBTFUL, A_VICTIM)) or " from " in text


def is_a_heading(text: str) -> bool:
    return len(text.split()) < 6 and (text.istitle() or text.isupper()) and not re.search(r"[:,]|[0-9]D[0-9]", text)


def cut(lines: Iterable[Line]) -> Iterator[Sentence]:
    """Each line is a paragraph, unless it begins by pointing back, or stands right under a heading."""
    paragraph, room = 0, LONGEST_PROSE
    for above, line in pairwise([Line(0, "", ""), *lines]):
        is_headed = above.number + 1 == line.number and is_a_heading(above.text)
        paragraph += not (is_headed or line.text.startswith(("It ", "Its ", "They ")))
        yield from (Sentence(line.number, paragraph, text) for text in split(line.text[:room]) if room)
        room = max(0, room - len(line.text))


@remembered
def split(paragraph: str) -> tuple[str, ...]:
    texts = END.split(paragraph) if MAY_END.search(paragraph) else [paragraph]
    return tuple(
        chain.from_iterable(wrap(text, LONGEST_SENTENCE) if len(text) > LONGEST_SENTENCE else [text] for text in texts)
    )


def figure(text: str) -> int | str:
    """Of what `FIGURE` found."""
    if re.search("[dD][0-9%]", text):
        return values.formula(text)
    return int(measures.amount(re.sub(r"(?<=[0-9])[a-zA-Z]+", "", text)))


def best(facts: Iterable[Fact]) -> dict[str, Fact]:
    """For each key, the first of the highest standing."""
    found: dict[str, Fact] = {}
    for fact in facts:
        if fact.standing > (found[fact.key].standing if fact.key in found else Standing.ANOTHERS):
            found[fact.key] = fact
    return found

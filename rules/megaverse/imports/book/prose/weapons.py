"""Weapons: each set of dice finds the thing that does it, and then each range and payload finds its weapon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from rules.megaverse.imports.book import grammar, measures
from rules.megaverse.imports.book.nouns import ROUNDS, WEAPON
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.prose.sentences import BLANK, Fact, Sentence, is_a_heading
from rules.megaverse.imports.book.terms import DESCRIPTIVE, key_of
from rules.megaverse.imports.statblock import items, values

HARMS = r"inflige(?:nt)?|do(?:es|ing)?|deal(?:s|ing)?|inflict(?:s|ing)?|caus(?:es?|ing)|(?:hits?|burns?|good) for"
DOES = re.compile(rf"(?:,? (?:that|which|will|can|only|each|both|also|just))*(?:^| )(?:{HARMS})\b", re.IGNORECASE)
HEAD = re.compile(
    r"((?:\.?[0-9]+ )?[A-Z][\w'-]*(?: (?!(?:is|has|the|an?)\b)[\w'-]+){0,4}) ?(?:\([^()]*\))?(?: - |: |, (?=[0-9]))"
)
AN_ASIDE = re.compile("inflig|what |weapons?$|edit|update|treasure|combat|carries|wields|armed with", re.IGNORECASE)
OPENS = re.compile(
    r"(?<!\b[oi]n )(?<!with )(?<!from )\b(?:the|its|his|her|their|an?|and|les?|la|s[oa]n?|ses|une?|et) $|^$",
    re.IGNORECASE,
)
A_SHOT = re.compile(r"\b(?:shot|burst|hit|pulse|blow|strike|round)s?$")
IN_BRACKETS = re.compile(r"\([^()]*\b(?:range|damage|feet|ft|S\.?D\.?C)\b")
WITH_A_RANGE = re.compile(r"[,;]? (?:(?:with a |effective )?range|out to)\b", re.IGNORECASE)
ANOTHER_CARRIED = re.compile(r"\ban?(?: [\w-]+){1,4} \($")
NEAR = 15
BESIDE = re.compile(r"(?: \(| - |: | (?:for|is|at) | )$")
UNIT = re.compile(
    r"(?: points)?(?: of| de)? ?(?:(m\.?d\b\.?(?!\.?c)|mega[ -]?damage)|damage|dmg|dégâts|([ms]\.?d\.?c\b\.?))",
    re.IGNORECASE,
)
POINTS = re.compile(r" ?(?:more |extra )?(?:hit points|hp|melee)", re.IGNORECASE)
"""In a list these follow a weapon's damage, but in a sentence they tell of somebody's health, or of a time."""
SUFFERED = re.compile(
    r"\b(?:taken?|takes|taking|suffers?|restores?|heals?|has|have|adds?|extra|additional|subit)(?: \w+)? $",
    re.IGNORECASE,
)
MEANS = re.compile(r"\b(?:per|a|each|every|single|one|triple|of|for|[0-9]+) $", re.IGNORECASE)
"""Before a word such as "rocket", these make it a weapon's shot."""
FIRED = re.compile(rf"{ROUNDS}|volley|blast|rocket|missile|bolt|charge|grenade|beam")
NO_PAYLOAD = r"(?<!volleys of )(?!(?<=for )\w+ rounds)"
PAYLOADS = [
    re.compile(payload, re.IGNORECASE)
    for payload in (
        rf"{measures.COUNT}(?: \w+)? (?:total|in all|altogether)",
        rf"{NO_PAYLOAD}{measures.COUNT}[ -](?:mini-)?(?:{ROUNDS})\b(?![ -]burst| (?:per|a|each) (?:melee|round))",
        rf"(?:enough|good|sufficient|fuel|ammo|belt) for {measures.COUNT}",
        rf"(?:holds?|carries|payload(?: of| is|:)?|(?:magazine|clip|drum) of) (?:only |up to )?{measures.COUNT}",
        rf"{measures.COUNT} \w+s aboard",
        (
            rf"{measures.COUNT} (?:\w+s )?(?:in|per|to) (?:the |a |each )?"
            r"(?:hopper|magazine|clip|drum|rack|tank|quiver|belt)"
        ),
    )
]
A_MILE = re.compile(r"\ba (mile|kilomet(?:er|re))\b", re.IGNORECASE)
A_SIZE = re.compile(
    r"[ )]*(?:\([^()]*\) )?(?:tall|long|high|wide|across|of (?!range|distance)|run-up|radius|blade)", re.IGNORECASE
)
FLUNG = re.compile(r"\b(?:(?:is|are|gets?) (?:thrown|knocked|hurled|flung|pushed|tossed)(?: back)?|knockback of) $")


@dataclass
class Told:
    sentence: Sentence
    at: int
    """Where its name begins in that sentence."""
    fact: Fact
    more: list[str]


def read(sentences: list[Sentence]) -> Iterator[Fact]:
    for _paragraph, some in groupby(sentences, lambda sentence: sentence.paragraph):
        paragraph, found = list(some), list[Told]()
        for place, sentence in enumerate(paragraph):
            found += _damages(sentence, paragraph[max(0, place - 2) : place], found[-1] if found else None)
        _details(paragraph, found)
        yield from (each.fact._replace(more=tuple(each.more)) for each in found)


def _damages(sentence: Sentence, earlier: list[Sentence], last: Told | None) -> Iterator[Told]:
    """Dice with no name of their own are another setting of the last weapon, and stay unread."""
    done = 0
    for dice in items.DAMAGE.finditer(sentence.rest):
        text, start, unit = sentence.rest, dice.start(), UNIT.match(sentence.rest, dice.end())
        is_a_measure = items.NO_DAMAGE.match(text, dice.end()) or POINTS.match(text, dice.end())
        if is_a_measure or SUFFERED.search(text, max(0, start - 30), start):
            continue
        does = list(DOES.finditer(text, done, start))[-1:]
        is_damage = bool(does or (unit and not (unit[2] and start)) or WITH_A_RANGE.match(text, (unit or dice).end()))
        is_damage |= bool(last and last.sentence is sentence and ANOTHER_CARRIED.search(text, done, start))
        where, name = sentence, _name(sentence, done, start, does[0].start() if does else None, is_damage=is_damage)
        is_headed = earlier and earlier[0].text.endswith(".") and is_a_heading(earlier[0].text)
        name = None if is_headed and name and not WEAPON.search(name[1]) and not last else name
        if not name and is_damage and not done:
            where, name = _named_before(earlier, last) or (sentence, None)
        done = unit.end() if unit else dice.end()
        if name and A_SHOT.search(name[1].lower()) and not last and earlier and (head := HEAD.match(earlier[-1].text)):
            where, name = earlier[-1], (0, head[1].strip())
        if name and not (last and A_SHOT.search(name[1])):
            is_mega = bool(unit and (unit[1] or (unit[2] or "s")[0] in "mM"))
            weapon = {"name": grammar.titled(name[1]), "damage": values.formula(dice[0]), "mega": is_mega}
            last = Told(where, name[0], sentence.fact("weapons", weapon, start, done, may_name_victims=True), [name[1]])
            yield last


def _known(sentence: Sentence, start: int, end: int) -> list[tuple[int, str]]:
    """The weapons that are named there by a known word, each with its place."""
    found = []
    for word in WEAPON.finditer(sentence.text, start, end):
        name = grammar.name_ending_at(sentence.text, word.end())
        at = word.end() - len(name)
        if name and not (FIRED.fullmatch(name) and MEANS.search(sentence.text, max(0, at - 12), at)):
            found.append((at, grammar.with_what_follows(sentence.text, name, word.end())))
    return found


def _name(sentence: Sentence, start: int, end: int, verb: int | None, *, is_damage: bool) -> tuple[int, str] | None:
    """Of the dice at `end`. A heading comes first, then the subject of "does", and then the last known word."""
    text, known = sentence.text, _known(sentence, start, end)
    head = None if start or BLANK in sentence.rest[:end] else HEAD.match(text)
    is_a_phrase = head and not head[1].istitle() and not grammar.STOPS.isdisjoint(head[1].lower().split())
    is_its_heading = head and not is_a_phrase and (is_damage or head.end() == end or WEAPON.search(head[1]))
    if head and is_its_heading and key_of(head[1]) not in DESCRIPTIVE and not AN_ASIDE.match(head[1]):
        return 0, head[1].strip()
    proper = [(start + at, name) for at, name in names.proper_names(text[start:end]) if start + at]
    if (
        proper
        and (not known or known[-1][0] + len(known[-1][1]) < proper[-1][0])
        and IN_BRACKETS.match(text, max(0, end - 1))
    ):
        return proper[-1]
    if verb is None and is_damage and not known and (beside := BESIDE.search(text, max(start, end - 6), end)):
        verb = beside.start()
    if verb is not None and (subject := _subject(text, start, verb, is_alone=not known)):
        return subject
    return known[-1] if known and (is_damage or end - known[-1][0] - len(known[-1][1]) < NEAR) else None


def _subject(text: str, start: int, verb: int, *, is_alone: bool) -> tuple[int, str] | None:
    """Beside a known weapon, a word that is none must plainly be the subject, and not a shot or a remark."""
    name = grammar.name_ending_at(text, verb)
    at = verb - len(name)
    is_plain = text[verb] != "," and OPENS.search(text, 0, at) and not A_SHOT.search(name)
    return (at, name) if name and at >= start and (is_alone or is_plain or WEAPON.search(name)) else None


def _named_before(earlier: list[Sentence], last: Told | None) -> tuple[Sentence, tuple[int, str]] | None:
    """For "It inflicts 6D6": the heading that it stands under, or else the last weapon that was named."""
    head = earlier[0].text if earlier and not last and is_a_heading(earlier[0].text) else ""
    if WEAPON.search(head) or (head.endswith(".") and key_of(head) not in DESCRIPTIVE and not AN_ASIDE.match(head)):
        return earlier[0], (0, head.rstrip("."))
    for sentence in reversed(earlier):
        if last and last.sentence is sentence:
            return None
        if (named := HEAD.match(sentence.text)) and named[1].istitle() and WEAPON.search(named[1]):
            return sentence, (0, named[1].strip())
        if known := _known(sentence, 0, len(sentence.text)):
            return sentence, known[-1]
    return None


def _details(paragraph: list[Sentence], found: list[Told]) -> None:
    """Each is of the last weapon before it. Those ahead of a sentence's first weapon are of that one."""
    named: dict[int, list[Told]] = {}
    for each in found:
        named.setdefault(id(each.sentence), []).append(each)
    weapon = None
    for sentence in paragraph:
        own = named.get(id(sentence), [])
        edges = [0, *(_clause_before(sentence.text, each.at) for each in own[1:]), len(sentence.text)]
        for place, (start, end) in enumerate(pairwise(edges)):
            if weapon := own[place] if own else weapon:
                unread = sentence.rest
                _furnish(weapon.fact.value, sentence, start, end)
                blanked = "".join(old if old != new else "\n" for old, new in zip(unread, sentence.rest, strict=True))
                weapon.more += filter(None, blanked.split("\n"))


def _clause_before(text: str, at: int) -> int:
    """A count, as in "six mini-missiles", stands before the name."""
    count = re.search(rf"{measures.COUNT} $", text[:at], re.IGNORECASE)
    return count.start() if count else at


def _furnish(weapon: dict[str, Any], sentence: Sentence, start: int, end: int) -> None:
    if area := radius(sentence, start, end):
        weapon.setdefault("radius_m", area)
    if reach := distance(sentence, start, end):
        weapon.setdefault("range_m", reach)
    for payload in PAYLOADS:
        if "ammo" not in weapon and (found := payload.search(sentence.rest, start, end)) and found[1].lower() != "one":
            weapon["ammo"] = int(measures.amount(found[1]))
            sentence.blank(*found.span())


def radius(sentence: Sentence, start: int, end: int) -> int | None:
    if not (found := measures.RADIUS.search(sentence.rest, start, end)):
        return None
    sentence.blank(*found.span())
    return measures.length(found[0])


def distance(sentence: Sentence, start: int, end: int) -> int | None:
    """The first length that is no thing's size, in metres."""
    for found in measures.LENGTH.finditer(sentence.rest, start, end):
        if not (A_SIZE.match(sentence.text, found.end()) or FLUNG.search(sentence.text, 0, found.start())):
            sentence.blank(*found.span())
            return measures.length(found[0])
    if mile := A_MILE.search(sentence.rest, start, end):
        return measures.length(f"1 {mile[1]}")
    return None

"""Points, which may be the body's, a location's or an armour's."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book import grammar, measures, nouns
from rules.megaverse.imports.book.prose.sentences import FIGURE, Fact, Sentence, figure
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, key_of
from rules.megaverse.imports.statblock import items
from rules.megaverse.models.gear import MOST_ALIKE

POINTS = re.compile(
    rf"(?P<figure>{FIGURE})(?: (?:points of |for )?(?:(?P<unit>[ms])\.?d\.?c\b\.?|(?P<plain>points)\b))?", re.IGNORECASE
)
UNIT_FIRST = re.compile(r"\b([ms])\.?d\.?c\b\.?(?::|(?: [a-z']+){0,4},?) $", re.IGNORECASE)
ANY_UNIT = re.compile(r"\b[ms]\.?d\.?c\b|main body", re.IGNORECASE)
STANDS_ALONE = re.compile(r"[,.;!]|$| [/(-]| (?:each|ea|apiece|and|on|in|for|all|so|but|while|which|with)\b")
WHOSE = re.compile(
    r"(?: each| apiece)? (?:of|on|for|in|to) (?:each of |each |the |its |his |her |both |an? )*(?:[\w'-]+ ){0,3}?",
    re.IGNORECASE,
)
HAS_ITSELF = re.compile(
    r"(?<!and )(?<!but )\b(?:he|she|it|they|you|i)(?:'s|'ve)? (?:\w+ )?(?:has|have|got)\b[^,;]*$", re.IGNORECASE
)
WORN = re.compile(r"\b(?:wears?|wearing|wore|worn|clad|porte)\b.*?(?= \([^()]*$| with $| has $|, $)", re.IGNORECASE)
DESTROYED = re.compile(
    r"\b(?:can|could|will|to) (?:strip|(?:peel|tear|rip|crack|pry|bite|chew|burn|melt|cut|punch|smash|eat) "
    r"(?:open|through|apart)|crush|shred|dissolve)\b",
    re.IGNORECASE,
)
IS_DAMAGE = re.compile(r"[A-Za-z] \($|\b(?i:does|inflicts|deals) $")
"""Dice in brackets beside a name, or after "does", are what that thing does, though their unit be S.D.C."""
A_ROW = re.compile(r"([A-Z][A-Za-z' ]{2,30})(?: \(\w+\))?(?::| -) [0-9]{1,4}(?: each| apiece)?")
ON_A_PART = re.compile(r"\bthe ([a-z]+) (?:on|at|atop) (?:its|his|her|the) $")
A_SHIELD = re.compile(r"(?<=[ -])(?:shield|buckler)(?= \()")
KINDS = (("locations", nouns.PART), ("armour", nouns.SUIT), ("armour", A_SHIELD), ("locations", nouns.WEAPON))
EACH = re.compile(r"\b(?:each|apiece|chacune?)\b", re.IGNORECASE)
FARTHEST = 50


def points(sentence: Sentence, *, are_listed: bool) -> Iterator[Fact]:
    """Where points `are_listed`, a bare figure beside the name of a part is that part's."""
    done, text = 0, sentence.text
    for found in POINTS.finditer(sentence.rest):
        (start, end), value = found.span(), figure(found["figure"])
        first = None if found["unit"] else UNIT_FIRST.search(sentence.rest, max(done, start - FARTHEST), start)
        unit = (first[1] if first else found["unit"] or "").lower()
        is_bare = text[start].isdigit() and (STANDS_ALONE.match(text, end) or (first and len(first[0].split()) == 1))
        if not (found["unit"] or found["plain"] or is_bare):
            continue
        kind, name = _owner(text, done, start, end)
        if not kind and are_listed and (row := A_ROW.fullmatch(text)) and key_of(row[1]) not in {*DESCRIPTIVE, *FACTS}:
            kind, name = ("", "") if ANY_UNIT.search(row[1]) else ("locations", row[1])
        if kind in ("armour", "locations") and DESTROYED.search(text, done, start):
            sentence.blank(start, done := end)
            continue
        if not isinstance(value, int) and kind != "body" and IS_DAMAGE.search(text, 0, start):
            continue
        thing = {"name": grammar.titled(name), "points": value}
        if kind == "armour" and isinstance(value, int) and (unit or found["plain"]):
            rating = items.RATING.search(text.replace(" of ", " "), done)
            suit = thing | {"mega": unit == "m"} | ({"rating": int(rating[1])} if rating else {})
            yield sentence.fact(kind, suit, start, end)._replace(more=(name, rating[0] if rating else ""))
        elif (
            kind == "locations"
            and isinstance(value, int)
            and (unit or (are_listed and text[start - 4 : start] != " of "))
        ):
            thing["count"] = _how_many(name, text[done : end + FARTHEST])
            yield sentence.fact(kind, thing, start, end, may_name_victims=True)._replace(more=(name,))
        elif unit or (kind == "body" and are_listed):
            yield sentence.fact("max_sdc" if unit == "s" else "max_mdc", value, first.start() if first else start, end)
        elif kind == "armour" or text[start - 4 : start] != " of ":
            continue
        done = end


def _how_many(name: str, text: str) -> int:
    """As in "its two arms have 40 each", or "Arms (2): 40 each"."""
    told = re.search(rf"{measures.COUNT} {re.escape(name)}|{re.escape(name)} \(([0-9]+)\)", text, re.IGNORECASE)
    count = int(measures.amount(told[1] or told[2])) if told and EACH.search(text) else 1
    return count if 1 < count <= MOST_ALIKE else 1


def _owner(text: str, done: int, start: int, end: int) -> tuple[str, str]:
    """Its kind and its name: the thing that follows "of" or "for", or else the last before the figure."""
    named = _things(text, end, end + FARTHEST)[::-1]
    named = [(kind, noun) for kind, noun in named if WHOSE.fullmatch(text, end, noun.start())] or _things(
        text, done, start
    )
    if not named or (named[0][0] != "armour" and HAS_ITSELF.search(text, named[0][1].end(), start)):
        worn = WORN.search(text, done, start)
        return ("armour", name) if worn and (name := grammar.name_ending_at(text, worn.end())) else ("", "")
    kind, noun = named[0]
    if nouns.BODY.fullmatch(noun[0]):
        suits = (each for other, each in named[1:2] if other == "armour" and text.startswith(" (", each.end()))
        kind, noun = next((("armour", suit) for suit in suits), ("body", noun))
    name = grammar.name_ending_at(text, noun.end()) or noun[0]
    mounted = ON_A_PART.search(text, done, noun.end() - len(name)) if kind == "locations" else None
    name = grammar.with_what_follows(text, name, noun.end())
    return kind, (mounted[1] if mounted and mounted[1] not in grammar.STOPS else name)


def _things(text: str, start: int, end: int) -> list[tuple[str, re.Match[str]]]:
    """The last first."""
    found = [(kind, noun) for kind, words in KINDS for noun in words.finditer(text, start, end)]
    return sorted(found, key=lambda each: -each[1].end())

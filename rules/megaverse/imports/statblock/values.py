"""Numbers and dice as people type them. Each reader gives the value at the start of a text, and the rest."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from rules.remembering import remembered
from rules.text import fold


def either_case(letters: str) -> str:
    """One of these. `re` skips a branch that begins so at a glance, but enters each one that ignores case."""
    return f"(?-i:[{letters}{letters.upper()}])"


def any_of(words: Iterable[str]) -> str:
    """A pattern that tries each first letter once, where a plain list of words would try each word."""
    alike = groupby(sorted(words, key=itemgetter(0)), key=itemgetter(0))
    return "|".join(f"{either_case(first)}(?:{'|'.join(word[1:] for word in some)})" for first, some in alike)


COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
)
FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
FRENCH_ORDINALS = (
    "premier deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième onzième douzième"
    " treizième quatorzième quinzième"
)
IN_WORDS = {word: n for words in (COUNTS, ORDINALS, FRENCH, FRENCH_ORDINALS) for n, word in enumerate(words.split(), 1)}
COUNT = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th|er|e|ème)?|{any_of(IN_WORDS)})\b"
NUMBER = re.compile(
    rf"([+-]?) ?(?:([0-9]{{1,3}}(?:[,.][0-9]{{3}}){{1,3}}|[0-9]{{1,12}})(?![0-9]|d[0-9])(?:st|nd|rd|th|(?:er|e"
    rf"|ème)\b)?|({COUNT}))",
    re.IGNORECASE | re.ASCII,
)
DICE = r"(?:[0-9]{1,3}|[lI])?d(?:[0-9]{1,4}|%)(?: ?[x*] ?[0-9]{1,6})?"
A_DASH = r" - [0-9][0-9,.]* ?(?!m\.?d|s\.?d|damage|dmg|points|hp|hit |to |per |or |and )[a-z']"
"""It parts dice from a weight or a range, and is no minus."""
DICE_AND_MORE = rf"{DICE}(?:(?!{A_DASH}) ?[+-] ?(?:{DICE}|[0-9]{{1,6}})){{0,10}}"
DAMAGE = rf"\b{DICE_AND_MORE}"
ENDURANCE = r"p\.?e(?![a-wyz])\.?(?: attribute)?(?: number)?(?: ?[x*] ?[0-9]{1,3})?"
TERM = re.compile(rf" ?,? ?(\+|-|plus|) ?({DICE}|{ENDURANCE}|[0-9]{{1,9}}(?![0-9%]))", re.IGNORECASE | re.ASCII)
ROLLED = re.compile(r" ?= ?(?=[0-9])")
EACH_LEVEL = re.compile(r" ?(?:/|per |par |each )", re.IGNORECASE)
BLANKS = ("", "none", "n/a", "na", "nil", "tbd", "unknown", "not applicable", "aucun", "aucune")
FILLERS = {
    *("a", "all", "already", "always", "an", "and", "any", "are", "considered", "everything", "in", "is", "of", "on"),
    *("the", "to", "top", "up", "with", "added", "addition", "counted", "included", "includes", "including", "plus"),
    *("attribute", "attributes", "bonus", "bonuses", "combat", "figures", "final", "numbers", "quick", "save", "saves"),
    *("saving", "stat", "stats", "throw", "throws", "total", "totals", "these", "rpg", "good", "selfish", "evil"),
}


@remembered
def blank(text: str) -> bool:
    return fold(text).strip(" .,;:+-?%()") in BLANKS


def number(text: str) -> tuple[int, str] | None:
    if not (found := NUMBER.match(text)):
        return None
    value = IN_WORDS.get((found[3] or "").lower()) or int(re.sub(r"\D", "", found[2] or found[3]))
    return -value if found[1] == "-" else value, text[found.end() :]


@remembered
def formula(text: str) -> str:
    """Dice as the sheet spells them. A scanner reads `1D6` as `lD6`."""
    text = re.sub(r"attribute|number|[ .]", "", text.lower()).replace("*", "x")
    return re.sub(r"[li]d", "1d", text)


@remembered
def figure(text: str) -> tuple[int | str, str] | None:
    """Dice or a number. `19 + 4 to damage` is 19, `26 + 1D6 per level` is 26, and `3D6 = 11` is 11."""
    terms: list[str] = []
    at = 0
    while (found := TERM.match(text, at)) and bool(found[1]) == bool(terms):
        if len(terms) == 1 and terms[0].isdigit() and EACH_LEVEL.match(text, found.end()):
            break
        terms.append(found[1].lower().replace("plus", "+") + formula(found[2]))
        at = found.end()
    dice = "".join(terms)
    if rolled := ROLLED.match(text, at):
        return number(text[rolled.end() :])
    return (dice, text[at:]) if "d" in dice or "pe" in dice else number(text)


@remembered
def says_nothing(text: str) -> bool:
    """Whether what is left of a line, once its figures are read, only said what they were."""
    return FILLERS.issuperset(re.findall(r"\w+", fold(text)))

"""The name of the class that a write-up is about."""

import re
from itertools import pairwise, starmap

from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.class_sections import TELLING_WORDS
from rules.megaverse.imports.book.prose import classes as prose
from rules.megaverse.imports.book.prose import names
from rules.megaverse.imports.book.terms import LONGEST_NAME, labelled
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

TITLE = re.compile(r"(?:the )?([^:.|]{2,70}?) \(?[OPR]\.?C\.?C\.?\)?", re.IGNORECASE)
ITS_KIND = re.compile(r"(?:\w+ )?(?:type|category):?", re.IGNORECASE)
SPELT_OUT = re.compile(
    r"\(?(?:(?:occupational|racial) character class|(?:an? (?:new|optional)|profession \(\w+) [OPR]\.?C\.?C)",
    re.IGNORECASE,
)
FARTHEST_NAME = 12


def title(above: str, text: str) -> str:
    """The name in a line that ends in O.C.C., unless it only says what kind of class this is."""
    text = re.sub(r"^(O\.?C\.?C\.?):? ([A-ZÉ].*)", r"\2 \1", text)  # French puts it first.
    found = not (ITS_KIND.fullmatch(above) or SPELT_OUT.match(text)) and TITLE.fullmatch(text)
    if not found or TELLING_WORDS["of_class"].search(text):
        return ""
    return "" if grammar.is_a_sentence(found[1] if text.isupper() or text.istitle() else text) else found[1]


def guess(lines: list[Line], labels: Labels) -> str:
    """Of one with no such title: a wiki's, which stands twice, the name beside "O.C.C.", or the likeliest heading."""
    top = lines[:FARTHEST_NAME]
    texts = [line.text for line in top]
    if above := next((above for above, text in pairwise(texts) if SPELT_OUT.match(text)), ""):
        return re.sub(r" \W+$", "", above)
    twice = [text for at, text in enumerate(texts) if text.istitle() and text in texts[at + 1 : at + 5]]
    if twice and ":" not in twice[0] and not any(starmap(title, pairwise(["", *texts]))):
        return twice[0]
    if beside := prose.name(top):
        return beside
    body = next((line.number for line in top if len(line.text) > LONGEST_NAME or labelled(line.text)[0]), 0)
    heading = body > top[0].number and names.Subject(lines, body, labels).find(set()) if top else None
    return heading.name if heading and heading.name in texts else labelled("".join(texts[:1]))[1][:LONGEST_NAME]

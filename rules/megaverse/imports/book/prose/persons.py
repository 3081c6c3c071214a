"""Where a text turns to somebody else: at a paragraph that begins with a name, and gives the same figures again."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.megaverse.imports.book.prose import bodies, names, reader, scores, sentences
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

FIRST_WORDS = 40
OF_THE_SAME = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|Il|Elle|Sa|Son|Ses|Variante?:|\w+'s (?:character|pc)),? "
)


def cut(lines: list[Line], labels: Labels) -> Iterator[list[Line]]:
    if not reader.is_prose(lines, labels):
        yield lines
        return
    paragraphs: list[list[Line]] = []
    for above, line in pairwise([Line(0, "", ""), *lines]):
        if not (paragraphs and above.text and line.text) or line.raw.startswith("**"):
            paragraphs.append([])
        paragraphs[-1].append(line)
    block, seen, known = list[Line](), set[str](), set[str]()
    for paragraph in paragraphs:
        given = _given(paragraph, labels) if paragraphs[1:] else set()
        is_somebody = known or len(seen) > 2
        if len(given & seen) > 1 and is_somebody and (called := _first_name(paragraph)) and not called <= known:
            yield block
            block, seen, known = [], set(), set()
        block, seen = block + paragraph, seen | given
        known |= _first_name(paragraph) if len(given) > 1 else set()
    yield block


def _given(paragraph: list[Line], labels: Labels) -> set[str]:
    found: list[sentences.Fact] = []
    for sentence in (each for each in sentences.cut(paragraph) if re.search("[0-9]", each.text)):
        found += [
            *scores.counts(sentence),
            *scores.particulars(sentence),
            *scores.scores(sentence, labels),
            *bodies.points(sentence, are_listed=False),
        ]
    keys = {fact.key for fact in found if fact.standing >= sentences.Standing.PLAIN} - {"armour", "locations"}
    return {"max_hp" if key == "max_mdc" else key for key in keys}


def _first_name(paragraph: list[Line]) -> set[str]:
    """The words of the one with which it begins, if any."""
    if layout.heading(paragraph[0].text)[0]:
        return set()
    told = (line.text for line in paragraph[:2] if not OF_THE_SAME.match(line.text))
    return next((set(name.split()) for text in told for _at, name in names.proper_names(text[:FIRST_WORDS])), set())

"""Where a text turns to somebody else: at a paragraph that begins with a name, and gives the same figures again."""

from collections.abc import Iterator
from itertools import groupby

from rules.megaverse.imports.book.prose import bodies, names, reader, scores, sentences
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

FIRST_WORDS = 40


def cut(lines: list[Line], labels: Labels) -> Iterator[list[Line]]:
    paragraphs = [list(some) for _is_blank, some in groupby(lines, lambda line: not line.text)]
    if len(paragraphs) < 3 or not reader.is_prose(lines, labels):
        yield lines
        return
    block, seen = list[Line](), set[str]()
    for paragraph in paragraphs:
        given = _given(paragraph, labels)
        if len(given & seen) > 1 and _begins_with_a_name(paragraph):
            yield block
            block, seen = [], set()
        block, seen = block + paragraph, seen | given
    yield block


def _given(paragraph: list[Line], labels: Labels) -> set[str]:
    found: list[sentences.Fact] = []
    for sentence in sentences.cut(paragraph):
        found += [
            *scores.particulars(sentence),
            *scores.scores(sentence, labels),
            *bodies.points(sentence, are_listed=False),
        ]
    keys = {fact.key for fact in found if fact.standing >= sentences.Standing.PLAIN} - {"armour", "locations"}
    return {"max_hp" if key == "max_mdc" else key for key in keys}


def _begins_with_a_name(paragraph: list[Line]) -> bool:
    return any(names.proper_names(line.text[:FIRST_WORDS]) for line in paragraph[:2])

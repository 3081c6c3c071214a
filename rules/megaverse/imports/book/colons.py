"""Gives a label its colon, whatever mark an author has put between it and its value."""

import re

from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, LOCATIONS, key_of
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.statblock.labels import Labels

MARKED = re.compile(r"([^\W\d_][^:0-9|]{0,45}?)(?: --?| ?=| [»→⇒▸►➤]| [-=>]>)(?: (?=\S)|$)")


def _is_a_label(text: str, labels: Labels) -> bool:
    key = key_of(text)
    is_a_heading = layout.heading(text)[0] and not layout.heading(text)[1]
    return bool(labels.key(text) or key in DESCRIPTIVE or key in FACTS or is_a_heading or LOCATIONS.fullmatch(text))


def given(text: str, labels: Labels) -> str:
    """Only a label that the reader knows, since a dash may as well follow a name."""
    if (marked := MARKED.match(text)) and _is_a_label(marked[1], labels):
        return f"{marked[1]}: {text[marked.end() :]}".rstrip()
    return text

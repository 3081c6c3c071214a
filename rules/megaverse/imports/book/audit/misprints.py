"""The figures that a scanner or a slip has damaged past mending. A reader takes a part of one, or none of it."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book import grammar, measures
from rules.megaverse.imports.book.audit import figures
from rules.pasted import Line, misprinted
from rules.text import Message

LIKE_A_DIGIT = "[0-9OoQlIi!SsBZ]"
LIKE_A_FIGURE = re.compile(
    rf"(?:(?<![\w'-])|(?<=[a-z)]-)){LIKE_A_DIGIT}{{1,8}}(?:[,dDx+]{LIKE_A_DIGIT}{{1,4}}){{0,4}}(?:(?![\w-])|(?=ft\b"
    r"|m\b))"
    r"|[0-9O]+ ?°/[o0]"
)
MAY_BE_GARBLED = re.compile("°/|[0-9][dDx+]?[OoQlIi!SsBZ]|[OoQlIi!SsBZ][dDx+]?[0-9]")
IN_A_SENTENCE = re.compile(r"[0-9dDx+,]+(?:s|!+)")
"""There, it is a plural or an exclamation."""
IN_TWO = re.compile(
    r"(?<![\w.])(?<!No\. )(?![0-9]{4})[0-9][0-9,dDx+]{0,9}(?<!,) (?:[0-9]{1,3}(?![0-9]*[dD/.]?[0-9]|[a-eg-z])"
    r"|[dD][0-9]+)"
)
A_ROW = re.compile(r"[0-9] [0-9][0-9,.]* [0-9]")
DIE = re.compile(r"\b([0-9]{1,3})[dD]([0-9]{1,4})")
SIDES = {2, 3, 4, 6, 8, 10, 12, 20, 100}


def doubts(lines: list[Line], names: list[str]) -> list[Message]:
    """One for each line that has any. The `names` of what was read may hold a model's number, such as B2."""
    models = {word for name in names for word in name.split() if word[0].isupper() or word[-1] == "B"}
    found = ((line, [odd for odd in _in(line.text) if odd not in models]) for line in lines)
    return [misprinted(line.number, line.text, odd) for line, odd in found if odd]


def _is_talk(text: str) -> bool:
    return grammar.has_a_verb(text) or text.endswith(("?", "!!"))


def _in(text: str) -> Iterator[str]:
    if not measures.has_a_digit(text):
        return
    for word in LIKE_A_FIGURE.findall(text) if MAY_BE_GARBLED.search(text) else ():
        if MAY_BE_GARBLED.search(word) and not (IN_A_SENTENCE.fullmatch(word) and _is_talk(text)):
            yield word
    for halves in IN_TWO.finditer(text):
        if not (figures.IDLE_AFTER.match(text, halves.end()) or A_ROW.search(text)):
            yield halves[0]
    for die in DIE.finditer(text) if measures.has_dice(text) else ():
        if int(die[2]) not in SIDES or not int(die[1]):
            yield die[0]

"""A character's class, Hand to Hand, W.P.s and physical skills, which a sentence names with no figure."""

import re
from collections.abc import Iterator

from rules.megaverse.imports.book.grammar import DENIAL
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence
from rules.megaverse.imports.statblock import items
from rules.megaverse.models.library import Library

PROFICIENCY = re.compile(r"\b(?:W\.?P|wp)\b\.?:? ((?:[A-Z][a-z]+ )*[A-Za-z][a-z]+)")
STYLE = re.compile(r"(?:hand to hand|corps à corps|h[t2]h):? ([a-z]+(?: arts)?)", re.IGNORECASE)
CALLING = re.compile(r"(?:(?<=level )|(?<=lvl )|(?<=level [0-9] )|(?<=lvl [0-9] ))[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}")
DENIED = re.compile(rf"{DENIAL} (?:\w+ ){{0,3}}$", re.IGNORECASE)
KNOWN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: (?:& )?[A-Z][a-z]+){0,3}")


def read(sentence: Sentence, library: Library) -> Iterator[Fact]:
    text = sentence.text
    if calling := CALLING.search(text):
        yield sentence.fact("occ", calling[0], *calling.span())
    if (told := STYLE.search(text)) and (style := library.find("styles", told[1])):
        yield sentence.fact("hand_to_hand", {"style": style.id}, *told.span())
    for told in PROFICIENCY.finditer(text):
        if (family := items.family_of(told[1], library)) and not DENIED.search(text, 0, told.start()):
            yield sentence.fact("proficiencies", {"name": family.name}, *told.span())
    for told in KNOWN.finditer(sentence.rest):
        if library.find("physical_skills", told[0]):
            yield sentence.fact("physical_skills", {"name": told[0]}, *told.span())

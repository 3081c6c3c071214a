"""The bonuses and resistances that a text gives only at times, and that a sheet would give always."""

import re

from rules.megaverse.imports.book import natures
from rules.megaverse.imports.book.prose import sentences
from rules.megaverse.imports.stated import Stated
from rules.pasted import Line, conditional
from rules.text import Message

A_CONDITION = re.compile(r" \(?(?:except|unless|but not|only (?:when|while|if|in|on|at)|sauf|mais pas|tant que?)\b")
OF_BONUSES = re.compile(
    r"bonus(?:es)? \((?:when|while|if|in(?! addition| total| all| combat)|under\w*|at night|sous|quand|si|en vol)\b",
    re.IGNORECASE,
)


def doubts(lines: list[Line], stated: Stated) -> list[Message]:
    """A machine's bonuses are its pilot's only while aboard, as its text may well say."""
    found = [(line, line.text) for line in lines if stated.kind != "object" and OF_BONUSES.match(line.text)]
    if stated.sheet.get("resistances"):
        told = ((line, text) for line in lines if A_CONDITION.search(line.text) for text in sentences.split(line.text))
        found += [(line, text) for line, text in told if A_CONDITION.search(text) and natures.resistances(text)]
    return [conditional(line.number, text) for line, text in found]

"""Reads what follows a made-up foe's name, such as "sword, leather, 15 hp", for a game to build a sheet from."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from rules import dice
from rules.errors import Refusal
from rules.library import Library
from rules.text import fold, msg

NUMBER = re.compile(r"[0-9]{1,7}")
DICE = re.compile(r"(?<!\w)[0-9]*d[0-9][-+x0-9d]*", re.IGNORECASE)


@dataclass
class Thug:
    """`entries` of the library by table, `figures` by their label, and `attacks` as a name and its dice."""

    entries: dict[str, list[Any]]
    figures: dict[str, int] = field(default_factory=dict)
    attacks: list[tuple[str, str]] = field(default_factory=list)


def read(words: str, library: Library, *, tables: Collection[str], labels: dict[str, str]) -> Thug:
    """`labels` maps each spelling of a figure, in small letters with no dots, to its key."""
    thug = Thug({table: [] for table in tables})
    for item in filter(None, (item.strip() for item in words.split(","))):
        table = next((table for table in tables if library.find(table, item)), None)
        label, numbers = fold(NUMBER.sub(" ", item).replace(".", "")), NUMBER.findall(item)
        if table:
            thug.entries[table].append(library.find(table, item))
        elif label in labels and len(numbers) == 1:
            thug.figures[labels[label]] = int(numbers[0])
        elif formula := DICE.search(item):
            thug.attacks.append((DICE.sub("", item).strip(), dice.parse(formula[0]).text))
        else:
            cause = msg(
                "“{item}” is neither in the library nor a figure. The figures are: {labels}.",
                item=item,
                labels=list(labels),
            )
            raise Refusal(cause, "thug")
    return thug

"""Reads what follows a made-up foe's name, such as "sword, leather, 15 hp", for a game to build a sheet from."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules import dice
from rules.errors import Refusal
from rules.library import Library
from rules.text import Message, fold, msg

NUMBER = re.compile(r"[0-9]{1,7}")
DICE = re.compile(r"(?<!\w)[0-9]*d[0-9](?:\s*[-+x×]\s*(?=[0-9d])|[-+x0-9d])*", re.IGNORECASE)


@dataclass(frozen=True)
class Terms:
    """What a game's line may hold: entries of these `tables`, and figures.

    `labels` maps each spelling of a figure, in small letters with no dots, to its key. `shown` names each figure once.
    """

    tables: Collection[str]
    labels: Mapping[str, str]
    shown: Sequence[Message] = ()

    def figure_in(self, item: str) -> tuple[str, int] | None:
        """The key and the number of such words as "15 hp", "S.D.C.: 20" or "skill 45 %"."""
        label, numbers = fold(re.sub("[.%:=]", "", NUMBER.sub(" ", item))), NUMBER.findall(item)
        return (self.labels[label], int(numbers[0])) if label in self.labels and len(numbers) == 1 else None


@dataclass
class Thug:
    """`entries` of the library by table, `figures` by their label, and `attacks` as a name and its dice."""

    entries: dict[str, list[Any]]
    figures: dict[str, int] = field(default_factory=dict)
    attacks: list[tuple[str, str]] = field(default_factory=list)


def read(
    words: str, library: Library, *, tables: Collection[str], labels: Mapping[str, str], shown: Sequence[Message] = ()
) -> Thug:
    """The keywords are those of `Terms`."""
    thug, terms = Thug({table: [] for table in tables}), Terms(tables, labels)
    for item in filter(None, (item.strip() for item in words.split(","))):
        if table := next((table for table in tables if library.find(table, item)), None):
            thug.entries[table].append(library.find(table, item))
        elif figure := terms.figure_in(item):
            thug.figures.update([figure])
        elif formula := DICE.search(item):
            thug.attacks.append((DICE.sub("", item).strip(), dice.parse(formula[0]).text))
        else:
            cause = msg(
                "“{item}” is neither in the library nor a figure. The figures are: {labels}.",
                item=item,
                labels=shown or list(labels),
            )
            raise Refusal(cause, "thug")
    return thug

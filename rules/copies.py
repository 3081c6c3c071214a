"""A sheet holds its own copy of a weapon, a suit of armour or the like, which may come to differ from the library's."""

import hashlib
import json
from functools import lru_cache
from typing import Any

from rules.library import Item
from rules.rulebook import Rulebook
from rules.text import fold

Row = dict[str, Any]
"""An item as it is stored."""


def is_copied(book: Rulebook, table: str) -> bool:
    """Whether sheets hold copies of a table's entries. They only point to those of the other tables."""
    field, model = book.sheet_model.model_fields.get(table), book.library.entry_models().get(table)
    return bool(field and model and field.annotation == list[model])  # type: ignore[valid-type]


def figures(item: Item) -> Row:
    """What a copy shares with its entry."""
    return item.model_dump(mode="json", exclude=set(item.own_fields))


def version(item: Item) -> str:
    """A short key that is the same for items with the same name and figures."""
    return hashlib.sha256(json.dumps(figures(item), sort_keys=True).encode()).hexdigest()[:16]


class Original:
    """An entry of the library. Its copies are the items that bear its name, or the one that it `was` called."""

    def __init__(self, entry: Item, was: str = "") -> None:
        self.entry, self.version, self.figures = entry, version(entry), figures(entry)
        self._names = {fold(entry.name), fold(was)}
        self._read = lru_cache(maxsize=256)(self._read_json)

    def outdated(self, row: Row) -> tuple[str, Item] | None:
        """The version and the figures of a copy that differs from the entry. None for any other row."""
        if fold(row["name"]) not in self._names:
            return None
        found = self._read(json.dumps({key: value for key, value in row.items() if key not in self.entry.own_fields}))
        return None if found[0] == self.version else found

    def _read_json(self, text: str) -> tuple[str, Item]:
        copy = self.entry.load(json.loads(text))
        return version(copy), copy

"""Stores a series of JSON objects that differ little, each as edits to the one before. It knows none of their fields.

An edit is `[path, value]`, which sets what is at that path of keys and indexes, or `[path]`, which removes a key.
"""

from collections.abc import Iterator
from typing import Any

Whole = dict[str, Any]
Edit = list[Any]

# One in so many is stored whole, so that to read any takes no more than these. Stored series forbid lowering it.
LONGEST_RUN = 32


class Series:
    """Takes the objects in order, to read or to write. It changes none, and those that it gives share their parts."""

    def __init__(self) -> None:
        self.latest: Whole | None = None
        self.run = 0

    def read(self, stored: Whole | list[Edit]) -> Whole:
        if isinstance(stored, dict):
            self.latest, self.run = stored, 1
            return stored
        if self.latest is None:
            raise ValueError("A series begins with a whole object.")
        whole = self.latest
        for path, *value in stored:
            whole = _edited(whole, path, value)
        self.latest, self.run = whole, self.run + 1
        return whole

    def write(self, whole: Whole) -> Whole | list[Edit]:
        if self.latest is None or self.run >= LONGEST_RUN:
            return self.read(whole)
        edits = list(_edits(self.latest, whole, []))
        self.latest, self.run = whole, self.run + 1
        return edits


def _edits(old: Any, new: Any, path: list[str | int]) -> Iterator[Edit]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            yield from _edits(old[key], value, [*path, key]) if key in old else [[[*path, key], value]]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _edits(before, after, [*path, index])
    else:
        yield [path, new]


def _edited(old: Any, path: list[str | int], value: list[Any]) -> Any:
    key, *rest = path
    new = old.copy()
    if rest:
        new[key] = _edited(old[key], rest, value)
    elif value:
        (new[key],) = value
    else:
        del new[key]
    return new

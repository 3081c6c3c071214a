"""Puts into words how two versions of a model of the rules differ, with the labels that its form uses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any

from campaigns.schema_forms.shapes import Shape
from rules.library import Library
from rules.schema import Label, Options, Ref
from rules.text import Message, Param, msg, named

LONGEST_TEXT = 160
LEAD_IN = 30
BLANK = "—"


def changed(field: Param, old: Param, new: Param) -> Message:
    return msg("{field}: from {old} to {new}", field=field, old=old, new=new)


@dataclass
class Differences:
    """Compares sheets as they are published, with names in place of the library's ids."""

    library: Library

    def between(self, shape: Shape, old: Any, new: Any, place: Param = "") -> Iterator[Message]:
        if old == new:
            return
        if shape.is_model:
            for key, part in shape.fields().items():
                label = part.hint(Label)
                assert label
                yield from self.between(part, (old or {}).get(key), (new or {}).get(key), _within(place, label.text))
        elif shape.origin is dict:
            old, new = old or {}, new or {}
            for key in old | new:
                here = _within(place, self._word(shape.item(), key))
                yield from self.between(shape.value(), old.get(key), new.get(key), here)
        elif shape.origin is list:
            yield from self._rows(shape.item(), old or [], new or [], place)
        else:
            if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) > LONGEST_TEXT:
                old, new = _from_first_difference(old, new)
            yield changed(place, self._word(shape, old), self._word(shape, new))

    def _rows(self, shape: Shape, old: list[Any], new: list[Any], place: Param) -> Iterator[Message]:
        before, after = _by_identity(old), _by_identity(new)
        for key, row in (before | after).items():
            title = self._word(shape, row)
            if key not in after:
                yield msg("{field}: removed {item}", field=place, item=title)
            elif key not in before:
                yield msg("{field}: added {item}", field=place, item=title)
            else:
                yield from self.between(shape, before[key], row, _within(place, title))
        if before.keys() == after.keys() and list(before) != list(after):
            yield msg("{field}: put in another order", field=place)

    def _word(self, shape: Shape, value: Any) -> Param:
        options, ref = shape.hint(Options), shape.hint(Ref)
        if value in (None, ""):
            return BLANK
        if isinstance(value, dict):
            key, part = next(iter(shape.fields().items()))
            return named(value["name"]) if "name" in value else self._word(part, value.get(key))
        if isinstance(value, bool):
            return msg("yes") if value else msg("no")
        if options and value in options.labels:
            return options.labels[value]
        if ref:
            return named(next((row.name for row in getattr(self.library, ref.table) if row.id == value), value))
        return msg("“{text}”", text=_short(value)) if isinstance(value, str) else value


def _within(place: Param, part: Param) -> Param:
    return msg("{place} › {part}", place=place, part=part) if place else part


def _by_identity(rows: list[Any]) -> dict[tuple[str, int], Any]:
    """A row is known by its id, or else by its name and its place among its namesakes."""
    seen: Counter[str] = Counter()
    found = {}
    for row in rows:
        name = str(row.get("id") or row.get("name") if isinstance(row, dict) else row)
        seen[name] += 1
        found[name, seen[name]] = row
    return found


def _from_first_difference(old: str, new: str) -> tuple[str, str]:
    start = len(commonprefix([old, new])) - LEAD_IN  # noqa: RUF071 (these are not paths)
    return (f"…{old[start:]}", f"…{new[start:]}") if start > 0 else (old, new)


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"

"""The last section of a written stat block: whatever of the sheet its usual lines have no words for.

Each line is a field, or one item of a list, spelt as in a spreadsheet's cell: `Powers: Flare (Damage: 4d6, M.D.)`.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from rules.errors import Refusal
from rules.library import Library
from rules.pasted import Line, Remarks, most_items
from rules.schema import T
from rules.sheet import Sheet
from rules.spreadsheet.cells import Cells, Slot, plain, slots
from rules.text import fold

HEADING = "More from the sheet:"
LEFT_OUT = re.compile(r"(?:Left out of this text|Omis de ce texte) ?:")
"""The line in which an export says what it lacks, which is no part of the character."""


class Particulars:
    def __init__(self, library: Library, model: type[Sheet], usual: Mapping[str, Collection[str] | None]) -> None:
        """`usual` has the fields that the usual lines hold: None for a whole one, or which parts of each item."""
        self.model, self.usual, self.cells = model, usual, Cells(library, str, lambda word: [str(word)])
        self.slots = {key: slot for key, slot in slots(model).items() if usual.get(key, ()) is not None}

    def write(self, stored: dict[str, Any]) -> list[str]:
        """The section, with its heading, or no lines."""
        blank = self.model().dump()
        lines = [
            f"{slot.label or key}: {text}"
            for key, slot in self.slots.items()
            if stored[key] != blank[key]
            for text in self._texts(key, slot, stored[key])
        ]
        return [HEADING, *lines] if lines else []

    def _texts(self, key: str, slot: Slot, value: Any) -> list[str]:
        if not (slot.kind is list and slot.item.is_model):
            return [self.cells.write(slot, value)]
        if (usual := self.usual.get(key)) is None:
            return [self.cells.write(slot.item, item) for item in value]
        rests = [{part: each for part, each in item.items() if part not in usual} for item in value]
        # Namesakes are told apart by their order, so all of them stand here if one does.
        named = {rest["name"] for rest in rests if self.cells.details(slot.inner, rest)}
        return [self.cells.write(slot.item, rest) for rest in rests if rest["name"] in named]

    def part(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        """The usual lines, and the particulars."""
        lines = [line for line in lines if line.quoted is not None or not LEFT_OUT.match(line.text)]
        start = next((at for at, line in enumerate(lines) if line.text == HEADING and line.quoted is None), len(lines))
        ours = {line: None for line in lines[start + 1 :] if self._key(line)}
        return [line for at, line in enumerate(lines) if at != start and line not in ours], list(ours)

    def _key(self, line: Line) -> str | None:
        key = self.cells.fields(self.model).get(plain(line.text.partition(":")[0][:80]))
        return key if key in self.slots and line.quoted is None else None

    def read(self, lines: list[Line], sheet: dict[str, Any], remarks: Remarks) -> None:
        """Add them to the `sheet` that the usual lines have given."""
        waiting = {key: list(sheet.get(key, [])) for key in self.slots if key in self.usual}
        for line in lines:
            remarks.line, key = line.number, self._key(line) or ""
            slot, text = self.slots[key], line.raw.partition(":")[2].strip()
            try:
                if key in waiting:
                    fits = self._complete(key, waiting[key], self.cells.read(slot.item, text))
                elif slot.kind is list and slot.item.is_model:
                    item, items = self.cells.read(slot.item, text), sheet.setdefault(key, [])
                    if fits := len(items) < most_items(self.model, key):
                        items += self._checked(key, [item])
                else:
                    fits, sheet[key] = True, self._checked(key, self.cells.read(slot, text))
            except Refusal:
                fits = False
            if not fits:
                remarks.unfit(line.text)

    def _complete(self, key: str, waiting: list[dict[str, Any]], rest: dict[str, Any]) -> bool:
        """Give the rest of an item to the first of its name that still waits for it."""
        table = slots(self.slots[key].inner)["name"].table
        names = [fold(self.cells.library.name_of(table, i["name"]) if table else i["name"]) for i in (*waiting, rest)]
        if (place := names.index(names[-1])) == len(waiting):
            return False
        item = waiting.pop(place)
        item |= self._checked(key, [item | rest | {"name": item["name"]}])[0]
        return True

    def _checked(self, key: str, value: T) -> T:
        self.cells.library.with_ids(self.model.read({key: value}))
        return value

"""A paste's entries as the page shows them, to be checked and corrected before they are added."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from campaigns.library import corrections, pasting, reading
from campaigns.library.corrections import Corrections
from campaigns.schema_forms import SchemaForm
from rules import doubts, marks
from rules.errors import Refusal
from rules.library import Item
from rules.rulebook import Rulebook
from rules.text import Message, msg


@dataclass
class Card:
    """An entry as the preview has it. It is known by the `name` under which it was read."""

    name: str
    entry: Item
    facts: list[reading.Fact]
    warnings: list[Message]
    line: int
    is_corrected: bool
    is_left_out: bool
    is_settled: bool


class Preview:
    """The text is read at every step, and the page carries the corrections. Those that no longer fit it lapse."""

    def __init__(self, rulebook: Rulebook, table: str, text: str, fixes: Corrections, asked: QueryDict) -> None:
        self.rulebook, self.table, self.text, self.asked = rulebook, table, text, asked
        self.entries, self.written = pasting.preview(rulebook, table, text)
        self.fixes, self.lapsed = dict(fixes), list[Message]()
        self.fixes.pop(asked.get("restore", ""), None)
        self.fixes |= dict.fromkeys(asked.getlist("leave-out"))
        self.kept = self._fitting()

    def _fitting(self) -> dict[str, Item]:
        while True:
            try:
                return corrections.apply(self.rulebook, self.table, self.entries, self.fixes)
            except corrections.Unfit as unfit:
                if self.fixes.pop(unfit.name):
                    name, problem = unfit.name[:80], unfit.message
                    self.lapsed.append(
                        msg("Your corrections to {name} no longer count. {problem}", name=name, problem=problem)
                    )

    def context(self) -> dict[str, Any]:
        names, kept, asked = [entry.name for entry in self.entries], self.kept, self.asked
        name = asked.get("correct") or asked.get("keep") or ""
        editor = self._editor(kept, name, asked if "keep" in asked else None) if name in kept else None
        cards, general = self._cards(kept, with_facts=not editor)
        return {
            "cards": [card for card in cards if not editor or card.name == name],
            "editor": editor,
            "place": names.index(name) + 1 if editor else 0,
            "corrections": corrections.seal(self.fixes),
            "warnings": [] if editor else general,
            "count": len(kept),
            "to_check": sum(bool(doubts.real(card.warnings)) for card in cards if not card.is_settled),
            "lines": marks.lines(self.text, self.written.taken) if self.written.taken else [],
            "span": self._span(names.index(name)) if editor else None,
            "doubted": doubts.doubted(self.written.warnings),
            "are_sheets": self.table in self.rulebook.library.sheet_tables and bool(self.written.taken),
        }

    def _editor(self, kept: dict[str, Item], name: str, typed: QueryDict | None) -> SchemaForm | None:
        """None, once what was `typed` in it has been taken in."""
        library, entry = self.rulebook.library, kept[name]
        values = library.with_names(entry).dump()
        form = SchemaForm(type(entry), typed, values=values, library=library, prefix="entry")
        if not form.is_valid():
            return form
        try:
            fields = form.replacements(values)
            entry = corrections.corrected(self.rulebook, self.table, entry, fields)
            corrections.require_apart(name, kept | {name: entry})
        except Refusal as refusal:
            form.refuse(refusal)
            return form
        kept[name], self.fixes[name] = entry, (self.fixes.get(name) or {}) | fields
        return None

    def _cards(self, kept: dict[str, Item], *, with_facts: bool) -> tuple[list[Card], list[Message]]:
        """Each has its own warnings. The others are about the whole."""
        describer, cards = reading.Describer(self.rulebook), {}
        for read, (line, _values) in zip(self.entries, self.written.entries, strict=True):
            entry, is_kept = kept.get(read.name, read), read.name in kept
            facts = describer.in_full(entry) if is_kept and with_facts else []
            cards[read.name] = Card(
                read.name,
                entry,
                facts,
                [],
                line,
                is_corrected=bool(self.fixes.get(read.name)),
                is_left_out=not is_kept,
                is_settled=self._is_settled(read.name),
            )
        general = self.lapsed + pasting.warnings(self.rulebook.library, list(kept.values()))
        for warning in self.written.warnings:
            if card := cards.get(doubts.entry_of(warning)):
                card.warnings.append(doubts.bare(warning))
            else:
                general.append(warning)
        return list(cards.values()), general

    def _is_settled(self, name: str) -> bool:
        """Whether its warnings have been acted on. A new name answers none of them."""
        return name in self.fixes and ((fields := self.fixes[name]) is None or bool(fields.keys() - {"name"}))

    def _span(self, place: int) -> range:
        """The numbers of an entry's lines."""
        starts = [line for line, _values in self.written.entries]
        later = (line for line in starts if line > starts[place])
        return range(starts[place], min(later, default=len(self.text) + 1))

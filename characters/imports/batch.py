"""What an import has read, between its preview and its saving."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from django.core import signing

from campaigns.models import Campaign
from rules import text
from rules.errors import Refusal
from rules.found import Found
from rules.rulebook import Rulebook
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message, about, msg


@dataclass
class Batch:
    """Its sheets hold for one `edition` of the campaign's rules, or for the `library` that would replace that one's."""

    edition: str
    characters: list[Found]
    warnings: list[Message] = field(default_factory=list)
    orders: dict[str, Any] = field(default_factory=dict)
    library: dict[str, Any] | None = None
    text: str = ""
    """What it was read from, if that was text."""
    seed: int | None = None
    """Of its dice, so that the next preview rolls the same."""

    def rulebook(self, campaign: Campaign) -> Rulebook:
        return campaign.game(self.library, campaign.preset, campaign.house_rules) if self.library else campaign.rulebook

    def is_current(self, campaign: Campaign) -> bool:
        return self.edition == str(campaign.edition)

    def require_current(self, campaign: Campaign) -> None:
        if not self.is_current(campaign):
            raise Refusal(msg("The campaign’s rules or library have changed since the preview. Preview it again."))

    def all_warnings(self) -> list[Message]:
        """Where there are several characters, each warning says whose it is."""
        if len(self.characters) == 1:
            return self.warnings + self.characters[0].warnings
        theirs = (about(c.name, w) for c in self.characters for w in c.warnings)
        return [*self.warnings, *theirs]

    def keep_corrections(self, earlier: "Batch", book: Rulebook) -> list[str]:
        """Those made there hold for a character of the same name. Gives the names of any who have lost some.

        A list is corrected whole, so it would undo a change to the character's own lines, and then gives way.
        """
        corrected = {key: each for key, each in earlier._by_name() if each.corrections}
        lost = []
        for key, found in self._by_name() if self.edition == earlier.edition else ():
            if not (was := corrected.pop(key, None)):
                continue
            if (lines := self._lines_of(found)) and lines == earlier._lines_of(was):
                notes = {} if "notes" in was.corrections else {"notes": found.sheet.get("notes", "")}
                found.sheet, found.corrections = was.sheet | notes, was.corrections
                continue
            kept = {key: value for key, value in was.corrections.items() if not isinstance(value, list)}
            with suppress(Refusal):
                found.sheet, found.corrections = book.amend(found.sheet, kept, found.kind, Random()), kept
            lost += [found.name] * (found.corrections != was.corrections)
        return [*lost, *(name for name, _count in corrected)]

    def _by_name(self) -> Iterator[tuple[tuple[str, int], Found]]:
        """Each with its name and its place among its namesakes."""
        seen = Counter[str]()
        for found in self.characters:
            seen[found.name] += 1
            yield (found.name, seen[found.name]), found

    def _lines_of(self, found: Found) -> str:
        """From the first that gave it a figure to the last. Of a roster, those that name it."""
        lines, own = self.text.splitlines(), [line for line, _text in found.taken]
        return "\n".join(lines[min(own) - 1 : max(own)] if own else (line for line in lines if found.name in line))

    def seal(self, campaign: Campaign) -> str:
        """The page carries it, so that what is saved is what was shown, rolled figures included."""
        rows = [
            [
                *(c.name, c.kind, c.sheet, c.tally.dump(), text.dump(c.warnings, for_gm=True)),
                *(c.kind_is_assumed, c.taken, c.corrections),
            ]
            for c in self.characters
        ]
        state = vars(self) | {"characters": rows, "warnings": text.dump(self.warnings, for_gm=True)}
        return signing.dumps(state, salt=_salt(campaign), compress=True)

    @classmethod
    def unseal(cls, sealed: str, campaign: Campaign, *, even_if_stale: bool = False) -> "Batch":
        try:
            state = signing.loads(sealed, salt=_salt(campaign))
        except signing.BadSignature:
            raise Refusal(msg("This preview is out of date. Preview it again.")) from None
        characters = [_found(*row) for row in state["characters"]]
        batch = cls(**state | {"characters": characters, "warnings": _messages(state["warnings"])})
        if not even_if_stale:
            batch.require_current(campaign)
        return batch


def _found(name: str, kind: Kind, sheet: dict[str, Any], tally: Any, warnings: list[Any], *others: Any) -> Found:
    """A page that an earlier release drew has fewer of the `others`."""
    found = Found(name, kind, sheet, Tally.load(tally), _messages(warnings), *others)
    found.taken = [(line, told) for line, told in found.taken]
    return found


def _salt(campaign: Campaign) -> str:
    return f"import preview {campaign.id}"


def _messages(dumped: list[Any]) -> list[Any]:
    return [text.load(message) for message in dumped]

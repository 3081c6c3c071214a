"""What a GM changes in a paste's entries, between their preview and their adding."""

from typing import Any

from django.core import signing

from campaigns.library import services
from rules.errors import Refusal
from rules.library import Item
from rules.rulebook import Rulebook
from rules.text import Message, about, fold, msg

Corrections = dict[str, dict[str, Any] | None]
"""By the name under which an entry was read: the fields that replace its own, or None to leave it out."""


def seal(corrections: Corrections) -> str:
    """For the page to carry."""
    return signing.dumps(corrections, salt=__name__, compress=True) if corrections else ""


def unseal(sealed: str) -> Corrections:
    return dict(signing.loads(sealed, salt=__name__)) if sealed else {}


class Unfit(Refusal):
    def __init__(self, name: str, problem: Message) -> None:
        super().__init__(problem, "corrections")
        self.name = name


def apply(rulebook: Rulebook, table: str, entries: list[Item], corrections: Corrections) -> dict[str, Item]:
    """The entries that stay, each under the name with which it was read."""
    kept = {entry.name: entry for entry in entries}
    if strangers := [name for name in corrections if name not in kept]:
        raise Unfit(strangers[0], msg("No entry was read under the name “{name}”.", name=strangers[0][:80]))
    try:
        for name, fields in corrections.items():
            if fields is None:
                del kept[name]
            else:
                kept[name] = corrected(rulebook, table, kept[name], fields)
        for name in (name for name, entry in kept.items() if entry.name != name):
            require_apart(name, kept)
    except Refusal as refusal:
        raise Unfit(name, about(name, refusal.message)) from None
    return kept


def corrected(rulebook: Rulebook, table: str, entry: Item, fields: dict[str, Any]) -> Item:
    return services.admit(rulebook, table, entry.dump() | fields | {"id": entry.id})


def require_apart(name: str, kept: dict[str, Item]) -> None:
    called = kept[name].name
    if any(fold(other.name) == fold(called) for key, other in kept.items() if key != name):
        raise Refusal(msg("“{name}” is in this list twice.", name=called), "name")

"""Places that keep a campaign's items off any sheet, and so must follow its library too."""

from collections.abc import Callable, Iterable
from typing import Protocol

from campaigns.models import Campaign
from rules.copies import Row
from rules.library import Library
from rules.text import Message

Revise = Callable[[Row], Row]
"""Gives a row as it is to be stored."""


class Keeper(Protocol):
    name: Message

    def would_lose(self, campaign: Campaign, before: Library) -> Iterable[str]:
        """The names of the entries that its items need, and that the library has just lost."""

    def rows_of(self, campaign: Campaign, table: str) -> Iterable[Row]: ...

    def revise(self, campaign: Campaign, table: str, revise: Revise) -> None: ...


KEEPERS: list[Keeper] = []
"""The apps above this one add theirs as they start."""

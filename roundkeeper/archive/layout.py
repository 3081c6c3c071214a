"""What is where in an archive, and how large one may be."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from django.db import models

from campaigns.models import Campaign, Seat
from rules.rulebook import Rulebook

FORMAT = 1
MANIFEST = "manifest.json"
MOST_UNPACKED_MEGABYTES = 500
MOST_ROW_MEGABYTES = 8
MOST_ROWS = 500_000
MOST_PICTURES = 2_000


class Scope:
    """The campaign being restored. The first two parts set these, before anything is saved."""

    campaign: Campaign
    book: Rulebook


class Check(Protocol):
    def __call__(self, value: Any, scope: Scope, /) -> Any:
        """The value as it is to be stored. Any exception refuses the archive."""


@dataclass(frozen=True)
class Part:
    """One model's rows. A row has no primary key: others point to it by its line in the file, from 1."""

    name: str
    model: type[models.Model]
    via: str = "campaign"
    """The lookup from a row to its campaign."""
    checks: dict[str, Check] = field(default_factory=dict)
    """One for each JSON field, and for any other that needs more than its own cleaning."""
    whole: Check | None = None
    """Takes the row itself, once its fields are clean."""
    without: tuple[str, ...] = ()
    is_single: bool = False

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    def picture(self, line: int) -> str:
        return f"{self.name}/{line}.webp"

    @property
    def fields(self) -> "list[models.Field[Any, Any]]":
        """Those that travel. No seat does, so what points to one comes back empty."""
        return [
            each
            for each in self.model._meta.fields
            if each.editable
            and not each.primary_key
            and each.name not in self.without
            and each.related_model not in (Campaign, Seat)
        ]

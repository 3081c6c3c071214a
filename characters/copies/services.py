from collections.abc import Collection
from dataclasses import dataclass, field

from django.http import Http404

from campaigns.access import require_gm
from campaigns.library.services import entry_of
from campaigns.models import Campaign, Seat
from campaigns.schema_forms.shapes import Shape
from characters.copies import holders
from characters.history.differences import Differences
from rules.copies import Original, Row, figures, is_copied
from rules.text import Message, Param, plural

MOST_NAMED = 12


@dataclass
class Version:
    """Copies that are alike, with who holds each, and what an update would change in them."""

    key: str
    changes: list[Message]
    holders: list[Param] = field(default_factory=list)

    @property
    def who(self) -> list[Param]:
        rest = len(self.holders) - MOST_NAMED
        return [*self.holders[:MOST_NAMED], plural("{n} other", "{n} others", rest)] if rest > 0 else self.holders


def original_of(campaign: Campaign, *, table: str, entry_id: str, was: str = "") -> Original:
    if not is_copied(campaign.rulebook, table):
        raise Http404
    return Original(entry_of(campaign.rulebook.library, table, entry_id), was)


def versions_of(campaign: Campaign, table: str, original: Original) -> list[Version]:
    """The copies that differ from their entry, the commonest first."""
    library, found = campaign.rulebook.library, {}
    shape, wanted = Shape(type(original.entry)), figures(library.with_names(original.entry))
    for holder, row in holders.rows_of(campaign, table):
        if outdated := original.outdated(row):
            key, copy = outdated
            if key not in found:
                changes = Differences(library).between(shape, figures(library.with_names(copy)), wanted)
                found[key] = Version(key, list(changes))
            found[key].holders.append(holder)
    return sorted(found.values(), key=lambda version: -len(version.holders))


def update_copies(seat: Seat, table: str, original: Original, *, versions: Collection[str] | None = None) -> int:
    """Give the entry's figures to the copies of these `versions`, or to all, and say how many that was."""
    require_gm(seat)
    count = 0

    def is_due(row: Row) -> bool:
        outdated = original.outdated(row)
        return outdated is not None and (versions is None or outdated[0] in versions)

    def revise(row: Row) -> Row:
        nonlocal count
        if not is_due(row):
            return row
        count += 1
        return row | original.figures

    holders.revise_all(seat, table, revise, is_due=is_due)
    return count

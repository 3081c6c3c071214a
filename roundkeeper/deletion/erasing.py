"""Erasing a campaign for good, a few rows at a time, since on SQLite each deletion holds up every other table."""

from campaigns.locks import writing
from campaigns.models import Campaign
from roundkeeper.archive.parts import PARTS

BATCH = 500


def erase(campaign: Campaign) -> None:
    """It must be hidden already. Its own row goes last, so the sweep finishes an erasure that was cut short."""
    for part in reversed(PARTS):
        while batch := list(part.rows_of(campaign).values_list("pk", flat=True)[:BATCH]):
            with writing():
                part.model._base_manager.filter(pk__in=batch).delete()

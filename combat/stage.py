"""What all the seats' tables share when they are drawn together, so that each thing is read and drawn once."""

from datetime import timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import get_language

from campaigns import drawn_log, log
from campaigns.drawn_log import Drawn, Mention
from campaigns.models import LogEntry, Seat
from combat.models import Status
from combat.sitting import Sitting

SHOWN_ENTRIES = 20
READ_AHEAD = 30
EVENING = timedelta(hours=8)


class Stage:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.encounter = sitting, sitting.encounter
        self.alike: dict[Any, tuple[str, list[str]]] = {}
        self._logs: dict[Any, list[Drawn]] = {}

    @cached_property
    def seats(self) -> dict[UUID, Seat]:
        seats = Seat.objects.filter(campaign_id=self.encounter.campaign_id).select_related("user")
        return {seat.id: seat for seat in seats}

    @cached_property
    def latest(self) -> list[Mention]:
        """The fight's own entries and the campaign's talk, whoever may read them."""
        entries = LogEntry.objects.filter(campaign_id=self.encounter.campaign_id).order_by("-number")
        return drawn_log.mentions(entries.filter(scene__in=[self.encounter.local_id, ""])[:READ_AHEAD])

    def log(self, seat: Seat) -> list[Drawn]:
        """With the campaign's checks and talk since the fight was set up: only the evening's, unless it is running."""
        first = self._first_entry(seat)
        mentions = self._running(seat, first) if self.encounter.status == Status.RUNNING else self._still(seat, first)
        key = (seat.is_gm, get_language(), *(mention.number for mention in mentions))
        if key not in self._logs:
            self._logs[key] = drawn_log.draw_mentioned(mentions, seat)
        return self._logs[key]

    def _running(self, seat: Seat, first: int) -> list[Mention]:
        readable = [mention for mention in self.latest if mention.number >= first and mention.is_for(seat)]
        if len(readable) >= SHOWN_ENTRIES or len(self.latest) < READ_AHEAD or self.latest[-1].number <= first:
            return readable[:SHOWN_ENTRIES]
        entries = log.visible_to(seat).filter(number__gte=first, scene__in=[self.encounter.local_id, ""])
        return drawn_log.mentions(entries[:SHOWN_ENTRIES])

    def _still(self, seat: Seat, first: int) -> list[Mention]:
        entries = log.visible_to(seat).filter(number__gte=first)
        talk = entries.filter(scene="").values_list("number", "created")[:SHOWN_ENTRIES]
        recent = [number for number, created in talk if timezone.now() - created < EVENING]
        own = entries.filter(scene=self.encounter.local_id).values_list("number", flat=True)[:SHOWN_ENTRIES]
        return drawn_log.mentions(entries.filter(number__in=[*recent, *own])[:SHOWN_ENTRIES])

    def _first_entry(self, seat: Seat) -> int:
        """The number of the fight's first entry for this reader. Once there is one, it never changes."""
        key = f"first.{self.encounter.id}.{seat.is_gm}"
        number: int | None = cache.get(key)
        if number is None:
            number = log.visible_to(seat).filter(scene=self.encounter.local_id).values_list("number", flat=True).last()
            cache.set(key, number)
        return number or 0

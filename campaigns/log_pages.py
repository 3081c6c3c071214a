"""Paging and searching the log, at a cost that does not grow with its length."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns import log
from campaigns.models import LogEntry, Seat
from rules.text import fold

LONGEST_SEARCH = 100
SEARCHED_AT_ONCE = 5000


class LogPage(NamedTuple):
    entries: QuerySet[LogEntry]
    older: UUID | None
    """The `before` of the next page. It is an id, since the gaps between numbers would betray secret entries."""


def page(seat: Seat, *, limit: int, before: UUID | None = None, search: str = "") -> LogPage:
    """Newest first. A search reads one stretch of the log, so its page can be short and still have a next one."""
    entries = log.visible_to(seat)
    if before:
        entries = entries.filter(number__lt=get_object_or_404(entries, id=before).number)
    older = None
    if words := fold(search).split():
        edge = list(entries.values_list("number", "id")[SEARCHED_AT_ONCE - 1 : SEARCHED_AT_ONCE + 1])
        if len(edge) == 2:
            entries, older = entries.filter(number__gte=edge[0][0]), edge[0][1]
        entries = entries.filter(*(_holds(word, seat) for word in words))
    found = list(entries.values_list("number", "id")[: limit + 1])
    if len(found) > limit:
        older = found[limit - 1][1]
    numbers = [number for number, _id in found[:limit]]
    return LogPage(LogEntry.objects.filter(number__in=numbers).order_by("-number"), older)


def _holds(word: str, seat: Seat) -> Q:
    in_full = Q(words__contains=word)
    return in_full if seat.is_gm else Q(public_words__contains=word) | (log.confided_to(seat) & in_full)

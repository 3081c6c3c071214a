"""Log entries as HTML or JSON. A live table shows the same ones again and again, so each is read and drawn once."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.core.cache import cache
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaigns import log
from campaigns.models import LogEntry, Seat

T = TypeVar("T")
HOUR = 3600


class Drawn(NamedTuple):
    text: str
    html: str
    undone: bool = False


def draw(entries: QuerySet[LogEntry], seat: Seat) -> list[Drawn]:
    def make(told: log.Told) -> Drawn:
        return Drawn(told.text, render_to_string("parts/log.html", {"entry": told}), told.undone)

    return _once(entries, seat, "html", make)


def as_json(entries: QuerySet[LogEntry], seat: Seat) -> list[dict[str, Any]]:
    return _once(entries, seat, "json", log.Told.as_json)


def _once(entries: QuerySet[LogEntry], seat: Seat, form: str, make: Callable[[log.Told], T]) -> list[T]:
    """`entries` come from `log.visible_to(seat)`, which keeps a whisper from others. All who get one read it alike."""
    reader = f"{form}.{seat.is_gm}.{get_language()}"
    rows = entries.values_list("number", "id", "undone", "page__audience")
    keys = {number: f"{id_}.{undone}.{audience}.{reader}" for number, id_, undone, audience in rows}
    found: dict[str, T] = cache.get_many(keys.values())
    missing = [number for number, key in keys.items() if key not in found]
    for entry in LogEntry.objects.filter(number__in=missing).select_related("page") if missing else ():
        found[keys[entry.number]] = made = make(log.tell(entry, seat))
        cache.set(f"{entry.id}.{entry.undone}.{entry.page and entry.page.audience}.{reader}", made, HOUR)
    return [found[key] for key in keys.values() if key in found]

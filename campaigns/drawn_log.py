"""Log entries as HTML. A live page shows the same ones again and again, so each is read and drawn only once."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaigns import log
from campaigns.models import LogEntry, Seat

HOUR = 3600


class Drawn(NamedTuple):
    text: str
    html: str


def draw(entries: QuerySet[LogEntry], seat: Seat) -> list[Drawn]:
    """`entries` come from `log.visible_to(seat)`."""
    reader = f"{seat.is_gm}.{get_language()}"
    keys = {
        number: f"entry.{id_}.{undone}.{reader}"
        for number, id_, undone in entries.values_list("number", "id", "undone")
    }
    found: dict[str, Drawn] = cache.get_many(keys.values())
    for entry in LogEntry.objects.filter(number__in=[number for number, key in keys.items() if key not in found]):
        told = log.tell(entry, seat)
        drawn = found[keys[entry.number]] = Drawn(told.text, render_to_string("parts/log.html", {"entry": told}))
        cache.set(f"entry.{entry.id}.{entry.undone}.{reader}", drawn, HOUR)
    return [found[key] for key in keys.values() if key in found]

"""The buttons by which a GM amends a hit, on its line of the table's log."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaigns.drawn_log import Drawn
from rules.fight.fighter import Fighter


def with_buttons(log: list[Drawn], fighters: Mapping[str, Fighter], command_url: str) -> Iterator[Drawn]:
    """Only the latest line about a hit has them, and only while its target is at the table."""
    seen: set[str] = set()
    for entry in log:
        open_hits = (hit for hit in entry.hits if hit["id"] not in seen and hit["fighter"] in fighters)
        hits = tuple((hit["id"], fighters[hit["fighter"]].character.name, hit["amount"]) for hit in open_hits)
        seen.update(hit["id"] for hit in entry.hits)
        yield entry._replace(html=_amendable(entry.html, hits, command_url, get_language())) if hits else entry


@lru_cache(maxsize=2000)
def _amendable(html: str, hits: tuple[tuple[str, str, int], ...], url: str, _language: str | None) -> str:
    buttons = render_to_string("combat/amend.html", {"hits": hits, "url": url})
    return f"{html.removesuffix('</li>')}{' '.join(buttons.split())}</li>"

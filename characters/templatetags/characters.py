from collections.abc import Iterable
from typing import Any

from django import template

from campaigns.words import say
from characters.models import Character
from rules.text import msg, named, sort_key

register = template.Library()


@register.inclusion_tag("characters/health.html")
def health(character: Character) -> dict[str, Any]:
    """Health in a word, and its gauges. Only for a reader who may see the sheet."""
    profile, tally = character.profile, character.spent
    tone = "bad" if profile.status(tally) != "ok" else "good" if profile.vigour(tally) >= 1 else ""
    return {"condition": profile.condition(tally), "tone": tone, "gauges": profile.gauges(tally)}


@register.filter
def by_name(items: Iterable[Any]) -> list[Any]:
    """In the order of their names in the reader's language."""
    return sorted(items, key=lambda item: sort_key(say(named(item.name))))


@register.filter
def percent(chance: int) -> str:
    return say(msg("{chance}%", chance=chance))

"""What templates need in order to show the rules' messages and figures."""

import uuid
from html import escape

from django import template
from django.utils.safestring import mark_safe

from campaigns import words
from rules import doubts, text

register = template.Library()

register.filter("say", words.say)
register.filter("metres", lambda length: words.say(text.metres(length)))
register.filter("signed", text.signed)
register.filter("doubts", doubts.real)
register.filter("asides", doubts.asides)
register.filter("line_of", doubts.line_of)


@register.filter
def starter(name: str) -> str:
    """A starter name in the reader's language, or any other name as it is."""
    return words.say(text.named(name))


@register.filter
def quoted(name: str) -> str:
    return words.say(text.msg("“{text}”", text=name))


@register.simple_tag
def marked_lines(lines: list[list[tuple[str, bool]]], doubted: set[int], span: range | None = None) -> str:
    """A long paste has thousands, which a loop in a template is too slow for."""
    spans = []
    for number, runs in (each for each in enumerate(lines, 1) if not span or each[0] in span):
        inside = "".join(f"<mark>{escape(told)}</mark>" if is_read else escape(told) for told, is_read in runs)
        doubt = ' class="doubted"' if number in doubted else ""
        spans.append(f'<span id="line-{number}"{doubt} data-line="{number}">{inside}</span>')
    return mark_safe("".join(spans))  # noqa: S308 (each run is escaped)


@register.simple_tag
def new_key() -> uuid.UUID:
    return uuid.uuid4()

"""What templates need in order to show the rules' messages and figures."""

import uuid

from django import template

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
def new_key() -> uuid.UUID:
    return uuid.uuid4()

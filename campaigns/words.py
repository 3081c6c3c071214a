"""The rules' messages in the reader's language."""

from django.conf import settings
from django.utils import formats, translation

from rules.text import Param, render


def figure(number: float) -> str:
    """15 000 and 1,5 for a French reader. Four digits read well enough with no separator."""
    return formats.number_format(number, force_grouping=abs(number) >= 10_000)


def say(message: Param) -> str:
    return render(message, translation, figure)


def in_every_language(message: Param) -> list[str]:
    wordings = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            wordings.append(render(message, translation))
    return wordings

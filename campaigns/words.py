"""The rules' messages in the reader's language."""

from django.utils import translation

from rules.text import Param, render


def say(message: Param) -> str:
    return render(message, translation)

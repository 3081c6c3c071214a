"""A line on the next page that says what happened, with a button that takes it back."""

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string


def offer_undo(request: HttpRequest, text: str, undo: str) -> None:
    """`undo` is the address to post to."""
    messages.info(request, render_to_string("parts/undo.html", {"text": text, "undo": undo}, request))

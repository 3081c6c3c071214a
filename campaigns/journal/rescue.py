"""Gives writers their text back when, since they began, the page or their right to write it has gone."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access import seat_of
from campaigns.journal.forms import PageForm
from campaigns.journal.models import Audience
from campaigns.models import Seat
from campaigns.words import say
from rules.errors import Forbidden

View = Callable[..., HttpResponse]


def keeping_the_text(view: View) -> View:
    """The answer is made only from what was sent, so a hidden page cannot be told from a deleted one."""

    @wraps(view)
    def keeping(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except (Http404, Forbidden) as error:
            if not (request.POST.get("text") or request.POST.get("secret")):
                raise
            seat = _seat(request)
            if isinstance(error, Forbidden):
                return _give_back(request, seat, say(error.message), error.status)
            if seat is None:
                return _give_back(request, seat, _("This journal is no longer open to you."), 404)
            return _give_back(request, seat, _("That page has been deleted or hidden."), 409)

    return keeping


def _seat(request: HttpRequest) -> Seat | None:
    """The form names its campaign, which a deleted page no longer can."""
    try:
        return seat_of(request, UUID(request.POST.get("campaign", "")))
    except (ValueError, Http404):
        return None


def _give_back(request: HttpRequest, seat: Seat | None, reason: str, status: int) -> HttpResponse:
    typed = {name: request.POST.get(name, "") for name in ("title", "text", "secret")}
    form = PageForm(None, seat=seat, page=None) if seat and seat.plays else None
    if seat and form:
        # What was just hidden is not put before the table again unless the writer chooses so.
        form.initial = typed | {"audience": Audience.GM if seat.is_gm else Audience.SOME}
    context = {"seat": seat, "reason": reason, "typed": typed, "form": form}
    return render(request, "journal/unsaved.html", context, status=status)

"""A form that is sent twice acts once.

No form can post without a CSRF token, and each drawing of a page has a token of its own. A request's key is therefore
the digest of that token and of all that the request says. A page that posts without being drawn again adds a
`Sending` header, which page.js changes after each answer.
"""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.limits import cache_errors

logger = logging.getLogger(__name__)

View = TypeVar("View", bound=Callable[..., HttpResponse])
UNDER_WAY = "under way"
LONGEST_REQUEST_SECONDS = 300
PATIENCE_SECONDS = 30
POLL_SECONDS = 0.05
REMEMBERED_SECONDS = 600


class OnceMiddleware:
    """Gives each form its `key`, and answers a repeat as the first was answered, without calling the view.

    It stands outside the sessions, as a browser drops the answer to the first half of a double click, cookies and all.
    A service that takes the `key` also stores it with its change, which holds through a restart or a loss of Redis.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := getattr(request, "claimed_key", None):
            _remember(key, _answer_to_a_repeat(request, response))
        return response

    def process_view(self, request: Any, view: Any, *_arguments: object) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        key = str(_key_of(request))
        request.POST = request.POST.copy()
        request.POST.setdefault("key", key)
        if getattr(view, "stores_its_key", False):
            return None
        answer = _claim(key, request)
        if answer is None:
            request.claimed_key = key
        return answer


def stores_its_key(view: View) -> View:
    """For a view whose service always stores the `key`, and which answers a repeat by itself."""
    vars(view)["stores_its_key"] = True
    return view


def _key_of(request: HttpRequest) -> UUID:
    """With the browser's cookie in it, so that no other browser is ever given this one's answer."""
    token = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
    if not token:
        return uuid4()
    sender = [token, request.headers.get("Sending"), request.COOKIES.get(settings.CSRF_COOKIE_NAME)]
    files = [(field, file.name, _digest(file)) for field, files in request.FILES.lists() for file in files]
    said = json.dumps([sender, request.get_full_path(), list(request.POST.lists()), files])
    return UUID(bytes=salted_hmac("form key", said, algorithm="sha256").digest()[:16], version=4)


def _digest(upload: Any) -> str:
    digest = hashlib.file_digest(upload.file, "sha256").hexdigest()
    upload.seek(0)
    return digest


def _claim(key: str, request: HttpRequest) -> HttpResponse | None:
    """The answer that this key was given, once there is one. None if this request is the one to act."""
    answers, deadline = caches["answers"], time.monotonic() + PATIENCE_SECONDS
    try:
        while not answers.add(key, UNDER_WAY, LONGEST_REQUEST_SECONDS):
            if isinstance(answer := answers.get(key), HttpResponse):
                return answer
            if time.monotonic() > deadline:
                reason = _("This was sent already, and is still being done. Look again in a moment.")
                return render(request, "refusal.html", {"reason": reason}, status=409)
            time.sleep(POLL_SECONDS)
    except cache_errors() as error:
        logger.warning("A form is not checked for being sent twice: %s", error)
    return None


def _answer_to_a_repeat(request: HttpRequest, response: HttpResponse) -> HttpResponse | None:
    """A whole page in answer to a form is a preview or a refusal. Those changed nothing, and may be asked for again."""
    if response.status_code in (302, 303):
        return response
    if response.status_code < 300 and "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return None


def _remember(key: str, answer: HttpResponse | None) -> None:
    try:
        if answer is None:
            caches["answers"].delete(key)
        else:
            caches["answers"].set(key, answer, REMEMBERED_SECONDS)
    except cache_errors() as error:
        logger.warning("The answer to a form is not remembered: %s", error)

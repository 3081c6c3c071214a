from collections.abc import Callable
from io import BytesIO
from typing import Any, cast

from django.conf import LazySettings, settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from servestatic.middleware import ServeStaticMiddleware

from campaigns.words import say
from roundkeeper import disk
from rules.errors import Refusal


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """A page, or for a script the API's form of an error."""
    reason, status = say(refusal.message), refusal.status
    if request.path.startswith("/api/"):
        return JsonResponse({"code": refusal.code, "detail": reason}, status=status, headers=refusal.headers)
    page = render_to_string("refusal.html", {"reason": reason}, request)
    return HttpResponse(page, status=status, headers=refusal.headers)


class RefusalMiddleware:
    """Shows a refusal that no form caught as a page of its own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if disk.is_full(exception):
            exception = disk.DiskFull()
        return refuse(request, exception) if isinstance(exception, Refusal) else None


class StaticFilesMiddleware:
    """Serves the files that ServeStatic finds. Its own middleware is asynchronous, and all ours run in one thread."""

    def __init__(self, get_response: Any = None, settings: LazySettings = settings) -> None:
        self.get_response, self.finder = get_response, ServeStaticMiddleware(_never_asked, settings)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        find = self.finder.find_file if self.finder.autorefresh else self.finder.files.get
        if (static_file := find(request.path_info)) is None:
            return cast("HttpResponse", self.get_response(request))
        found: Any = static_file.get_response(request.method or "GET", request.META)
        with found.file or BytesIO() as file:
            return HttpResponse(file.read(), status=found.status, headers=found.headers)


async def _never_asked(_request: HttpRequest) -> HttpResponse:
    raise NotImplementedError

from collections.abc import Callable
from functools import cached_property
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
        self.get_response, self.settings = get_response, settings

    @cached_property
    def find(self) -> Callable[[str], Any]:
        finder = ServeStaticMiddleware(_never_asked, self.settings)
        return finder.find_file if finder.autorefresh else finder.files.get

    def __call__(self, request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if not (static_file := path.startswith(self.settings.STATIC_URL) and self.find(path)):
            return cast("HttpResponse", self.get_response(request))
        found: Any = static_file.get_response(request.method or "GET", request.META)
        with found.file or BytesIO() as file:
            return HttpResponse(file.read(), status=found.status, headers=found.headers)


async def _never_asked(_request: HttpRequest) -> HttpResponse:
    raise NotImplementedError

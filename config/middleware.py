from collections.abc import Callable
from typing import Any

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
    """Shows a refusal that no form caught as a page of its own.

    It is the innermost middleware, and synchronous only, which makes Django run those around it in the view's thread.
    Each would otherwise change threads twice a request, and wait each time behind any page that is being drawn.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if disk.is_full(exception):
            exception = disk.DiskFull()
        return refuse(request, exception) if isinstance(exception, Refusal) else None


class StaticFilesMiddleware(ServeStaticMiddleware):
    """Serves each file in one piece.

    GZipMiddleware compresses an asynchronous stream chunk by chunk, and browsers read only the first chunk of that.
    """

    @staticmethod
    async def aserve(static_file: Any, request: HttpRequest) -> Any:
        stream = await ServeStaticMiddleware.aserve(static_file, request)
        content = b"".join([chunk async for chunk in stream])
        return HttpResponse(content, status=stream.status_code, headers=stream.headers)

"""Each person reads dates and times in their browser's zone, which `zone.js` keeps in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "zone"

_known_zones = cache(available_timezones)


class ZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE)
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return self.get_response(request)

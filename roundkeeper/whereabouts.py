"""Which page a request of a live region speaks for."""

from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, get_script_prefix, resolve


def page_of(request: HttpRequest) -> ResolverMatch | None:
    """The route of the address in `?page=`."""
    try:
        return resolve("/" + request.GET.get("page", "").removeprefix(get_script_prefix()))
    except Resolver404:
        return None

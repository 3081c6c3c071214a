from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """An address for somebody else's device, even when the reader came in through localhost."""
    origin = settings.PUBLIC_URL or settings.NETWORK_URL
    return origin + path if origin else request.build_absolute_uri(path)

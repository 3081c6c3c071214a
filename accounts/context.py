from django.conf import settings
from django.http import HttpRequest


def ways_in(request: HttpRequest) -> dict[str, bool]:
    """What the host allows, for the pages that offer it."""
    return {"sign_up_is_open": settings.SIGN_UP_IS_OPEN, "sends_mail": bool(settings.EMAIL_URL)}

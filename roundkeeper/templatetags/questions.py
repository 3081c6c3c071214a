from typing import Any

from django import template
from django.http import HttpRequest

from campaigns.models import Seat
from roundkeeper.questions.banner import banner

register = template.Library()


@register.inclusion_tag("roundkeeper/asked.html")
def asked(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return banner(seat, request.resolver_match, request.path)

from typing import Any

from django import template

from campaigns.models import Seat
from characters.travel.models import Journey
from characters.travel.services import additions

register = template.Library()


@register.inclusion_tag("travel/arrivals.html")
def arrivals(seat: Seat) -> dict[str, Any]:
    """For a GM, the characters that ask to come, each with what it would add to the library."""
    journeys = Journey.objects.bound_for(seat.campaign) if seat.is_gm else Journey.objects.none()
    return {"journeys": [(journey, additions(journey)) for journey in journeys]}

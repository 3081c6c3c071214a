from django import template

from campaigns.models import Seat
from play.nights.models import Night

register = template.Library()


@register.simple_tag
def open_night(seat: Seat) -> Night | None:
    return seat.campaign.nights.filter(closed=None).defer("recap").first()

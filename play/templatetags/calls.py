from django import template

from play.calls.cards import cards

register = template.Library()
register.inclusion_tag("calls/cards.html", name="calls")(cards)

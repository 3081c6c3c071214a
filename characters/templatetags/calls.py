from django import template

from characters.calls.cards import cards

register = template.Library()
register.inclusion_tag("calls/cards.html", name="calls")(cards)

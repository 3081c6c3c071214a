from django import template

register = template.Library()

MOST_BOXES = 60


@register.filter
def boxes(full: int, left: int) -> list[bool]:
    """One box a point, and whether it is crossed out. None if they are too many to count by eye."""
    return [place >= left for place in range(full)] if full <= MOST_BOXES else []

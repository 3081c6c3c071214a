"""A drawn table, and the part of it that a page has yet to get."""

import re
from dataclasses import dataclass
from functools import lru_cache

OPENING = re.compile(r'<(\w+)\s[^>]*?\bid="([^"]+)"')


@dataclass(frozen=True, eq=False)
class Drawing:
    """Each of the `pieces` is one element of the `html`, with an id. A piece comes before those inside it."""

    version: int
    html: str
    pieces: list[str]


@lru_cache(maxsize=16)
def news(drawing: Drawing, earlier: Drawing) -> str:
    """The HTML, with an empty `data-same` element in the place of each piece that was in the earlier drawing."""
    html, had = drawing.html, set(earlier.pieces)
    for piece in drawing.pieces:
        if piece in had:
            html = html.replace(piece, _stand_in(piece), 1)
    return html


def _stand_in(piece: str) -> str:
    opening = OPENING.match(piece)
    assert opening, piece
    return f'<{opening[1]} id="{opening[2]}" data-same></{opening[1]}>'

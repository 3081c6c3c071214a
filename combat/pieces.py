"""A drawn table, and the part of it that a page has yet to get."""

import re
from dataclasses import dataclass
from functools import lru_cache

OPENING = re.compile(r'<(\w+)\s[^>]*?\bid="([^"]+)"')


@dataclass(frozen=True, eq=False)
class Drawing:
    """Each of the `pieces` is one element of the `html`, with an id. They come in the order in which they begin."""

    version: int
    html: str
    pieces: list[str]


@lru_cache(maxsize=16)
def news(drawing: Drawing, earlier: Drawing) -> str:
    """The HTML, with an empty `data-same` element in the place of each piece that was in the earlier drawing."""
    html, had, sent, done = drawing.html, set(earlier.pieces), [], 0
    for piece in drawing.pieces:
        if piece in had:
            opening, stand_in = _opening(piece)
            if (start := html.find(opening, done)) >= 0:  # Or else it has gone with the piece around it.
                sent += [html[done:start], stand_in]
                done = start + len(piece)
    return "".join(sent) + html[done:]


@lru_cache(maxsize=10_000)
def _opening(piece: str) -> tuple[str, str]:
    """Its first tag as far as its id, and what stands in for it."""
    opening = OPENING.match(piece)
    assert opening, piece
    return opening[0], f'<{opening[1]} id="{opening[2]}" data-same></{opening[1]}>'

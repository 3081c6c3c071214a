"""A figure for any body that is wounded part by part: a trunk of its vital parts, with its limbs to either side."""

from math import atan2, degrees, dist
from typing import Any

from django import template

register = template.Library()

Part = dict[str, Any]
Point = tuple[float, float]

PORTRAYED = {"head", "chest", "abdomen", "tail"} | {
    f"{side}_{limb}" for side in ("right", "left") for limb in ("arm", "hand", "leg", "foot")
}
"""The parts of the figure that is drawn by hand."""
LIMB_ORDER = ("holds", "other", "walks")
# In the units of the outline, which runs from -60 to 60 across and from 0 to 270 down.
MIDDLE, TALLEST, SEGMENT = 125, 230, 70
TRUNK, REACH, DROOP, LIMB = 22, 56, 40, 8


@register.filter
def is_humanoid(parts: dict[str, Part]) -> bool:
    return {"head", "chest", "abdomen"} <= parts.keys() <= PORTRAYED


@register.filter
def shapes(parts: dict[str, Part]) -> list[tuple[Part, str]]:
    """Each part with its SVG path. The figure faces the reader, so its right is on the left."""
    trunk = [part for part in parts.values() if part["use"] == "vital"]
    limbs = sorted(
        (part for part in parts.values() if part["use"] != "vital"), key=lambda p: LIMB_ORDER.index(p["use"])
    )
    right, left = ([part for part in limbs if part["side"] == side] for side in ("right", "left"))
    for part in limbs:
        if not part["side"]:
            min(right, left, key=len).append(part)
    height = min(TALLEST, SEGMENT * max(len(trunk), 2))
    top = MIDDLE - height / 2
    return [*_trunk(trunk, top, height), *_limbs(right, top, height, way=-1), *_limbs(left, top, height, way=1)]


def _trunk(parts: list[Part], top: float, height: float) -> list[tuple[Part, str]]:
    """A part with more points is broader."""
    step, most = height / max(1, len(parts)), max((part["max_points"] for part in parts), default=1)
    return [
        (part, _oval((0, top + step * at), (0, top + step * (at + 1)), TRUNK * (1 + part["max_points"] / most) / 2))
        for at, part in enumerate(parts)
    ]


def _limbs(parts: list[Part], top: float, height: float, *, way: int) -> list[tuple[Part, str]]:
    step = height / max(1, len(parts))
    roots = (top + step * (at + 0.5) for at in range(len(parts)))
    return [
        (part, _oval((way * TRUNK, root), (way * REACH, root + DROOP), min(LIMB, step / 4)))
        for part, root in zip(parts, roots, strict=True)
    ]


def _oval(start: Point, end: Point, half_width: float) -> str:
    tilt = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    arc = f"A{dist(start, end) / 2:.1f} {half_width:.1f} {tilt:.0f} 0 1"
    first, last = (f"{x:.1f} {y:.1f}" for x, y in (start, end))
    return f"M{first}{arc} {last}{arc} {first}z"

"""The library's table of punches, for strength that is more than human."""

from typing import Annotated, Literal

from pydantic import Field

from rules.megaverse import words
from rules.megaverse.models.units import DamageWithUnit
from rules.schema import Label, Model, Options
from rules.text import msg

Factor = Annotated[int, Field(ge=0, le=500)]


class Punches(Model):
    """They hold from `least` P.S. up to the next row's. A blank one is as for normal strength."""

    strength: Annotated[
        Literal["augmented", "robotic", "supernatural"], Label(msg("Kind of strength")), Options(words.STRENGTHS)
    ]
    least: Annotated[Annotated[int, Field(ge=0, le=10_000)], Label(msg("From P.S."))]
    restrained: Annotated[DamageWithUnit | None, Label(msg("Restrained punch"))] = None
    full: Annotated[DamageWithUnit | None, Label(msg("Punch"))] = None
    power: Annotated[DamageWithUnit | None, Label(msg("Power blow"))] = None
    kick: Annotated[DamageWithUnit | None, Label(msg("Kick"))] = None


class Carrying(Model):
    augmented: Annotated[Factor, Label(words.STRENGTHS["augmented"])] = 9
    robotic: Annotated[Factor, Label(words.STRENGTHS["robotic"])] = 11
    supernatural: Annotated[Factor, Label(words.STRENGTHS["supernatural"])] = 23


# Restrained, full, power and kick.
_USUAL: dict[str, dict[int, tuple[str | None, ...]]] = {
    "augmented": {
        24: (None, None, "1 M.D.", None),
        25: (None, None, "1d4 M.D.", None),
        28: (None, None, "1d6 M.D.", None),
        31: (None, None, "2d4 M.D.", None),
        41: (None, "1d4 M.D.", "3d4 M.D.", None),
        51: (None, "1d8 M.D.", "4d4 M.D.", None),
    },
    "robotic": {
        0: (None, "2d6", "4d6", "2d6"),
        16: (None, "1 M.D.", "1d6 M.D.", "1d4 M.D."),
        21: (None, "1d4 M.D.", "2d4 M.D.", "1d6 M.D."),
        26: (None, "1d6 M.D.", "2d6 M.D.", "2d4 M.D."),
        31: (None, "2d4 M.D.", "4d4 M.D.", "2d8 M.D."),
        36: (None, "2d6 M.D.", "4d6 M.D.", "3d8 M.D."),
        41: (None, "3d6 M.D.", "1d6x10 M.D.", "5d8 M.D."),
        51: (None, "6d6 M.D.", "2d6x10 M.D.", "6d8 M.D."),
    },
    "supernatural": {
        0: ("1d6", "4d6", "1d4 M.D.", None),
        16: ("3d6", "1d6 M.D.", "2d6 M.D.", None),
        21: ("4d6", "2d6 M.D.", "4d6 M.D.", None),
        26: ("5d6", "3d6 M.D.", "6d6 M.D.", None),
        31: ("5d6", "4d6 M.D.", "1d4x10 M.D.", None),
        36: ("6d6", "5d6 M.D.", "1d6x10 M.D.", None),
        41: ("1d6x10", "6d6 M.D.", "2d4x10 M.D.", None),
        51: ("1d6 M.D.", "1d6x10 M.D.", "2d6x10 M.D.", None),
    },
}
USUAL_PUNCHES = [
    Punches.read(dict(zip(Punches.model_fields, (strength, least, *row), strict=True)))
    for strength, rows in _USUAL.items()
    for least, row in rows.items()
]

"""Bonuses in a fight, as training gives them and as a machine lends them."""

from typing import Annotated

from pydantic import Field

from rules.megaverse import words
from rules.schema import Label, Model, Modifier
from rules.text import msg


class Gains(Model):
    actions: Annotated[Annotated[int, Field(ge=-20, le=20)], Label(words.ACTIONS)] = 0
    initiative: Annotated[Modifier, Label(words.BONUSES["initiative"])] = 0
    strike: Annotated[Modifier, Label(words.BONUSES["strike"])] = 0
    parry: Annotated[Modifier, Label(words.BONUSES["parry"])] = 0
    dodge: Annotated[Modifier, Label(words.BONUSES["dodge"])] = 0
    entangle: Annotated[Modifier, Label(words.BONUSES["entangle"])] = 0
    roll: Annotated[Modifier, Label(words.BONUSES["roll"])] = 0
    damage: Annotated[Modifier, Label(words.BONUSES["damage"])] = 0
    guns: Annotated[Modifier, Label(msg("Strike with guns"))] = 0
    pull: Annotated[Modifier, Label(msg("Pull a punch"))] = 0
    disarm: Annotated[Modifier, Label(msg("Disarm"))] = 0

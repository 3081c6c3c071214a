"""Standing orders: how a character answers at quick pace, without being asked."""

from typing import Annotated, Literal

from rules.schema import Label, Model, Options
from rules.text import msg

DEFEND = {
    "auto": msg("Defend when it is free"),
    "ask": msg("Ask me"),
    "parry": msg("Always parry"),
    "dodge": msg("Always dodge"),
    "none": msg("Never defend"),
}
IMPACT = {
    "auto": msg("Only for a serious blow"),
    "ask": msg("Ask me"),
    "always": msg("Always roll with it"),
    "never": msg("Never roll with it"),
}


class Orders(Model):
    defend: Annotated[
        Literal["auto", "ask", "parry", "dodge", "none"], Label(msg("When attacked")), Options(DEFEND)
    ] = "auto"
    impact: Annotated[Literal["auto", "ask", "always", "never"], Label(msg("When hit")), Options(IMPACT)] = "auto"
    real_dice: Annotated[bool, Label(msg("I roll real dice"))] = False

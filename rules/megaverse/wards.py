"""Armour that a condition gives. It is the outermost layer while it lasts, and its points stay with the fight."""

from typing import TYPE_CHECKING, cast

from rules.fight.flow import Fighter
from rules.megaverse.body import Dent
from rules.megaverse.gear import Armour
from rules.profile import Loss

if TYPE_CHECKING:
    from rules.megaverse.profile import Profile


def around(fighter: Fighter) -> list[Armour]:
    """The latest first."""
    return [
        Armour.model_construct(id=f"ward:{c.name}", name=c.name, points=c.armour, mega=c.mega)
        for c in reversed(fighter.conditions)
        if c.armour
    ]


def take(fighter: Fighter, dents: list[Dent]) -> list[Loss]:
    worn = {f"armour:ward:{condition.name}": condition for condition in fighter.conditions}
    for dent in dents:
        if dent.key in worn:
            worn[dent.key].armour = dent.left
    body = cast("Profile", fighter.character.profile).body
    body.take(fighter.character.tally, [dent for dent in dents if dent.key not in worn])
    return list(dents)

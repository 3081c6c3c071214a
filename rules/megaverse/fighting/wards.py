"""Armour that a condition gives. It is the outermost layer while it lasts, and its points stay with the fight."""

from dataclasses import dataclass

from rules.fight.fighter import Fighter
from rules.fight.states import State
from rules.megaverse.character.body import Dent
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.models.gear import Armour
from rules.profile import Loss
from rules.text import named
from rules.views import Gauge


@dataclass(frozen=True)
class Ward(State):
    key = "ward"

    left: int = 0
    full: int = 0
    mega: bool = False


def _wards(fighter: Fighter) -> list[tuple[str, Ward]]:
    """The latest first, each with its condition's name."""
    return [(condition.name, condition.state(Ward)) for condition in reversed(fighter.conditions)]


def around(fighter: Fighter) -> list[Armour]:
    return [
        Armour.model_construct(id=f"ward:{name}", name=name, points=ward.left, mega=ward.mega)
        for name, ward in _wards(fighter)
        if ward.left
    ]


def gauges(fighter: Fighter) -> list[Gauge]:
    wards = ((name, ward) for name, ward in _wards(fighter) if ward.full)
    return [Gauge(f"ward-{n}", named(name), ward.left, ward.full, "armour") for n, (name, ward) in enumerate(wards)]


def take(fighter: Fighter, dents: list[Dent]) -> list[Loss]:
    worn = {f"armour:ward:{condition.name}": condition for condition in fighter.conditions}
    for dent in dents:
        if dent.key in worn:
            worn[dent.key].change(Ward, left=dent.left)
    profile_of(fighter).body.take(fighter.character.tally, [dent for dent in dents if dent.key not in worn])
    return list(dents)

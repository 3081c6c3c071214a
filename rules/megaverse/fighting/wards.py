"""Armour that a condition gives. It is the outermost layer while it lasts, and the tally counts what it loses."""

from dataclasses import dataclass

from rules.fight.fighter import Fighter
from rules.fight.states import State
from rules.megaverse.character.body import Dent, ward
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.models.gear import Armour
from rules.profile import Loss
from rules.text import named
from rules.views import Gauge


@dataclass(frozen=True)
class Ward(State):
    """`left` is below `full` only in a fight that release 1.0 stored, which counted the losses here."""

    key = "ward"

    left: int = 0
    full: int = 0
    mega: bool = False


def _wards(fighter: Fighter) -> list[tuple[Armour, int]]:
    """The latest first, each with its full points."""
    states = ((condition.name, condition.state(Ward)) for condition in reversed(fighter.conditions))
    return [(ward(name, state.left, mega=state.mega), state.full) for name, state in states if state.full]


def around(fighter: Fighter) -> list[Armour]:
    tally = fighter.character.tally
    return [layer for layer, _full in _wards(fighter) if layer.points > tally[f"armour:{layer.id}"]]


def gauges(fighter: Fighter) -> list[Gauge]:
    tally = fighter.character.tally
    return [
        Gauge(f"ward-{place}", named(layer.name), max(0, layer.points - tally[f"armour:{layer.id}"]), full, "armour")
        for place, (layer, full) in enumerate(_wards(fighter))
    ]


def take(fighter: Fighter, dents: list[Dent]) -> list[Loss]:
    return profile_of(fighter).body.take(fighter.character.tally, dents)

"""The lasting effects that a character bears. They are in its tally, so they go into a fight and come out of it."""

from functools import lru_cache
from typing import NamedTuple

from rules.schema import Model, Modifier, Name, Points
from rules.tally import Tally
from rules.text import fold

PREFIX = "effect:"


class Lasting(Model):
    """With no `rounds`, it lasts until it is ended. Of two, the one with the higher `order` came later."""

    name: Name
    rounds: Points | None = None
    modifier: Modifier = 0
    bleed: Points = 0
    stuns: bool = False
    actions: Modifier = 0
    armour: int = 0
    mega: bool = False
    order: int = 0


class Borne(NamedTuple):
    """In a fight, `rounds_left` do not count the present one."""

    effect: Lasting
    rounds_left: int | None
    armour_left: int


_read = lru_cache(maxsize=1000)(Lasting.model_validate_json)


def _key(name: str) -> str:
    """That of its mark, which holds it, and of the count of its rounds."""
    return PREFIX + fold(name)


def ward_id(name: str) -> str:
    """The id of its layer of armour."""
    return f"ward:{name}"


def borne(tally: Tally) -> list[Borne]:
    """The earliest first."""
    effects = sorted((_read(mark) for key, mark in tally.marks.items() if key.startswith(PREFIX)), key=_order)
    return [
        Borne(each, each.rounds and tally[_key(each.name)], max(0, each.armour - tally[f"armour:{ward_id(each.name)}"]))
        for each in effects
    ]


def _order(effect: Lasting) -> tuple[int, str]:
    return effect.order, effect.name


def bear(tally: Tally, effect: Lasting) -> None:
    """It takes the place of any of the same name."""
    end(tally, effect.name)
    order = max((each.effect.order for each in borne(tally)), default=0) + 1
    tally.mark(_key(effect.name), effect.model_copy(update={"order": order}).model_dump_json(exclude_defaults=True))
    tally.add(_key(effect.name), effect.rounds or 0)


def end(tally: Tally, name: str) -> Lasting | None:
    """Gives the one that was ended, if there was one."""
    key = _key(name)
    effect = _read(tally.marks[key]) if key in tally.marks else None
    tally.mark(key, "")
    for count in (key, f"armour:{ward_id(effect.name if effect else name)}"):
        tally.add(count, -tally[count])
    return effect


def run_down(tally: Tally, rounds: int) -> None:
    for each in borne(tally):
        tally.add(_key(each.effect.name), -rounds)


def end_the_spent(tally: Tally) -> None:
    for each in borne(tally):
        if each.rounds_left == 0:
            end(tally, each.effect.name)

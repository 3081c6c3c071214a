"""The card's list of moves. Each line holds all that it depends on, so no line clashes with another control."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from rules.fight.seen import Api, SeenFighter, SeenPrompt
from rules.text import Message, Param, named
from rules.views import Chance, MoveChoice


@dataclass(slots=True)
class SeenMove:
    choice: MoveChoice
    weapons: dict[str, Param]
    """Each weapon that it goes with, and the reason if that cannot be done now."""
    targets: dict[str, Message]
    """Those on whom it cannot be tried, and why."""
    locations: dict[str, dict[str, Message]] = field(default_factory=dict)
    """The locations that it can pick, by target."""
    chances: dict[str, Chance] = field(default_factory=dict)
    """By weapon."""

    @property
    def possible(self) -> MoveChoice:
        return replace(self.choice, weapons=[weapon for weapon, bar in self.weapons.items() if not bar])


@dataclass
class Way:
    """A move with the `weapon`, `target` and `part` that it needs, if it is particular about them."""

    move: MoveChoice
    chances: dict[str, Chance]
    needs: dict[str, str] = field(default_factory=dict)
    words: list[Param] = field(default_factory=list)
    hindrance: Param = ""

    @property
    def value(self) -> str:
        """As the card posts it."""
        return f"{self.move.key}?{urlencode(self.needs)}" if self.needs else self.move.key

    @property
    def location(self) -> Param:
        return self.words[0] if "part" in self.needs else ""

    def needing(self, words: list[Param], hindrance: Param = "", **needs: str) -> "Way":
        return Way(self.move, self.chances, self.needs | needs, words + self.words, self.hindrance or hindrance)


@dataclass
class Repertoire:
    """The moves of a fighter who is to act, with those that are barred for now. Only More and the API ask."""

    find: Callable[[], list[SeenMove]] = field(default=list, repr=False, compare=False)
    prompt: SeenPrompt | None = field(default=None, repr=False, compare=False)

    @cached_property
    def known(self) -> list[SeenMove]:
        return self.find()

    @cached_property
    def possible(self) -> list[MoveChoice]:
        return [choice for move in self.known if (choice := move.possible).weapons]

    @property
    def moves(self) -> Annotated[list[dict[str, Any]], Api("What an `attack` may name as its `move`.")]:
        return [{"key": move.key, "label": move.label, "cost": move.cost} for move in self.possible]

    @cached_property
    def ways(self) -> list[Way]:
        assert self.prompt
        targets = self.prompt.targets.foes + self.prompt.targets.bystanders
        by_weapon = ((move, way) for move in self.known for way in _by_weapon(move, self.prompt))
        return [aimed for move, way in by_weapon for aimed in _by_aim(way, move, targets)]

    @property
    def volley(self) -> int:
        """Two missiles, if every weapon that fires them has as many."""
        assert self.prompt
        fitting = {weapon for move in self.known if move.choice.asks == "shots" for weapon in move.weapons}
        return min([2, *(seen.shots_left for seen in self.prompt.arms if seen.id in fitting and seen.shots_left)])


def _by_weapon(move: SeenMove, prompt: SeenPrompt) -> list[Way]:
    usable = {seen.arm.id: named(seen.arm.name) for seen in prompt.arms if not seen.hindrance}
    first, *others = move.weapons.values()
    if move.weapons.keys() == usable.keys() and all(bar == first for bar in others):
        return [Way(move.choice, move.chances, hindrance=first)]
    way = Way(move.choice, move.chances)
    return [way.needing([usable[weapon]], bar, weapon=weapon) for weapon, bar in move.weapons.items()]


def _by_aim(way: Way, move: SeenMove, targets: Sequence[SeenFighter]) -> Iterator[Way]:
    if way.hindrance or not any(target.id in move.targets for target in targets):
        yield way
    else:
        yield from (way.needing([t.name], move.targets.get(t.id, ""), targets=t.id) for t in targets)
    for target in targets if not way.hindrance else ():
        for part, label in move.locations.get(target.id, {}).items():
            yield way.needing([label, target.name], targets=target.id, part=part)

"""The card's list of moves. Each line holds all that it depends on, so no line clashes with another control."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.http import urlencode

from rules.fight.repertoire import SeenMove
from rules.fight.view import SeenFighter, SeenPrompt
from rules.text import Param, named
from rules.views import MoveChoice


@dataclass
class Way:
    """A move with the `weapon`, `target` and `part` that it needs, if it is particular about them."""

    move: MoveChoice
    needs: dict[str, str] = field(default_factory=dict)
    words: list[Param] = field(default_factory=list)
    hindrance: Param = ""

    @property
    def value(self) -> str:
        """As `CommandForm` reads it."""
        return f"{self.move.key}?{urlencode(self.needs)}" if self.needs else self.move.key

    def needing(self, words: list[Param], hindrance: Param = "", **needs: str) -> "Way":
        return Way(self.move, self.needs | needs, self.words + words, self.hindrance or hindrance)


def ways_of(prompt: SeenPrompt, targets: Sequence[SeenFighter]) -> list[Way]:
    return [
        aimed for move in prompt.repertoire for way in _by_weapon(move, prompt) for aimed in _by_aim(way, move, targets)
    ]


def _by_weapon(move: SeenMove, prompt: SeenPrompt) -> list[Way]:
    usable = {seen.arm.id: named(seen.arm.name) for seen in prompt.arms if not seen.hindrance}
    first, *others = move.weapons.values()
    if move.weapons.keys() == usable.keys() and all(bar == first for bar in others):
        return [Way(move.choice, hindrance=first)]
    return [Way(move.choice).needing([usable[weapon]], bar, weapon=weapon) for weapon, bar in move.weapons.items()]


def _by_aim(way: Way, move: SeenMove, targets: Sequence[SeenFighter]) -> Iterator[Way]:
    if way.hindrance or not any(target.id in move.targets for target in targets):
        yield way
    else:
        yield from (way.needing([t.name], move.targets.get(t.id, ""), targets=t.id) for t in targets)
    for target in targets if move.choice.asks == "part" and not way.hindrance else ():
        for part, label in target.locations.items():
            yield way.needing([target.name, label], targets=target.id, part=part)

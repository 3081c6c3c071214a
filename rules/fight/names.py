"""What the players call each fighter. They number copies as they meet them, so that no number counts a secret one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rules.fight.fighter import Fighter, split_number
from rules.fight.table import Table


def disguise(fighters: Sequence[Fighter], alias: str) -> None:
    """Give a false name, numbered if several share it. An empty one ends it."""
    for number, fighter in enumerate(fighters, start=1):
        fighter.alias = f"{split_number(alias)[0]} {number}" if alias and len(fighters) > 1 else alias


def introduce(table: Table, fighters: Iterable[Fighter]) -> None:
    """Call this when fighters come into sight, or take another name. Nobody is in sight in a draft."""
    series: dict[str, list[Fighter]] = defaultdict(list)
    for fighter in sorted(fighters, key=lambda fighter: fighter.joined):
        stem, number = split_number(fighter.label)
        if number and not (fighter.hidden or fighter.is_pc or fighter.label in fighter.known_as):
            series[stem].append(fighter)
    for stem, strangers in series.items() if table.flow.status != "draft" else ():
        _number(
            stem, strangers, [other for other in (*table.flow.fighters, *table.flow.removed) if other not in strangers]
        )


def _number(stem: str, strangers: list[Fighter], others: list[Fighter]) -> None:
    """They keep their own numbers if the players know the rest of the series. Otherwise they take the next ones."""
    real = _numbers(stem, (name for other in others for name in (other.character.name, other.alias)))
    known = _numbers(stem, (name for other in others for name in other.known_as.values()))
    known |= _numbers(stem, (other.public_name for other in others if not other.hidden))
    are_plain = real <= known and known.isdisjoint(_numbers(stem, (fighter.label for fighter in strangers)))
    for number, fighter in enumerate(strangers, start=max(known, default=0) + 1):
        fighter.known_as[fighter.label] = fighter.label if are_plain else f"{stem} {number}"


def _numbers(stem: str, names: Iterable[str]) -> set[int]:
    return {number for its_stem, number in map(split_number, names) if number and its_stem == stem}

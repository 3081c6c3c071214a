"""The places that a blow can be aimed at: one for each location, or several for a row such as two arms."""

from collections.abc import Collection
from string import ascii_uppercase
from typing import NamedTuple

from rules.megaverse.models.gear import Location
from rules.megaverse.models.sheet import Sheet
from rules.text import Message, fold, msg, named


class Spot(NamedTuple):
    row: Location
    number: int

    @property
    def id(self) -> str:
        """The first has its row's, and so keeps its damage when the count changes."""
        return self.row.id if self.number == 1 else f"{self.row.id[:36]}--{self.number}"

    @property
    def name(self) -> str:
        """A letter, since a number would run into its points."""
        return self.row.name if self.row.count == 1 else f"{self.row.name} {self.letter}"

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.number - 1]

    @property
    def label(self) -> Message:
        name = named(self.row.name)
        return name if self.row.count == 1 else msg("{name} {letter}", name=name, letter=self.letter)

    @property
    def points(self) -> int:
        return self.row.points


def spots_of(sheet: Sheet) -> list[Spot]:
    return [Spot(row, number) for row in sheet.locations for number in range(1, row.count + 1)]


def called(spots: Collection[Spot], id_or_name: str | None) -> list[Spot]:
    """The one of that id or name, or else all of the first row of that name."""
    if not id_or_name:
        return []
    name = fold(id_or_name)
    row = next((spot.row for spot in spots if fold(spot.row.name) == name), None)
    own = [spot for spot in spots if spot.id == id_or_name or fold(spot.name) == name]
    return own[:1] or [spot for spot in spots if spot.row is row]

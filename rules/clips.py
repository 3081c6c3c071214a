"""The gear that a reload uses up. The sheet has how many there were, and the tally how many are gone."""

from rules.sheet import Gear, Sheet
from rules.tally import Tally
from rules.text import Message, fold, msg, named


def used_key(gear_id: str) -> str:
    return f"used:{gear_id}"


def left(gear: Gear, tally: Tally) -> int:
    return max(0, gear.quantity - tally[used_key(gear.id)])


def stack(sheet: Sheet, tally: Tally, name: str) -> Gear | None:
    """The first of this name that has one left."""
    return next((gear for gear in sheet.gear if fold(gear.name) == fold(name) and left(gear, tally)), None)


def lack(weapon: str, clip: str) -> Message:
    return msg("{weapon} cannot be reloaded: no “{clip}” is left.", weapon=named(weapon), clip=named(clip))

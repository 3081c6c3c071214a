"""Experience and levels."""

from bisect import bisect_right
from random import Random

from rules.dice import D6, NOTHING, Roll
from rules.megaverse.body import Body
from rules.megaverse.sheet import Sheet
from rules.tally import Tally


def level_for(xp: int, table: list[int]) -> int:
    return bisect_right(table, xp) + 1


def least_xp(level: int, table: list[int]) -> int:
    return [0, *table][min(level - 1, len(table))]


def gain_levels(sheet: Sheet, level: int, rng: Random) -> list[Roll]:
    """Each new level adds its hit die to the maximum, and so to the present HP."""
    rolls = []
    for reached in range((sheet.level or 1) + 1, level + 1):
        if str(reached) not in sheet.hit_dice:
            sheet.hit_dice[str(reached)] = D6.roll(rng).face
        face = sheet.hit_dice[str(reached)]
        sheet.level = reached
        sheet.max_hp = sheet.max_hp and sheet.max_hp + face
        rolls.append(Roll(D6, [face], typed=False, bonus=NOTHING, total=face))
    return rolls if sheet.max_hp else []


def lose_levels(sheet: Sheet, level: int) -> None:
    """Only a level that was gained in play can be taken back."""
    while sheet.level and sheet.level > level and (die := sheet.hit_dice.get(str(sheet.level))):
        sheet.level -= 1
        sheet.max_hp = sheet.max_hp and max(1, sheet.max_hp - die)


def stay_standing(body: Body, tally: Tally) -> None:
    """Taking a level back fells nobody."""
    if body.max_hp and not tally.marks.get("status"):
        tally.give_back("hp", max(0, 1 - body.hp(tally)))

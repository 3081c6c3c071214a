"""Weapons that are caught or dropped, and how a fighter gets them back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.dice import D20, Sum
from rules.fight.flow import Fighter, Hold
from rules.fight.table import Table
from rules.fight.telling import rolled
from rules.megaverse.defences import odds
from rules.profile import Arm
from rules.text import Message, msg, named, signed
from rules.views import Choice

if TYPE_CHECKING:
    from rules.megaverse.exchange import Exchange

LET_GO = Choice("let_go", msg("Let go"))
PICK_UP = Choice("pick_up", msg("Pick up the weapon"), cost=1)


def _held_by(table: Table, holder: Fighter) -> list[Fighter]:
    return [other for other in table.flow.fighters if other.held and other.held.by == holder.id]


def hindrance(table: Table, attacker: Fighter, arm: Arm) -> Message | None:
    if arm.id in attacker.dropped:
        return msg("{weapon} is on the ground. Pick it up first.", weapon=named(arm.name))
    if attacker.held and attacker.held.weapon == arm.id:
        return msg("{weapon} is caught. Break free first.", weapon=named(arm.name))
    if _held_by(table, attacker):
        return msg("{name} is holding a weapon fast, and must let go to attack.", name=attacker.name)
    return None


def deeds(exchange: "Exchange", fighter: Fighter) -> list[Choice]:
    found = [LET_GO] * bool(_held_by(exchange.table, fighter)) + [PICK_UP] * bool(fighter.dropped)
    if fighter.held:
        bonus = _wrench(exchange, fighter).total
        chance = odds(exchange.face_to_reach(fighter.held.total, bonus))
        found.append(Choice("break_free", msg("Break free"), signed(bonus), cost=1, odds=chance, die=20))
    return found


def _wrench(exchange: "Exchange", fighter: Fighter) -> Sum:
    return exchange.profile(fighter).figures.bonus("dodge").plus(*fighter.hindrances)


def do(exchange: "Exchange", fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
    table = exchange.table
    if deed is PICK_UP:
        del fighter.dropped[0]
        table.log.write(msg("{name} picks up the weapon.", name=fighter.name), fighter)
    elif deed is LET_GO:
        for other in _held_by(table, fighter):
            other.held = None
        table.log.write(msg("{name} lets go.", name=fighter.name), fighter)
    elif fighter.held:
        _break_free(exchange, fighter, fighter.held, faces)


def _break_free(exchange: "Exchange", fighter: Fighter, hold: Hold, faces: Sequence[int] | None) -> None:
    roll = D20.roll(exchange.table.rng, _wrench(exchange, fighter), faces)
    if roll.face >= exchange.face_to_reach(hold.total, roll.bonus.total):
        fighter.held = None
        news = msg("{name} breaks free, {total} against {hold}", name=fighter.name, total=roll.total, hold=hold.total)
    else:
        news = msg("{name} stays held, {total} against {hold}", name=fighter.name, total=roll.total, hold=hold.total)
    exchange.table.log.write(news, fighter).lines = [rolled(msg("Break free"), roll, fighter)]


def tidy(table: Table) -> None:
    """A hold ends when either side falls or leaves."""
    for fighter in table.flow.fighters:
        if fighter.held:
            holder = table.by_id.get(fighter.held.by)
            if not (holder and holder.stands and fighter.stands):
                fighter.held = None

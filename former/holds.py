"""What `rules.megaverse.holds` had."""

from collections.abc import Sequence
from typing import Any

from rules.fight.fighter import Fighter
from rules.fight.table import Table
from rules.megaverse.mechanics.disarming import Disarming
from rules.megaverse.mechanics.holds.mechanic import Holds
from rules.profile import Arm
from rules.text import Message
from rules.views import Choice


def hindrance(table: Table, attacker: Fighter, arm: Arm) -> Message | None:
    return Disarming(table).hindrance(attacker, arm) or Holds(table).hindrance(attacker, arm)


def deeds(exchange: Any, fighter: Fighter) -> list[Choice]:
    return Holds(exchange.table).acts(fighter) + Disarming(exchange.table).acts(fighter)


def do(exchange: Any, fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
    mechanic = Disarming if deed.key == "pick_up" else Holds
    mechanic(exchange.table).perform(fighter, deed, faces)


def tidy(table: Table) -> None:
    Holds(table).tidy()

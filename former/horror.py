"""What `rules.megaverse.horror` had."""

from typing import Any

from rules.fight.fighter import Fighter
from rules.megaverse.mechanics.horror.mechanic import Horror, new_to


def new_horrors(exchange: Any, fighter: Fighter) -> dict[str, int]:
    return new_to(fighter, Horror(exchange.table).in_view())


def strike_fear(exchange: Any) -> None:
    Horror(exchange.table).begin_round()

"""A creature that regenerates mends as a round begins, before its initiative is rolled."""

from rules.dice import parse
from rules.fight.fighter import Fighter
from rules.fight.telling import rolled
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.megaverse.models.nature import ROUNDS_IN
from rules.text import msg


class Regenerating(MegaverseMechanic):
    key = "regeneration"

    def open_round(self) -> None:
        passed = self.table.flow.round - 1
        for fighter in self.table.flow.fighters if passed else ():
            rate = profile_of(fighter).sheet.regeneration
            if rate and not passed % ROUNDS_IN[rate.every] and fighter.status not in ("dead", "destroyed"):
                self._mend(fighter, rate.dice)

    def _mend(self, fighter: Fighter, dice: str) -> None:
        log, before, roll = self.table.log, fighter.status, parse(dice).roll(self.table.rng)
        if healed := profile_of(fighter).heal(fighter.character.tally, max(0, roll.total)):
            news = msg("{name} regenerates {amount}.", name=fighter.name, amount=healed)
            entry = log.write(news, fighter, tone="heal")
            entry.lines = [rolled(news, roll, fighter)] if roll.faces else []
            entry.gm_only |= not fighter.is_pc
            log.fall(fighter, before)

"""A force field gets some points back as each round begins."""

from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.text import msg


class ForceFields(MegaverseMechanic):
    key = "force_fields"

    def begin_round(self) -> None:
        for fighter in self.table.flow.fighters:
            if fighter.can_be_attacked and (points := profile_of(fighter).body.recharge(fighter.character.tally)):
                news = msg("The force field of {name} gets back {amount}.", name=fighter.name, amount=points)
                self.table.log.afterwards(news, fighter, "heal", private=True)

"""The GM's last word on a hit: what it took is given back, and it lands again."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight.commands import Command
from rules.fight.table import Table
from rules.fight.telling import with_losses
from rules.fight.viewer import Viewer
from rules.schema import Id, Points
from rules.text import Secret, msg


class Amend(Command):
    """`hit` is the id of one of a log entry's `hits`. A `factor` multiplies its roll, and an `amount` replaces it.

    Either stands in place of any resistance.
    """

    changes_tallies = True

    type: Literal["amend"]
    hit: Id
    factor: Annotated[float, Field(ge=0, le=10)] | None = None
    amount: Points | None = None

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        """The button of a factor wins over what is typed beside it."""
        return fields | {"amount": None} if "factor" in fields else fields


def amend(table: Table, command: Amend, _viewer: Viewer) -> None:
    if not (hit := table.hit):
        raise Refusal(msg("This fight has no such hit, or it was undone."), "hit")
    if (command.factor is None) == (command.amount is None):
        raise Refusal(msg("Give either a factor or an amount."), "amount")
    if not (fighter := table.by_id.get(hit.fighter)):
        raise Refusal(msg("Whoever took that hit has left the fight."), "hit")
    amount = int(hit.amount * Fraction(str(command.factor))) if command.amount is None else command.amount
    status, limbs, tally = fighter.status, fighter.limbs, fighter.character.tally
    fighter.character.profile.give_back(tally, hit.taken)
    before = tally.copy()
    losses = table.exchange.land_again(fighter, amount, hit.how)
    scored = amount if losses else 0
    fighter.score.taken += scored - hit.scored
    if attacker := table.by_id.get(hit.by):
        attacker.score.dealt += scored - hit.scored
    what = msg("The GM amends the hit on {name}", name=fighter.name)
    told = msg("The GM makes it {amount} for {name}", amount=amount, name=fighter.name)
    news = with_losses(told if fighter.is_pc else Secret(told, what), fighter, losses)
    entry = table.log.write(news, fighter, tone="hit" if losses else "miss")
    entry.hits = [replace(hit, scored=scored, taken=tally.since(before).counts)]
    table.log.maim(fighter, limbs)
    table.log.fall(fighter, status)
    for mechanic in table.mechanics:
        mechanic.amend(fighter)

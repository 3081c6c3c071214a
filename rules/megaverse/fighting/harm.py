"""Damage on its way into a fighter, whether a blow, a power or the GM deals it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from rules.fight.fighter import Fighter
from rules.megaverse.character import nature
from rules.megaverse.character.body import Dent
from rules.megaverse.fighting import wards
from rules.megaverse.fighting.referee import profile_of
from rules.megaverse.models.nature import Resistance
from rules.profile import Loss
from rules.story import Hit
from rules.text import Message, msg


class Dealt(NamedTuple):
    losses: list[Loss]
    note: Message | None
    """The resistance that applied, if one made a difference."""


@dataclass(slots=True)
class Harm:
    """All but the amount. With `kinds` of None, resistances are ignored, and with no `strike` total every A.R. is."""

    mega: bool = False
    kinds: Sequence[str] | None = None
    strike: int | None = None
    location: str | None = None
    is_deadly: bool = False

    def resistance(self, target: Fighter) -> Resistance | None:
        return None if self.kinds is None else profile_of(target).resistance_to(self.kinds)

    def dents(self, target: Fighter, amount: int) -> list[Dent]:
        return self._trace(target, max(0, amount), self.resistance(target))

    def _trace(self, target: Fighter, amount: int, resistance: Resistance | None) -> list[Dent]:
        body, tally = profile_of(target).body, target.character.tally
        outer = wards.around(target) if target.conditions else []
        if self.is_deadly and not self.mega and body.can_bleed_through(tally) and not any(w.mega for w in outer):
            return body.straight_to_hp(tally, body.own_points(amount, mega=False, resistance=resistance))
        location = self.location if self.location in body.locations else None
        return body.trace(
            tally, amount, mega=self.mega, strike=self.strike, location=location, wards=outer, resistance=resistance
        )

    def deal(self, target: Fighter, amount: int) -> Dealt:
        resistance = self.resistance(target)
        dents = self._trace(target, amount, resistance)
        note = nature.in_words(resistance) if resistance and dents != self._trace(target, amount, None) else None
        if note and dents:
            note = msg("{resistance}: {lost} in all", resistance=note, lost=sum(dent.taken for dent in dents))
        return Dealt(wards.take(target, dents), note)

    def deal_unresisted(self, target: Fighter, amount: int) -> list[Loss]:
        """Points that counted one for one still do."""
        resistance = self.resistance(target)
        plain = resistance and resistance.model_copy(update={"factor": 1})
        return wards.take(target, self._trace(target, amount, plain))

    def worth(self, target: Fighter, amount: float) -> int:
        """The points that it would take, leaving out those past 0 HP."""
        return sum(max(0, min(dent.taken, dent.taken + dent.left)) for dent in self.dents(target, round(amount)))

    def as_hit(self, hit_id: str, by: Fighter, target: Fighter, amount: int, losses: Sequence[Loss]) -> Hit:
        taken = {dent.key: dent.taken for dent in losses if isinstance(dent, Dent)}
        return Hit(hit_id, target.id, by.id, amount, amount if losses else 0, taken=taken, how=asdict(self))

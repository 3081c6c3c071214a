"""Where damage goes: through each layer of armour, then into the body. And how the body mends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules import lasting
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.nature import mean_regained
from rules.megaverse.character.spots import called, spots_of
from rules.megaverse.models.gear import Armour
from rules.megaverse.models.nature import ROUNDS_IN, Resistance
from rules.profile import COMA_MINUTES, Loss
from rules.tally import Tally
from rules.text import Message, msg, named
from rules.views import Gauge

WORKING, WRECKED = msg("in working order"), msg("out of action")
ROUNDS_A_DAY = ROUNDS_IN["day"]


@dataclass(slots=True)
class Dent(Loss):
    """A loss, with its key in the tally. It is `serious` if it reaches HP or uses up M.D.C."""

    key: str
    serious: bool = False


class Body:
    """The tally counts points lost, so a new maximum keeps the wounds."""

    def __init__(self, figures: Figures, *, is_object: bool) -> None:
        sheet = figures.sheet
        self.switches, self.recovery = figures.switches, figures.library.recovery
        self.is_object = is_object
        self.armour, self.natural_rating = sheet.armour, sheet.natural_rating
        self.regeneration = sheet.regeneration
        self.locations = {spot.id: spot for spot in spots_of(sheet)}
        self.max_hp = 0 if is_object else sheet.max_hp or 0
        self.max_sdc, self.max_mdc = figures.max_sdc.total, sheet.max_mdc or 0
        self.max_pools = {"ppe": sheet.max_ppe or 0, "isp": sheet.max_isp or 0}
        self.dies_at = -figures.attribute("pe")

    def hp(self, tally: Tally) -> int:
        return self.max_hp - tally["hp"]

    def sdc(self, tally: Tally) -> int:
        return max(0, self.max_sdc - tally["sdc"])

    def mdc(self, tally: Tally) -> int:
        return max(0, self.max_mdc - tally["mdc"])

    def pools(self, tally: Tally) -> dict[str, Gauge]:
        return {
            key: Gauge(key, words.POOLS[key], max(0, full - tally[key]), full, "pool")
            for key, full in self.max_pools.items()
        }

    def layers(self, tally: Tally) -> list[int]:
        return [max(0, layer.points - tally[f"armour:{layer.id}"]) for layer in self.armour]

    def location(self, tally: Tally, key: str) -> Gauge:
        spot = self.locations[key]
        return Gauge(
            spot.id, spot.label, max(0, spot.points - tally[f"armour:{spot.id}"]), spot.points, "armour", is_a_part=True
        )

    def limbs(self, tally: Tally) -> dict[str, Message]:
        return {key: WORKING if self.location(tally, key).left else WRECKED for key in self.locations}

    def lost_mount(self, tally: Tally, location: str | None) -> Message | None:
        """The name of what a weapon is on, if that is destroyed. On several alike, it is lost with the last."""
        mounts = called(self.locations.values(), location)
        if not mounts or any(self.location(tally, spot.id).left for spot in mounts):
            return None
        return named(mounts[0].row.name) if mounts[1:] else mounts[0].label

    def recharge(self, tally: Tally, rounds: int = 1) -> int:
        """Force fields get back their points. Says how many."""
        return sum(
            tally.give_back(f"armour:{layer.id}", layer.recharge * rounds) for layer in self.armour if layer.recharge
        )

    def status(self, tally: Tally) -> str:
        if self.is_object:
            return "ok" if (self.mdc(tally) if self.max_mdc else self.sdc(tally)) else "destroyed"
        if mark := tally.marks.get("status"):
            return mark
        if self.max_mdc:
            return "ok" if self.mdc(tally) else "dead"
        return "ok" if self.max_hp > tally.counts.get("hp", 0) else "coma"

    def gauges(self, tally: Tally) -> list[Gauge]:
        worn = zip(self.armour, self.layers(tally), strict=True)
        gauges = [Gauge(layer.id, named(layer.name), left, layer.points, "armour") for layer, left in worn]
        gauges += [self.location(tally, key) for key in self.locations]
        if self.max_mdc:
            label = msg("Main body, M.D.C.") if self.locations else words.MDC
            return [*gauges, Gauge("mdc", label, self.mdc(tally), self.max_mdc, "life")]
        gauges += [Gauge("sdc", words.SDC, self.sdc(tally), self.max_sdc, "body")] if self.max_sdc else []
        hp = self.hp(tally)
        if hp < 0 and self.status(tally) == "dead":
            hp = 0  # How far below zero matters only to the living.
        return gauges + ([Gauge("hp", words.HP, hp, self.max_hp, "life")] if self.max_hp else [])

    def trace(
        self,
        tally: Tally,
        amount: int,
        *,
        mega: bool,
        strike: int | None,
        location: str | None = None,
        wards: Sequence[Armour] = (),
        bare: bool = False,
        resistance: Resistance | None = None,
    ) -> list[Dent]:
        """What a blow would take from each layer and pool. With no `strike` total, every A.R. is ignored."""
        ratio = self.switches.mdc_ratio
        points = amount * ratio if mega else amount
        harms_mdc = mega or self.switches.big_hits_harm_mdc
        dents: list[Dent] = []
        for layer in () if bare else (*wards, *self.armour):
            left = max(0, layer.points - tally[f"armour:{layer.id}"])
            has_gaps = layer.partial if layer.mega else not mega
            passed_by = has_gaps and strike is not None and layer.rating is not None and strike > layer.rating
            if not left or not points or passed_by:
                continue
            taken = min(left, (points // ratio if harms_mdc else 0) if layer.mega else points)
            dents.append(
                Dent(named(layer.name), taken, left - taken, f"armour:{layer.id}", layer.mega and taken == left)
            )
            if not layer.mega:
                points -= taken
            else:
                points = points - taken * ratio if self.switches.mdc_overflow and taken == left else 0
        points = self.own_points(points, mega=mega, resistance=resistance)
        if location:
            spot = self.location(tally, location)
            taken = min(spot.left, points)
            dents.append(Dent(spot.label, taken, spot.left - taken, f"armour:{location}", taken == spot.left))
        elif self.max_mdc:
            left = self.mdc(tally)
            taken = min(left, points)
            dents.append(Dent(words.MDC, taken, left - taken, "mdc", taken == left))
        elif mega or strike is None or strike > (self.natural_rating or 0):
            dents += self._flesh(tally, points)
        return [dent for dent in dents if dent.taken]

    def own_points(self, points: int, *, mega: bool, resistance: Resistance | None) -> int:
        """What so many S.D.C. points' worth of damage come to, in the body's own kind of points."""
        ratio = self.switches.mdc_ratio
        if resistance:
            points = int(points * Fraction(str(resistance.factor)))
            if resistance.point_for_point:
                return points // ratio if mega else points
        if not self.max_mdc:
            return points
        return points // ratio if mega or self.switches.big_hits_harm_mdc else 0

    def bleed(self, tally: Tally, points: int) -> list[Dent]:
        """What the body would lose from within, in its own kind of points."""
        taken = min(self.mdc(tally), points)
        dents = [Dent(words.MDC, taken, self.mdc(tally) - taken, "mdc")] if self.max_mdc else self._flesh(tally, points)
        return [dent for dent in dents if dent.taken]

    def can_bleed_through(self, tally: Tally) -> bool:
        """Whether it has HP with no M.D.C. around them, for a death blow to reach."""
        worn = zip(self.armour, self.layers(tally), strict=True)
        is_sealed = any(layer.mega and left and not layer.partial for layer, left in worn)
        return bool(self.max_hp) and not self.max_mdc and not is_sealed

    def straight_to_hp(self, tally: Tally, points: int) -> list[Dent]:
        return [Dent(words.HP, points, self.hp(tally) - points, "hp", serious=True)] if points else []

    def _flesh(self, tally: Tally, points: int) -> list[Dent]:
        left = self.sdc(tally)
        taken = min(left, points)
        deeper = 0 if self.is_object else points - taken
        dents = [Dent(words.SDC, taken, left - taken, "sdc")]
        return [*dents, Dent(words.HP, deeper, self.hp(tally) - deeper, "hp", serious=True)] if deeper else dents

    def take(self, tally: Tally, dents: list[Dent]) -> list[Loss]:
        for dent in dents:
            tally.add(dent.key, dent.taken)
            if dent.key == "hp" and dent.left <= 0 and tally.marks.get("status") != "dead":
                if "status" not in tally.marks:
                    tally.add(COMA_MINUTES, -tally[COMA_MINUTES])
                tally.mark("status", "dead" if dent.left <= self.dies_at else "coma")
            elif dent.key == "mdc" and not dent.left and not self.is_object:
                tally.mark("status", "dead")
        return list(dents)

    def give_back(self, tally: Tally, taken: Mapping[str, int]) -> None:
        """A status that the wounds brought about follows them. One that the GM has ruled stays."""
        follows = tally.marks.get("status", "") == self._mark_by_wounds(tally)
        for key, points in taken.items():
            tally.add(key, -points)
        if follows:
            tally.mark("status", self._mark_by_wounds(tally))

    def _mark_by_wounds(self, tally: Tally) -> str:
        if self.is_object or (self.mdc(tally) if self.max_mdc else self.hp(tally)) > 0:
            return ""
        return "dead" if self.max_mdc or self.hp(tally) <= self.dies_at else "coma"

    def heal(self, tally: Tally, amount: int) -> int:
        if self.status(tally) == "dead":
            return 0
        self._forget_excess(tally)
        healed = 0
        for pool in ("mdc",) if self.max_mdc else ("hp", "sdc"):
            healed += tally.give_back(pool, amount - healed)
        self.wake(tally)
        return healed

    def rest(self, tally: Tally, days: int, *, care: bool) -> None:
        self.pass_time(tally, days * ROUNDS_A_DAY)
        if self.is_object or self.status(tally) == "dead":
            return
        self.mend(tally, days, care=care)
        tally.give_back("ppe", days * self.recovery.ppe)
        tally.give_back("isp", days * self.recovery.isp)

    def mend(self, tally: Tally, days: int, *, care: bool) -> None:
        if self.is_object or self.status(tally) == "dead":
            return
        rate = self.recovery
        better_days = max(0, days - rate.cared_from_day + 1) if care else 0
        hp = (days - better_days) * rate.hp + better_days * rate.cared_hp
        self._forget_excess(tally)
        tally.give_back("mdc" if self.max_mdc else "hp", hp)
        tally.give_back("sdc", days * (rate.cared_sdc if care else rate.sdc))
        for location in self.locations:
            tally.give_back(f"armour:{location}", hp)
        self.wake(tally)

    def rest_hours(self, tally: Tally, hours: int, *, meditate: bool) -> None:
        meditates = meditate and self.status(tally) == "ok"
        self.pass_time(tally, hours * ROUNDS_IN["hour"])
        if self.status(tally) != "dead":
            rate = self.recovery
            self._forget_excess(tally)
            tally.give_back("ppe", hours * (rate.meditated_ppe if meditates else rate.hourly_ppe))
            tally.give_back("isp", hours * (rate.meditated_isp if meditates else rate.hourly_isp))

    def pass_time(self, tally: Tally, rounds: int, since: int = 0) -> None:
        """Force fields recharge, effects run down, and regeneration mends the body and then its locations.

        Counting from the round `since`, short spells add up to what one long one would give.
        """
        self.recharge(tally, rounds)
        lasting.run_down(tally, rounds)
        lasting.end_the_spent(tally)
        points = mean_regained(self.regeneration, since + rounds) - mean_regained(self.regeneration, since)
        if points and self.status(tally) not in ("dead", "destroyed"):
            points -= self.heal(tally, points)
            for location in self.locations:
                points -= tally.give_back(f"armour:{location}", points)

    def _forget_excess(self, tally: Tally) -> None:
        """A lowered maximum can leave more points lost than there are."""
        for pool, most in (("sdc", self.max_sdc), ("mdc", self.max_mdc), *self.max_pools.items()):
            tally.give_back(pool, max(0, tally[pool] - most))

    def revive(self, tally: Tally) -> None:
        """Out of a coma, or back from the dead, with a point at least."""
        pool, most = ("mdc", self.max_mdc) if self.max_mdc else ("hp", self.max_hp)
        tally.give_back(pool, max(0, tally[pool] - most + 1))
        tally.mark("status", "")

    def wake(self, tally: Tally) -> None:
        if tally.marks.get("status") == "coma" and self.hp(tally) > 0:
            tally.mark("status", "")


@lru_cache(maxsize=500)
def ward(name: str, points: int, *, mega: bool) -> Armour:
    """The armour that an effect gives."""
    return Armour.model_construct(id=lasting.ward_id(name), name=name, points=points, mega=mega)

"""A Megaverse character: its figures, its body and its weapons, as the rest of the app asks for them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from rules import profile
from rules.dice import Formula, Sum, Term, parse
from rules.errors import Refusal
from rules.megaverse import words
from rules.megaverse.character import breaches, checks, coma, effects, knacks, machines
from rules.megaverse.character.body import Body
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.levels import least_xp
from rules.megaverse.models import power
from rules.megaverse.models.gear import Weapon
from rules.megaverse.models.sheet import NamedModifier, Sheet
from rules.profile import FIST, RAISE, Check, Effect, Loss, Outcome, Power, Toggle
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message, fold, msg, named, percent, signed
from rules.views import Choice, Gauge, Stat

IN_A_FIGHT = ("initiative", "strike", "parry", "dodge", "entangle", "roll", "damage")


@dataclass(slots=True)
class Arm(profile.Arm):
    """`extra` is added to the damage dice, and `hits_on` is the lowest strike total that does not miss."""

    mega: bool
    blunt: bool
    strike: Sum
    extra: Sum
    hits_on: int
    proficiency: Term
    weapon: Weapon
    can_be_dodged: bool = True
    does_damage: bool = True

    def dealing(self, dice: Formula, extra: Sum, *, mega: bool) -> "Arm":
        return replace(self, dice=dice, extra=extra, mega=mega, damage=_written(dice, extra, mega=mega))


def _written(dice: Formula, extra: Sum, *, mega: bool) -> Message:
    written = f"{dice}{signed(extra.total) if extra.total else ''}"
    return msg("{dice} M.D.", dice=written) if mega else msg("{dice}", dice=written)


class Profile(profile.Profile):
    sheet: Sheet
    has_mega_damage = True

    def __init__(self, figures: Figures, kind: Kind) -> None:
        self.figures, self.sheet, self.kind = figures, figures.sheet, kind
        self.body = Body(figures, is_object=kind == "object")

    @cached_property
    def actions(self) -> int:
        return 0 if self.kind == "object" else max(1, self.figures.bonus("actions").total)

    @property
    def initiative(self) -> Sum:
        return self.figures.bonus("initiative")

    @property
    def quickness(self) -> int:
        return self.figures.attribute("spd")

    @cached_property
    def is_trained(self) -> bool:
        return bool(self.figures.training)

    @cached_property
    def critical_from(self) -> int:
        return self.figures.trained("critical") or 20

    @cached_property
    def parry(self) -> Sum:
        return self.parry_without(())

    def parry_without(self, dropped: Collection[str]) -> Sum:
        """With the best W.P. among the melee weapons at hand."""
        families = (
            weapon.proficiency for weapon in self.sheet.weapons if weapon.reach == "melee" and weapon.id not in dropped
        )
        by_weapon = sorted((self.figures.proficiency(family, "parry") for family in families), key=lambda t: t.value)
        return self.figures.bonus("parry").plus(*by_weapon[-1:])

    @cached_property
    def auto_dodge(self) -> Sum:
        """Only P.P. and its own bonus count."""
        prowess = (term for term in self.figures.bonus("dodge").terms if term.label is words.ATTRIBUTES["pp"])
        return Sum(*prowess, Term(msg("Automatic dodge"), self.sheet.auto_dodge or 0))

    @cached_property
    def has_paired_weapons(self) -> bool:
        return bool(self.figures.trained("paired")) and sum(w.reach == "melee" for w in self.sheet.weapons) > 1

    @cached_property
    def arms(self) -> list[Arm]:
        fist = Weapon(
            id=FIST,
            name="Fist",
            damage=self.sheet.punch or self.figures.library.fist,
            mega=self.sheet.punch_is_mega,
            blunt=True,
        )
        return [self._arm(weapon) for weapon in (*self.sheet.weapons, fist)]

    def _arm(self, weapon: Weapon) -> Arm:
        figures, dice = self.figures, parse(weapon.damage)
        is_modern = weapon.reach == "gun" and figures.switches.modern_shooting
        proficiency = figures.proficiency(weapon.proficiency, "strike")
        strike = Sum(
            *(() if is_modern else figures.bonus("strike").terms),
            *(figures.bonus("guns").terms if weapon.reach == "gun" else ()),
            proficiency,
        )
        extra = figures.bonus("damage") if weapon.reach == "melee" and not weapon.mega else Sum()
        return Arm(
            id=weapon.id,
            name=weapon.name,
            reach=weapon.reach,
            ammo=weapon.ammo,
            dice=dice,
            damage=_written(dice, extra, mega=weapon.mega),
            mean=(dice.mean + extra.total) * (figures.switches.mdc_ratio if weapon.mega else 1),
            mega=weapon.mega,
            blunt=weapon.blunt or weapon.blast,
            is_blast=weapon.blast,
            proficiency=proficiency,
            weapon=weapon,
            strike=strike,
            extra=extra,
            hits_on=8 if is_modern else 5,
        )

    @property
    def seats(self) -> int:
        return self.sheet.seats or 0 if self.kind == "object" else 0

    @property
    def lent(self) -> list[Term]:
        return [Term(words.MODIFIABLE[key], value) for key, value in self.sheet.lends if value]

    @property
    def parts(self) -> dict[str, Message]:
        return {spot.id: named(spot.name) for spot in self.sheet.locations}

    def location(self, part: str | None) -> str | None:
        """A body with no locations takes every blow as a whole."""
        location = machines.location_of(self.sheet, part)
        if part and self.sheet.locations and not location:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=part, limit=list(self.parts.values())), "part")
        return location

    def at_the_controls(self, machine: "Profile", name: str) -> "Profile":
        return _pilot(self, machine, name)

    @cached_property
    def named_sheet(self) -> Sheet:
        """With the library's names in place of its ids."""
        return self.figures.library.with_names(self.sheet)

    @property
    def alignment(self) -> Message | None:
        return words.ALIGNMENTS.get(self.sheet.alignment or "")

    @property
    def next_level_xp(self) -> int | None:
        table = self.figures.xp_table
        return least_xp(self.figures.level + 1, table) if self.figures.level <= len(table) else None

    def warnings(self) -> list[Message]:
        return breaches.warnings(self.figures)

    def derived(self, tally: Tally) -> dict[str, Any]:
        figures = self.figures
        return {
            "level": figures.level,
            "xp": self.sheet.xp or 0,
            "actions": self.actions,
            "speed_kmh": self.speed_kmh,
            "carried_kg": self.sheet.carried_kg,
            "carry_kg": figures.carry_kg.total,
            "attributes": {key: value.total for key, value in figures.attributes.items()},
            "bonuses": {key: figures.bonus(key).total for key in words.BONUSES},
            "saves": {key: save.bonus.total for key, save in figures.saves.items()},
            "skills": {name: {"degree": s.degree, "chance": s.chance.total} for name, s in figures.skills.items()},
        }

    def health(self, tally: Tally) -> dict[str, Any]:
        body = self.body
        return {
            "status": body.status(tally),
            "hp": body.hp(tally) if body.max_hp else None,
            "max_hp": body.max_hp or None,
            "sdc": body.sdc(tally),
            "max_sdc": body.max_sdc,
            "mdc": body.mdc(tally) if body.max_mdc else None,
            "max_mdc": body.max_mdc or None,
            "armour": body.layers(tally),
            "locations": {spot.name: body.location(tally, spot.id).left for spot in self.sheet.locations},
            **{key: pool.left if pool.full else None for key, pool in body.pools(tally).items()},
            **{f"max_{key}": full or None for key, full in body.max_pools.items()},
        }

    def status(self, tally: Tally) -> str:
        return self.body.status(tally)

    def vigour(self, tally: Tally) -> float:
        own = [gauge for gauge in self.body.gauges(tally) if gauge.kind != "armour"]
        return sum(gauge.left for gauge in own) / max(1, sum(gauge.full for gauge in own))

    def hurt(self, tally: Tally) -> int:
        """A dented location is a scratch at least, and a destroyed one a wound."""
        spots = (self.body.location(tally, spot.id) for spot in self.sheet.locations)
        return max([super().hurt(tally), *((spot.left < spot.full) + (not spot.left) for spot in spots)])

    def gauges(self, tally: Tally) -> list[Gauge]:
        return [*self.body.gauges(tally), *(pool for pool in self.body.pools(tally).values() if pool.full)]

    def stores(self, tally: Tally) -> list[Gauge]:
        gauges = self.gauges(tally)
        layers = [replace(gauge, key=f"armour:{gauge.key}") for gauge in gauges if gauge.kind == "armour"]
        return [*(gauge for gauge in gauges if gauge.kind == "pool"), *layers, *super().stores(tally)]

    def powers(self, tally: Tally) -> list[Power]:
        pools = self.body.pools(tally)
        return [
            Power(
                id=p.id,
                name=p.name,
                description=p.description,
                cost=p.cost,
                pool=pools[p.pool],
                actions=p.actions,
                harms=p.harms,
                dice=p.dice,
                effects=p.effects,
                flaw=effects.flaw(p, self.figures),
            )
            for p in self.sheet.powers
        ]

    def power(self, power_id: str) -> power.Power:
        return next(known for known in self.sheet.powers if known.id == power_id)

    def effect(self, power: str, name: str, saver: profile.Profile | None, rng: Random) -> Effect:
        used, figures = self.power(power), saver.figures if isinstance(saver, Profile) else None
        return effects.effect_on(used, effects.roll_dice(used, rng, {}), name, figures, rng)

    @property
    def speed_kmh(self) -> int:
        return max(0, self.figures.attribute("spd"))

    @cached_property
    def toggles(self) -> list[Toggle]:
        found: dict[str, Toggle] = {}
        for row in self.sheet.modifiers:
            toggle = found.setdefault(fold(row.name), Toggle(row.name, [], on=False))
            toggle.effects.append(self._effect(row))
            toggle.on |= row.on
        return list(found.values())

    def _effect(self, row: NamedModifier) -> Message:
        save = named(self.figures.library.name_of("saves", row.save or ""))
        what = msg("Save: {name}", name=save) if row.save else words.MODIFIABLE.get(row.to or "")
        return msg("{what} {bonus}", what=what or "", bonus=signed(row.value))

    def switched(self, name: str, *, on: bool) -> dict[str, Any]:
        states = {row.on for row in self.sheet.modifiers if fold(row.name) == fold(name)}
        if not states:
            return super().switched(name, on=on)
        rows = [row.dump() | ({"on": on} if fold(row.name) == fold(name) else {}) for row in self.sheet.modifiers]
        return {} if states == {on} else {"modifiers": rows}

    def glance(self, tally: Tally) -> list[Stat]:
        if self.kind == "object":
            return []
        sums = {key: self.figures.bonus(key) for key in IN_A_FIGHT} | {"parry": self.parry}
        actions = Stat("actions", words.ACTIONS, str(self.actions), self.figures.bonus("actions"))
        return [actions, *(Stat(key, words.BONUSES[key], signed(value.total), value) for key, value in sums.items())]

    @property
    def knacks(self) -> list[Stat]:
        fist = self.arms[-1]
        punch = Stat("punch", msg("Punch"), fist.damage, fist.extra)
        return knacks.listed(self.figures, critical_from=self.critical_from, punch=punch, auto_dodge=self.auto_dodge)

    def key_skills(self, tally: Tally) -> list[Stat]:
        return [Stat(s.name, named(s.name), percent(s.chance.total), s.chance) for s in self.figures.skills.values()]

    def protections(self, tally: Tally) -> list[Stat]:
        worn = [(layer.id, named(layer.name), layer.rating, layer.mega) for layer in self.body.armour]
        if self.sheet.natural_rating:
            worn.append(("natural", msg("Natural A.R."), self.sheet.natural_rating, False))
        return [
            Stat(key, name, words.MDC if mega else msg("A.R. {rating}", rating=rating) if rating else "—")
            for key, name, rating, mega in worn
        ]

    def rollable(self, tally: Tally) -> list[tuple[Message, Check]]:
        skills, saves = self.figures.skills.values(), self.figures.saves.items()
        return [
            *((named(skill.name), Check(skill=skill.name)) for skill in skills),
            *((msg("Save: {name}", name=named(save.name)), Check(save=key)) for key, save in saves),
            *((words.BONUSES[key], Check(skill=key)) for key in ("trust", "charm")),
        ]

    def check(self, tally: Tally, check: Check, rng: Random) -> Outcome:
        return checks.roll_check(self.figures, check, rng)

    def wound(
        self, tally: Tally, amount: int, *, mega: bool = False, part: str | None = None, bare: bool = False
    ) -> list[Loss]:
        """Past any armour, plain points are the body's own kind, as poison's are."""
        location = self.location(part)
        if bare and not (mega or location):
            return self.body.take(tally, self.body.bleed(tally, amount))
        return self.body.take(
            tally, self.body.trace(tally, amount, mega=mega, strike=None, location=location, bare=bare)
        )

    def heal(self, tally: Tally, amount: int, *, part: str | None = None) -> int:
        location = self.location(part)
        return tally.give_back(f"armour:{location}", amount) if location else self.body.heal(tally, amount)

    def rest(self, tally: Tally, days: int, *, care: bool) -> None:
        self.body.rest(tally, days, care=care)

    def coma(self, tally: Tally) -> Message | None:
        return coma.warning(self.figures) if self.status(tally) == "coma" else None

    @property
    def cares(self) -> list[Choice]:
        return coma.cares(self.figures)

    def try_to_wake(self, tally: Tally, care: str, rng: Random, faces: Sequence[int] | None) -> list[Outcome]:
        outcomes = coma.roll_to_wake(self.figures, care, rng, faces)
        if sum(outcome.success for outcome in outcomes) >= coma.NEEDED:
            self.body.revive(tally)
        return outcomes

    def rulings(self, tally: Tally) -> list[Choice]:
        return {"dead": [RAISE], "coma": [coma.DIE]}.get(self.status(tally), [])

    def rule(self, tally: Tally, ruling: Choice) -> None:
        if ruling == RAISE:
            self.body.revive(tally)
        else:
            tally.mark("status", "dead")

    def after_edit(self, tally: Tally, before: "Profile") -> None:
        """A level wakes nobody, so neither does the next edit, unless it changes the HP."""
        if self.sheet.max_hp != before.sheet.max_hp:
            self.body.wake(tally)


@lru_cache(maxsize=256)
def _pilot(pilot: Profile, machine: Profile, name: str) -> Profile:
    sheet = machines.at_the_controls(pilot.sheet, machine.sheet, name)
    return Profile(Figures(sheet, pilot.figures.library, pilot.figures.switches), pilot.kind)

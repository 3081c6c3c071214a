"""A Megaverse character: its figures, its body and its weapons, as the rest of the app asks for them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any

from rules import lasting, profile
from rules.clips import used_key
from rules.dice import Sum, Term
from rules.errors import Refusal
from rules.fight.fighter import split_number
from rules.megaverse import words
from rules.megaverse.character import breaches, checks, coma, effects, feats, knacks, machines, nature
from rules.megaverse.character.arms import Arm, of_power, of_weapon
from rules.megaverse.character.body import Body, ward
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.levels import least_xp
from rules.megaverse.models import power
from rules.megaverse.models.gear import Armour, Weapon
from rules.megaverse.models.nature import ROUND_SECONDS, Resistance
from rules.megaverse.models.sheet import NamedModifier, Sheet
from rules.profile import COMA_MINUTES, FIST, RAISE, Check, Effect, Feat, Loss, Outcome, Power, Toggle, Wear
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message, fold, msg, named, signed
from rules.views import Choice, Gauge, Stat

IN_A_FIGHT = ("initiative", "strike", "parry", "dodge", "entangle", "roll", "damage")

METRES_A_ROUND_AT_1_KMH = 25 / 6


class Profile(profile.Profile):
    sheet: Sheet
    has_mega_damage = has_main_body = True

    def __init__(self, figures: Figures, kind: Kind) -> None:
        self.figures, self.sheet, self.kind = figures, figures.sheet, kind
        self.body = Body(figures, is_object=kind == "object")
        self.is_mega = bool(self.sheet.max_mdc)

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
    def parries_free(self) -> bool:
        return self.is_trained or self.sheet.natural_fighter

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
    def _auto_dodges(self) -> list[int]:
        bonuses = (self.sheet.auto_dodge, *(step.auto_dodge for step in self.figures.training))
        return [bonus for bonus in bonuses if bonus is not None]

    @cached_property
    def has_auto_dodge(self) -> bool:
        return bool(self._auto_dodges)

    @cached_property
    def auto_dodge(self) -> Sum:
        """Only P.P. and its own bonus count."""
        return self.figures.prowess.plus(Term(msg("Automatic dodge"), sum(self._auto_dodges)))

    @cached_property
    def has_paired_weapons(self) -> bool:
        return bool(self.figures.trained("paired")) and sum(w.reach == "melee" for w in self.sheet.weapons) > 1

    @cached_property
    def by_strength(self) -> dict[str, nature.Damage]:
        return nature.by_strength(self.figures)

    @cached_property
    def arms(self) -> list[Arm]:
        sheet, tabled = self.sheet, self.by_strength.get("full")
        damage = tabled.dice.text if tabled else sheet.punch or self.figures.library.fist
        fist = Weapon(
            id=FIST, name="Fist", damage=damage, mega=tabled.mega if tabled else sheet.punch_is_mega, blunt=True
        )
        return [of_weapon(weapon, self.figures) for weapon in (*sheet.weapons, fist)]

    @cached_property
    def known_powers(self) -> dict[str, power.Power]:
        """By id, as this character casts them."""
        return {known.id: effects.as_cast_by(known, self.figures) for known in self.sheet.powers}

    @cached_property
    def power_arms(self) -> dict[str, Arm]:
        return {key: of_power(known, self.figures) for key, known in self.known_powers.items()}

    def resistance_to(self, kinds: Sequence[str]) -> Resistance | None:
        return nature.resistance_to(self.sheet.resistances, kinds) if self.sheet.resistances else None

    @property
    def resisted_kinds(self) -> list[str]:
        return [each.kind for each in self.sheet.resistances]

    @property
    def traits(self) -> list[Stat]:
        return nature.traits(self.figures) + super().traits

    @property
    def seats(self) -> int:
        return self.sheet.seats or 0 if self.kind == "object" else 0

    @property
    def lent(self) -> list[Term]:
        return [Term(words.MODIFIABLE[key], value) for key, value in self.sheet.lends if value]

    @property
    def parts(self) -> dict[str, Message]:
        return {key: spot.label for key, spot in self.body.locations.items()}

    def location(self, part: str | None) -> str | None:
        """A body with no locations takes every blow as a whole."""
        location = machines.location_of(self.sheet, part)
        if part and self.sheet.locations and not location:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=part, limit=list(self.parts.values())), "part")
        return location

    def at_the_controls(self, machine: "Profile", name: str, true_name: str = "") -> "Profile":
        return _pilot(self, machine, name, true_name or name)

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
            "punch": {"damage": self.arms[-1].dice.text, "mega": self.arms[-1].mega},
            "attributes": {key: value.total for key, value in figures.attributes.items()},
            "bonuses": {key: figures.bonus(key).total for key in words.BONUSES},
            "saves": {key: save.bonus.total for key, save in figures.saves.items()},
            "skills": {name: {"degree": s.degree, "chance": s.chance.total} for name, s in figures.skills.items()},
            "second_chances": {name: s.second.total for name, s in figures.skills.items() if s.second},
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
            "locations": {spot.name: body.location(tally, key).left for key, spot in body.locations.items()},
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
        spots = (self.body.location(tally, key) for key in self.body.locations)
        return max([super().hurt(tally), *((spot.left < spot.full) + (not spot.left) for spot in spots)])

    def limbs(self, tally: Tally) -> dict[str, Message]:
        return self.body.limbs(tally)

    def in_play(self, tally: Tally) -> dict[str, Any]:
        return {"silent": {arm.id for arm in self.arms if self.body.lost_mount(tally, arm.weapon.location)}}

    def gauges(self, tally: Tally) -> list[Gauge]:
        return [*self.body.gauges(tally), *(pool for pool in self.body.pools(tally).values() if pool.full)]

    def stores(self, tally: Tally) -> list[Gauge]:
        gauges = self.gauges(tally)
        layers = [replace(gauge, key=f"armour:{gauge.key}") for gauge in gauges if gauge.kind == "armour"]
        return [*(gauge for gauge in gauges if gauge.kind == "pool"), *layers, *super().stores(tally)]

    def wear(self, tally: Tally) -> list[Wear]:
        """Armour, clips, and all of a machine. A gun that takes no clips is reloaded for nothing."""
        layers = {f"armour:{layer.id}": layer.mega for layer in self.body.armour}
        loads = {arm.ammo_key for arm in self.arms if arm.reload_with}
        clips = {used_key(gear.id) for gear in self.sheet.gear}
        hull = [gauge for gauge in self.body.gauges(tally) if gauge.kind != "armour"] if self.kind == "object" else []
        found = []
        for store in (*hull, *self.stores(tally)):
            if store.key in loads | clips:
                found.append(Wear(store, "clip", store.full if store.key in loads else 1))
            elif store.key in layers or (self.kind == "object" and store.kind not in ("ammo", "pool")):
                found.append(Wear(store, "mega_point" if layers.get(store.key, self.body.max_mdc) else "point"))
        return [each for each in found if each.gauge.left < each.gauge.full]

    def powers(self, tally: Tally) -> list[Power]:
        pools = self.body.pools(tally)
        return [make(pool=pools[pool]) for pool, make in self._powers]

    @cached_property
    def _powers(self) -> list[tuple[str, Callable[..., Power]]]:
        """All of each but the state of its pool, worked out once."""
        fields = ("id", "name", "description", "cost", "actions", "harms", "dice", "effects", "most_targets")
        return [
            (p.pool, partial(Power, **{name: getattr(p, name) for name in fields}, flaw=effects.flaw(p, self.figures)))
            for p in self.known_powers.values()
        ]

    def power(self, power_id: str) -> power.Power:
        return self.known_powers[power_id]

    def effect(self, power: str, name: str, saver: profile.Profile | None, rng: Random) -> Effect:
        used, figures = self.power(power), saver.figures if isinstance(saver, Profile) else None
        return effects.effect_on(used, effects.roll_dice(used, rng, {}), name, figures, rng)

    @property
    def speed_kmh(self) -> float:
        return max(0, self.figures.attribute("spd")) if self.sheet.speed_kmh is None else self.sheet.speed_kmh

    def strides(self, tally: Tally, actions: int) -> tuple[float, float]:
        each = METRES_A_ROUND_AT_1_KMH / actions
        return self.speed_kmh * each, (self.sheet.fly_kmh or 0) * each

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
        """Its parry is with the best of its weapons."""
        is_armed = self.parry.total != self.figures.bonus("parry").total
        stats = self._glance(self.parry)
        return [
            replace(each, label=msg("Parry, armed")) if is_armed and each.key == "parry" else each for each in stats
        ]

    @property
    def unarmed(self) -> list[Stat]:
        """As a stat block gives them, with no W.P. in the parry."""
        return self._glance(self.figures.bonus("parry"))

    def _glance(self, parry: Sum) -> list[Stat]:
        if self.kind == "object":
            return []
        sums = {key: self.figures.bonus(key) for key in IN_A_FIGHT} | {"parry": parry}
        actions = Stat("actions", words.ACTIONS, str(self.actions), self.figures.bonus("actions"))
        stats = [actions, *(Stat(key, words.BONUSES[key], signed(value.total), value) for key, value in sums.items())]
        if self.has_auto_dodge:
            stats.append(Stat("auto_dodge", msg("Automatic dodge"), signed(self.auto_dodge.total), self.auto_dodge))
        return stats

    @property
    def knacks(self) -> list[Stat]:
        fist = self.arms[-1]
        punch = Stat("punch", msg("Punch"), fist.damage, fist.extra)
        tabled = {blow: fist.by_strength(damage, self.figures).damage for blow, damage in self.by_strength.items()}
        return knacks.listed(self.figures, critical_from=self.critical_from, punch=punch, tabled=tabled)

    def key_skills(self, tally: Tally) -> list[Stat]:
        return [Stat(s.name, named(s.name), s.text, s.chance) for s in self.figures.skills.values()]

    def protections(self, tally: Tally) -> list[Stat]:
        worn = [Stat(layer.id, named(layer.name), _cover(layer)) for layer in self.body.armour]
        if natural := self.sheet.natural_rating:
            worn.append(Stat("natural", msg("Natural A.R."), msg("A.R. {rating}", rating=natural)))
        return worn

    def rollable(self, tally: Tally) -> list[tuple[Message, Check]]:
        skills, saves = self.figures.skills.values(), self.figures.saves.items()
        return [
            *((label, Check(skill=name)) for skill in skills for name, label, _ in skill.chances),
            *((msg("Save: {name}", name=named(save.name)), Check(save=key)) for key, save in saves),
            *((words.BONUSES[key], Check(skill=key)) for key in ("trust", "charm")),
        ]

    def feats(self, tally: Tally) -> list[Feat]:
        bonuses = {key: self.figures.bonus(key) for key in IN_A_FIGHT if key != "damage"} | {"parry": self.parry}
        return list(feats.listed(self.figures, self.arms, bonuses))

    def check(self, tally: Tally, check: Check, rng: Random) -> Outcome:
        return checks.roll_check(self.figures, check, rng)

    def wound(
        self, tally: Tally, amount: int, *, mega: bool = False, part: str | None = None, bare: bool = False
    ) -> list[Loss]:
        return self.suffer(tally, amount, (), mega=mega, part=part, bare=bare)

    def suffer(
        self, tally: Tally, amount: int, kinds: Sequence[str], *, mega: bool, part: str | None, bare: bool
    ) -> list[Loss]:
        """Past any armour, plain points are the body's own kind, as poison's are."""
        location = self.location(part)
        resistance = self.resistance_to(kinds) if kinds else None
        if bare and not (mega or location or resistance):
            return self.body.take(tally, self.body.bleed(tally, amount))
        spells = (borne.effect for borne in reversed(lasting.borne(tally)))
        wards = [ward(each.name, each.armour, mega=each.mega) for each in spells if each.armour]
        dents = self.body.trace(
            tally, amount, mega=mega, strike=None, location=location, wards=wards, bare=bare, resistance=resistance
        )
        return self.body.take(tally, dents)

    def give_back(self, tally: Tally, taken: Mapping[str, int]) -> None:
        self.body.give_back(tally, taken)

    def heal(self, tally: Tally, amount: int, *, part: str | None = None) -> int:
        location = self.location(part)
        return tally.give_back(f"armour:{location}", amount) if location else self.body.heal(tally, amount)

    def rest(self, tally: Tally, days: int, *, care: bool) -> None:
        self.body.rest(tally, days, care=care)

    def rest_hours(self, tally: Tally, hours: int, *, meditate: bool) -> None:
        self.body.rest_hours(tally, hours, meditate=meditate)

    def mend(self, tally: Tally, days: int, *, care: bool) -> None:
        self.body.mend(tally, days, care=care)

    def pass_time(self, tally: Tally, seconds: int, since: int) -> None:
        if rounds := seconds // ROUND_SECONDS:
            self.body.pass_time(tally, rounds, since // ROUND_SECONDS)

    @property
    def coma_hours(self) -> int:
        return self.figures.attribute("pe")

    def coma(self, tally: Tally) -> Message | None:
        return coma.warning(self.figures, tally[COMA_MINUTES] // 60) if self.status(tally) == "coma" else None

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


def _cover(layer: Armour) -> Message | str:
    if layer.mega and layer.partial and layer.rating is not None:
        return msg("M.D.C., A.R. {rating}", rating=layer.rating)
    return words.MDC if layer.mega else msg("A.R. {rating}", rating=layer.rating) if layer.rating else "—"


@lru_cache(maxsize=256)
def _pilot(pilot: Profile, machine: Profile, name: str, true_name: str) -> Profile:
    sheet = machines.at_the_controls(pilot.sheet, machine.sheet, name)
    drills = machines.drills(pilot.figures, (true_name, split_number(true_name)[0], machine.sheet.model or true_name))
    return Profile(Figures(sheet, pilot.figures.library, pilot.figures.switches, drills), pilot.kind)

"""One Megaverse exchange: the strike and the damage. The target's answers are in `defences`."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from rules.dice import D20, Formula, Sum, Term, parse
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.fight.telling import hushed, with_losses
from rules.megaverse import words
from rules.megaverse.character import effects
from rules.megaverse.character.arms import Arm
from rules.megaverse.character.checks import odds_of_saving
from rules.megaverse.character.machines import location_of
from rules.megaverse.fighting import menace
from rules.megaverse.fighting.defences import Defence
from rules.megaverse.fighting.harm import Harm
from rules.megaverse.fighting.move import PLAIN, Move, moves_of
from rules.megaverse.fighting.referee import Referee, profile_of
from rules.megaverse.models.nature import ROUND_SECONDS
from rules.profile import Loss
from rules.text import Message, Param, msg, named, signed
from rules.views import HARDER, Chance, Choice

PAST_ANY_RATING = 1000
LONG_SHOT = -5
PAST_COVER = 12
GLANCING = msg("At the edge of the blast")


def hits_on(arm: Arm, *, is_covered: bool) -> int:
    return max(arm.hits_on, PAST_COVER) if is_covered else arm.hits_on


class Exchange(Referee):
    initiative_die = action_die = D20
    has_impact = has_passes = True
    round_seconds = ROUND_SECONDS
    attack_purposes = {"strike": msg("Strike (d20)"), "damage": msg("Damage dice")}
    tie_breaker = words.ATTRIBUTES["spd"]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.move_by_key = moves_of(table.book.mechanics)
        self._defence: Defence | None = None

    def round_name(self, number: int) -> Message:
        return msg("Round {number}", number=number)

    @property
    def keeps_initiative(self) -> bool:
        return self.switches.keep_initiative

    def worth(self) -> int:
        return menace.worth(self.table.flow.fighters, self.switches)

    def might(self, fighter: Fighter) -> float:
        return menace.might(fighter, self.switches)

    # Moves

    def move(self, blow: Blow) -> Move:
        return self.move_by_key.get(blow.move, PLAIN)

    def arm(self, blow: Blow) -> Arm:
        profile: Any = self.table.by_id[blow.attacker].character.profile
        arm: Arm = profile.power_arms[blow.source] if blow.source else profile.arm_by_id[blow.weapon]
        if not blow.move:
            return arm
        move = self.move(blow)
        return replace(move.shape(profile, arm, blow), cost=move.cost)

    def attack_dice(self, blow: Blow) -> dict[str, Formula]:
        return super().attack_dice(blow) | {purpose: parse(dice) for purpose, dice in self.move(blow).dice.items()}

    # Strike

    def hindrance(self, attacker: Fighter, arm: Any) -> Message | None:
        """A weapon is lost with the location that it is on."""
        if not arm.weapon.location:
            return None
        bearer = attacker.lender or attacker
        if bearer.stands and (lost := profile_of(bearer).body.lost_mount(bearer.character.tally, arm.weapon.location)):
            return msg("{weapon} is silent: {location} is destroyed.", weapon=named(arm.name), location=lost)
        return None

    def chance(self, attacker: Fighter, arm: Arm) -> Chance:
        bonus, sure = arm.strike.plus(*attacker.hindrances).total, int(self.switches.natural_rolls)
        chance = Chance(21 + bonus - arm.hits_on, 20, sure, 20 - sure, bonus)
        for word, (is_long, is_covered) in HARDER.items() if arm.is_ranged else ():
            less = bonus + LONG_SHOT * is_long
            chance.harder[word] = 21 + less - hits_on(arm, is_covered=is_covered), less
        return chance

    def strike(self, blow: Blow) -> bool:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        if arm.dodge_target:
            blow.total = arm.dodge_target
            self.tell(blow, self.threat(blow), None, attacker)
            return True
        bonus, faces = arm.strike, blow.dice.get("strike")
        if (blow.modifier or attacker.conditions) and not blow.source:
            bonus = bonus.plus(Term(msg("Modifier"), blow.modifier), *attacker.hindrances)
        if blow.distance and arm.is_long_shot(blow.distance):
            bonus = bonus.plus(Term(msg("Beyond its range"), LONG_SHOT))
        roll = D20.roll(self.table.rng, bonus, [blow.face] if blow.face else faces)
        blow.face, blow.total, roll.typed = roll.faces[0], roll.total, faces is not None
        needed = hits_on(arm, is_covered=True) if blow.is_covered else arm.hits_on
        hits = blow.face == 20 if self.switches.natural_rolls and blow.face in (1, 20) else blow.total >= needed
        if self.table.log.is_heard:
            total = hushed(blow.total, blow)
            missed = msg("{name} misses {target} with {total}", name=attacker.name, target=target.name, total=total)
            if arm.hits_on <= blow.total < needed:
                missed = msg("{headline} ({notes})", headline=missed, notes=msg("the cover takes it"))
            self.tell(blow, self.threat(blow) if hits else missed, roll, attacker)
        return hits

    def threat(self, blow: Blow) -> Message:
        (attacker, target), arm, move = self.parties(blow), self.arm(blow), self.move(blow)
        if arm.dodge_target or blow.stage == "save":
            return self._threat_of_a_power(blow)
        weapon = move.label if move.is_unarmed else named(arm.name)
        struck = profile_of(target.shield)
        location = location_of(struck.sheet, blow.part)
        notes = [move.label, struck.parts[location]] if location else move.label
        total = msg("{total} (critical)", total=blow.total) if self._is_critical(blow) else blow.total
        return msg(
            "{name} attacks {target}: {total} to strike, {weapon} {damage}",
            name=attacker.name,
            target=target.name,
            total=hushed(total, blow),
            weapon=weapon
            if move is PLAIN or move.is_unarmed
            else msg("{headline} ({notes})", headline=weapon, notes=notes),
            damage=hushed(arm.damage, blow),
        )

    def _threat_of_a_power(self, blow: Blow) -> Message:
        (caster, target), arm = self.parties(blow), self.arm(blow)
        told: dict[str, Param] = {"name": caster.name, "power": named(arm.name), "target": target.name}
        if blow.stage != "save":
            return msg(
                "{name} aims {power} at {target}: {total} to dodge, {damage}",
                total=blow.total,
                damage=arm.damage,
                **told,
            )
        power, figures = profile_of(caster).power(blow.source), profile_of(target).figures
        needed = effects.save_needed(power, figures) or 0
        asked = msg("{name} casts {power} on {target}: save against {needed}", needed=needed, **told)
        save = figures.saves.get(power.save or "")
        return msg("{headline} ({notes})", headline=asked, notes=named(save.name)) if save else asked

    def _is_critical(self, blow: Blow) -> bool:
        if blow.source:
            return False
        profile = profile_of(self.table.by_id[blow.attacker])
        by_surprise = blow.surprise and profile.figures.trained("surprise_critical")
        return bool(blow.face >= profile.critical_from or by_surprise) and self.switches.criticals != "nothing"

    # Defence and impact

    def defence(self, blow: Blow) -> Defence:
        """Its parties and weapon are looked up once, for as long as the same two stand as they did."""
        last = self._defence
        if last is None or last.blow is not blow or not last.is_current:
            last = self._defence = Defence(self, blow)
        return last

    def free_defences(self, blow: Blow) -> list[Choice]:
        return self.defence(blow).free_choices()

    def defences(self, blow: Blow) -> list[Choice]:
        return self.defence(blow).choices()

    def defend(self, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool:
        return self.defence(blow).defend(choice, faces)

    def impacts(self, blow: Blow) -> list[Choice]:
        return self.defence(blow).impacts()

    def soften(self, blow: Blow, faces: Sequence[int] | None) -> None:
        self.defence(blow).soften(faces)

    def saves(self, blow: Blow) -> list[Choice]:
        caster, target = self.parties(blow)
        power, figures = profile_of(caster).power(blow.source), profile_of(target).figures
        is_asked = self.switches.ask_saves and target.character.orders.real_dice and "save" not in blow.dice
        if not (is_asked and target is not caster and (needed := effects.save_needed(power, figures))):
            return []
        bonus = figures.saves[power.save or ""].bonus.total
        return [
            Choice("save", msg("Roll the save"), signed(bonus), odds=odds_of_saving(figures, bonus, needed), die=20)
        ]

    # Damage

    def is_serious(self, blow: Blow) -> bool:
        arm = self.arm(blow)
        if not arm.does_damage:
            return True
        highest, target = arm.dice.highest, self.table.by_id[blow.target].shield
        return any(dent.serious for dent in self.harm(blow).dents(target, highest + self._added(blow, highest).total))

    def arsenal(self, fighter: Fighter) -> list[Arm]:
        profile = profile_of(fighter)
        powers = (profile.power_arms[p.id] for p in profile.powers(fighter.character.tally) if not p.hindrance)
        punches = (profile.arms[-1].by_strength(damage, profile.figures) for damage in profile.by_strength.values())
        return [*profile.arms, *punches, *(arm for arm in powers if arm.does_damage)]

    def can_harm(self, arm: Arm, target: Fighter) -> bool:
        best = (arm.dice.highest + arm.extra.total) * (1 if self.switches.criticals == "nothing" else 2)
        strike = PAST_ANY_RATING if self.switches.natural_rolls else 20 + arm.strike.total
        return any(Harm(arm.mega, arm.weapon.kinds, total).dents(target, best) for total in (strike, arm.hits_on))

    def _is_deadly(self, blow: Blow) -> bool:
        return bool(blow.move) and self.move(blow).is_deadly(profile_of(self.table.by_id[blow.attacker]), blow)

    def _added(self, blow: Blow, dice: int) -> Sum:
        """All but the dice: the move and bonuses, then doubling for a critical, then any halving."""
        move, arm = self.move(blow), self.arm(blow)
        added = arm.extra
        if move is PLAIN and not (blow.halved or blow.is_glancing or self._is_critical(blow)):
            return added
        if more := 0 if arm.is_tabled else move.more_dice(blow, dice):
            added = Sum(Term(move.label, more), *added.terms)
        if self._is_deadly(blow):
            added = added.plus(Term(move.label, dice + added.total))
        elif self._is_critical(blow):
            added = added.plus(
                Term(msg("Critical"), dice + (added.total if self.switches.criticals == "total" else more))
            )
        for is_halved, why in ((blow.is_glancing, GLANCING), (blow.halved, msg("Rolled with it"))):
            whole = max(0, dice + added.total)
            added = added.plus(Term(why, whole // 2 - whole)) if is_halved else added
        return added

    def harm(self, blow: Blow) -> Harm:
        arm, struck = self.arm(blow), self.table.by_id[blow.target].shield
        strike = None if arm.dodge_target else PAST_ANY_RATING if self.is_natural_twenty(blow) else blow.total
        location = location_of(profile_of(struck).sheet, blow.part) if blow.part else None
        return Harm(arm.mega, arm.weapon.kinds, strike, location, self._is_deadly(blow))

    def land(self, blow: Blow) -> int:
        attacker, target = self.table.by_id[blow.attacker], self.table.by_id[blow.target].shield
        arm, move = self.arm(blow), self.move(blow)
        if not arm.does_damage:
            return 0
        roll = arm.dice.roll(self.table.rng, faces=blow.dice.get("damage"))
        roll.bonus = self._added(blow, roll.total)
        full = max(0, roll.total + roll.bonus.total)
        amount = move.temper(self, blow, full)
        if amount != full:
            roll.bonus = roll.bonus.plus(Term(move.label, amount - full))
        roll.total += roll.bonus.total
        harm = self.harm(blow)
        losses, note = harm.deal(target, amount)
        if self.table.log.is_heard:
            dealt = hushed(msg("{dice} M.D.", dice=amount) if arm.mega else amount, blow)
            part = profile_of(target).parts.get(harm.location or "")
            struck = msg("{headline} ({notes})", headline=target.name, notes=part) if part else target.name
            what = msg("{name} hits {target} for {amount}", name=attacker.name, target=struck, amount=dealt)
            naming = [loss.label for loss in losses] != [part]
            self.tell(blow, with_losses(what, target, losses, naming=naming, note=note), roll, attacker)
            self.note_hit(blow, harm.as_hit(blow.id, attacker, target, amount, losses))
        return amount if losses else 0

    def land_again(self, fighter: Fighter, amount: int, how: Mapping[str, Any]) -> list[Loss]:
        noted = {field.name: how[field.name] for field in fields(Harm) if field.name in how}
        return Harm(**noted).deal_unresisted(fighter, amount)

    def wound(self, fighter: Fighter, amount: int, *, mega: bool = False, part: str | None = None) -> list[Loss]:
        return self.suffer(fighter, amount, (), mega=mega, part=part)[0]

    def suffer(
        self, fighter: Fighter, amount: int, kinds: Sequence[str], *, mega: bool = False, part: str | None = None
    ) -> tuple[list[Loss], Message | None]:
        losses, note = Harm(mega, kinds or None, location=profile_of(fighter).location(part)).deal(fighter, amount)
        is_too_weak = amount and not (losses or note or mega) and profile_of(fighter).is_mega
        return losses, msg("not M.D.") if is_too_weak else note

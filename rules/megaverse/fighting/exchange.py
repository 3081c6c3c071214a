"""One Megaverse exchange: the strike and the damage. The target's answers are in `defences`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.dice import D20, Formula, Sum, Term, parse
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.fight.telling import hushed, with_losses
from rules.megaverse import words
from rules.megaverse.character.body import Dent
from rules.megaverse.character.machines import location_of
from rules.megaverse.character.profile import Arm
from rules.megaverse.fighting import menace, wards
from rules.megaverse.fighting.defences import Defence
from rules.megaverse.fighting.move import PLAIN, Move, moves_of
from rules.megaverse.fighting.referee import Referee, profile_of
from rules.profile import Loss
from rules.text import Message, msg, named
from rules.views import Chance, Choice

PAST_ANY_RATING = 1000


class Exchange(Referee):
    initiative_die = action_die = D20
    has_impact = has_passes = True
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
        arm: Arm = profile.arm_by_id[blow.weapon]
        if not blow.move:
            return arm
        move = self.move(blow)
        return replace(move.shape(profile, arm, blow), cost=move.cost)

    def attack_dice(self, blow: Blow) -> dict[str, Formula]:
        return super().attack_dice(blow) | {purpose: parse(dice) for purpose, dice in self.move(blow).dice.items()}

    # Strike

    def chance(self, attacker: Fighter, arm: Arm) -> Chance:
        bonus, sure = arm.strike.plus(*attacker.hindrances).total, int(self.switches.natural_rolls)
        return Chance(21 + bonus - arm.hits_on, 20, sure, 20 - sure, bonus)

    def strike(self, blow: Blow) -> bool:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        bonus, faces = arm.strike, blow.dice.get("strike")
        if blow.modifier or attacker.conditions:
            bonus = bonus.plus(Term(msg("Modifier"), blow.modifier), *attacker.hindrances)
        roll = D20.roll(self.table.rng, bonus, [blow.face] if blow.face else faces)
        blow.face, blow.total, roll.typed = roll.faces[0], roll.total, faces is not None
        hits = blow.face == 20 if self.switches.natural_rolls and blow.face in (1, 20) else blow.total >= arm.hits_on
        if self.table.log.is_heard:
            total = hushed(blow.total, blow)
            missed = msg("{name} misses {target} with {total}", name=attacker.name, target=target.name, total=total)
            self.tell(blow, self.threat(blow) if hits else missed, roll, attacker)
        return hits

    def threat(self, blow: Blow) -> Message:
        (attacker, target), arm, move = self.parties(blow), self.arm(blow), self.move(blow)
        weapon = move.label if move.is_unarmed else named(arm.name)
        struck = profile_of(target.shield)
        location = location_of(struck.sheet, blow.part)
        notes = [move.label, struck.parts[location]] if location else move.label
        return msg(
            "{name} attacks {target}: {total} to strike, {weapon} {damage}",
            name=attacker.name,
            target=target.name,
            total=hushed(msg("{total} (critical)", total=blow.total) if self._is_critical(blow) else blow.total, blow),
            weapon=weapon
            if move is PLAIN or move.is_unarmed
            else msg("{headline} ({notes})", headline=weapon, notes=notes),
            damage=hushed(arm.damage, blow),
        )

    def _is_critical(self, blow: Blow) -> bool:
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

    # Damage

    def is_serious(self, blow: Blow) -> bool:
        arm = self.arm(blow)
        if not arm.does_damage:
            return True
        highest = arm.dice.highest
        return any(dent.serious for dent in self._dents(blow, highest + self._added(blow, highest).total))

    def can_harm(self, arm: Arm, target: Fighter) -> bool:
        best = (arm.dice.highest + arm.extra.total) * (1 if self.switches.criticals == "nothing" else 2)
        strike = PAST_ANY_RATING if self.switches.natural_rolls else 20 + arm.strike.total
        body = profile_of(target).body
        return any(
            body.trace(target.character.tally, max(0, best), mega=arm.mega, strike=s) for s in (strike, arm.hits_on)
        )

    def _is_deadly(self, blow: Blow) -> bool:
        return bool(blow.move) and self.move(blow).is_deadly(profile_of(self.table.by_id[blow.attacker]), blow)

    def _added(self, blow: Blow, dice: int) -> Sum:
        """All but the dice: the move and bonuses, then doubling for a critical, then halving for a roll."""
        move, added = self.move(blow), self.arm(blow).extra
        if move is PLAIN and not blow.halved and not self._is_critical(blow):
            return added
        if more := move.more_dice(blow, dice):
            added = Sum(Term(move.label, more), *added.terms)
        if self._is_deadly(blow):
            added = added.plus(Term(move.label, dice + added.total))
        elif self._is_critical(blow):
            added = added.plus(
                Term(msg("Critical"), dice + (added.total if self.switches.criticals == "total" else more))
            )
        whole = max(0, dice + added.total)
        return added.plus(Term(msg("Rolled with it"), whole // 2 - whole)) if blow.halved else added

    def _dents(self, blow: Blow, amount: int) -> list[Dent]:
        target, mega = self.table.by_id[blow.target].shield, self.arm(blow).mega
        body, tally = profile_of(target).body, target.character.tally
        outer = wards.around(target) if target.conditions else []
        if self._is_deadly(blow) and not mega and body.can_bleed_through(tally) and not any(w.mega for w in outer):
            return body.straight_to_hp(tally, max(0, amount))
        strike = PAST_ANY_RATING if self.is_natural_twenty(blow) else blow.total
        return body.trace(
            tally,
            max(0, amount),
            mega=mega,
            strike=strike,
            location=location_of(profile_of(target).sheet, blow.part) if blow.part else None,
            wards=outer,
        )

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
        losses = wards.take(target, self._dents(blow, amount))
        if self.table.log.is_heard:
            dealt = hushed(msg("{dice} M.D.", dice=amount) if arm.mega else amount, blow)
            what = msg("{name} hits {target} for {amount}", name=attacker.name, target=target.name, amount=dealt)
            self.tell(blow, with_losses(what, target, losses), roll, attacker)
        return amount if losses else 0

    def wound(self, fighter: Fighter, amount: int, *, mega: bool = False, part: str | None = None) -> list[Loss]:
        profile, tally, outer = profile_of(fighter), fighter.character.tally, wards.around(fighter)
        dents = profile.body.trace(tally, amount, mega=mega, strike=None, location=profile.location(part), wards=outer)
        return wards.take(fighter, dents)

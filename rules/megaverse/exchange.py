"""One Megaverse exchange: strike, defence, roll with impact, damage."""

from collections.abc import Sequence
from typing import cast

from rules.dice import D20, Roll, Sum, Term
from rules.fight import exchange
from rules.fight.flow import Blow, Fighter, Hold
from rules.fight.table import Table
from rules.fight.telling import hushed, rolled, with_losses
from rules.megaverse import menace, words
from rules.megaverse.body import Dent
from rules.megaverse.profile import Arm, Profile
from rules.megaverse.switches import Switches
from rules.profile import Arm as AnyArm
from rules.text import Message, msg, named, signed
from rules.views import Choice

PAST_ANY_RATING = 1000
STOPPED = {
    "parry": msg("{name} parries, {total} against {strike}"),
    "dodge": msg("{name} dodges, {total} against {strike}"),
    "entangle": msg("{name} catches the weapon, {total} against {strike}"),
    "roll": msg("{name} rolls with the blow, {total} against {strike}"),
}
NOT_STOPPED = {
    "parry": msg("{name} fails to parry, {total} against {strike}"),
    "dodge": msg("{name} fails to dodge, {total} against {strike}"),
    "entangle": msg("{name} fails to catch the weapon, {total} against {strike}"),
    "roll": msg("{name} fails to roll with the blow, {total} against {strike}"),
}


def profile_of(fighter: Fighter) -> Profile:
    return cast("Profile", fighter.character.profile)


class Exchange(exchange.Exchange):
    initiative_die = action_die = D20
    has_openings = has_impact = has_mega = has_passes = True
    attack_purposes = {"strike": msg("Strike (d20)"), "damage": msg("Damage dice")}
    tie_breaker = words.ATTRIBUTES["spd"]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.switches = cast("Switches", table.book.switches)

    def round_name(self, number: int) -> Message:
        return msg("Round {number}", number=number)

    @property
    def keeps_initiative(self) -> bool:
        return self.switches.keep_initiative

    def arm(self, blow: Blow) -> Arm:
        return cast("Arm", super().arm(blow))

    def worth(self) -> int:
        return menace.worth(self.table.flow.fighters, self.switches)

    # Strike

    def strike(self, blow: Blow) -> bool:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        extra = [Term(msg("Modifier"), blow.modifier)] if blow.modifier else []
        roll = D20.roll(self.table.rng, arm.strike.plus(*extra, *attacker.hindrances), blow.dice.get("strike"))
        blow.face, blow.total = roll.face, roll.total
        hits = blow.face == 20 if self.switches.natural_rolls and blow.face in (1, 20) else blow.total >= arm.hits_on
        miss = msg(
            "{name} misses {target} with {total}",
            name=attacker.name,
            target=target.name,
            total=hushed(blow.total, blow),
        )
        self.tell(blow, self.threat(blow) if hits else miss, roll, attacker)
        return hits

    def threat(self, blow: Blow) -> Message:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        return msg(
            "{name} attacks {target}: {total} to strike, {weapon} {damage}",
            name=attacker.name,
            target=target.name,
            total=hushed(msg("{total} (critical)", total=blow.total) if self._is_critical(blow) else blow.total, blow),
            weapon=named(arm.name),
            damage=hushed(arm.damage, blow),
        )

    def _is_critical(self, blow: Blow) -> bool:
        profile = profile_of(self.table.by_id[blow.attacker])
        in_range = blow.face >= profile.critical_from or (
            blow.surprise and profile.figures.trained("surprise_critical")
        )
        return bool(in_range) and self.switches.criticals != "nothing"

    def _is_natural_twenty(self, blow: Blow) -> bool:
        return self.switches.natural_rolls and blow.face == 20

    # Defence and impact

    def defences(self, blow: Blow) -> list[Choice]:
        """A trained parry is free; every other defence takes an action, won or lost. A shot can only be dodged."""
        target = self.table.by_id[blow.target]
        profile, can_pay, in_melee = profile_of(target), target.actions_left > 0, not self.arm(blow).is_ranged
        can_borrow = self.switches.borrow_actions and target.borrowed < profile.actions
        offers = (
            ("parry", in_melee and (can_pay or profile.is_trained)),
            ("dodge", can_pay or can_borrow),
            ("entangle", in_melee and can_pay and not self.table.by_id[blow.attacker].held),
        )
        return [self._choice(blow, how) for how, possible in offers if possible]

    def impacts(self, blow: Blow) -> list[Choice]:
        is_allowed = self.arm(blow).blunt or not self.switches.impact_only_when_blunt
        return [self._choice(blow, "roll")] if is_allowed and self.table.by_id[blow.target].actions_left else []

    def _choice(self, blow: Blow, how: str) -> Choice:
        bonus = self._bonus(blow, how).total
        is_free = how == "parry" and profile_of(self.table.by_id[blow.target]).is_trained
        odds = _odds(self._face_needed(blow, bonus))
        return Choice(how, words.BONUSES[how], signed(bonus), cost=0 if is_free else 1, odds=odds, die=20)

    def _bonus(self, blow: Blow, how: str) -> Sum:
        target = self.table.by_id[blow.target]
        profile = profile_of(target)
        bonus = profile.parry if how == "parry" else profile.figures.bonus(how)
        if how == "dodge" and self.switches.shot_dodge_penalty and self.arm(blow).reach == "gun":
            bonus = bonus.plus(Term(msg("Against a gun"), -self.switches.shot_dodge_penalty))
        return bonus.plus(*target.hindrances)

    def _face_needed(self, blow: Blow, bonus: int) -> int:
        """A total equal to the strike is enough."""
        if self._is_natural_twenty(blow):
            return 20
        return min(20, blow.total - bonus) if self.switches.natural_rolls else blow.total - bonus

    def _answer(self, blow: Blow, how: str, faces: Sequence[int] | None) -> tuple[Roll, bool]:
        target = self.table.by_id[blow.target]
        roll = D20.roll(self.table.rng, self._bonus(blow, how), faces)
        works = roll.face >= self._face_needed(blow, roll.bonus.total)
        told = (STOPPED if works else NOT_STOPPED)[how]
        self.tell(
            blow, msg(told.key, name=target.name, total=roll.total, strike=hushed(blow.total, blow)), roll, target
        )
        return roll, works

    def defend(self, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool:
        attacker, target = self.parties(blow)
        if choice.cost and target.actions_left:
            target.spent += choice.cost
            target.skips += self.switches.defence_skips_turn
        else:
            target.borrowed += choice.cost
        roll, stopped = self._answer(blow, choice.key, faces)
        if stopped and choice.key == "entangle":
            attacker.held = Hold(target.id, blow.weapon, roll.total)
        return stopped

    def soften(self, blow: Blow, faces: Sequence[int] | None) -> None:
        self.table.by_id[blow.target].spent += 1
        _roll, blow.halved = self._answer(blow, "roll", faces)

    # Damage

    def is_serious(self, blow: Blow) -> bool:
        highest = self.arm(blow).dice.highest
        return any(dent.serious for dent in self._dents(blow, highest + self._added(blow, highest).total))

    def _added(self, blow: Blow, dice: int) -> Sum:
        """All but the dice: bonuses, then doubling for a critical, then halving for a roll."""
        added = self.arm(blow).extra
        if self._is_critical(blow):
            added = added.plus(Term(msg("Critical"), dice + (added.total if self.switches.criticals == "total" else 0)))
        whole = max(0, dice + added.total)
        return added.plus(Term(msg("Rolled with it"), whole // 2 - whole)) if blow.halved else added

    def _dents(self, blow: Blow, amount: int) -> list[Dent]:
        target = self.table.by_id[blow.target]
        strike = PAST_ANY_RATING if self._is_natural_twenty(blow) else blow.total
        return profile_of(target).body.trace(
            target.character.tally, max(0, amount), mega=self.arm(blow).mega, strike=strike
        )

    def land(self, blow: Blow) -> int:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        roll = arm.dice.roll(self.table.rng, faces=blow.dice.get("damage"))
        roll.bonus = self._added(blow, roll.total)
        roll.total += roll.bonus.total
        amount = max(0, roll.total)
        losses = profile_of(target).body.take(target.character.tally, self._dents(blow, amount))
        what = msg(
            "{name} hits {target} for {amount}",
            name=attacker.name,
            target=target.name,
            amount=hushed(msg("{dice} M.D.", dice=amount) if arm.mega else amount, blow),
        )
        self.tell(blow, with_losses(what, target, losses), roll, attacker)
        return amount if losses else 0

    # Holds

    def _held_by(self, holder: Fighter) -> list[Fighter]:
        return [other for other in self.table.flow.fighters if other.held and other.held.by == holder.id]

    def hindrance(self, attacker: Fighter, arm: AnyArm) -> Message | None:
        if attacker.held and attacker.held.weapon == arm.id:
            return msg("{weapon} is caught. Break free first.", weapon=named(arm.name))
        if self._held_by(attacker):
            return msg("{name} is holding a weapon fast, and must let go to attack.", name=attacker.name)
        return None

    def deeds(self, fighter: Fighter) -> list[Choice]:
        deeds = [Choice("let_go", msg("Let go"))] if self._held_by(fighter) else []
        if fighter.held:
            bonus = self._wrench(fighter).total
            odds = _odds(self._face_to_break(fighter.held, bonus))
            deeds.append(Choice("break_free", msg("Break free"), signed(bonus), cost=1, odds=odds, die=20))
        return deeds

    def _wrench(self, fighter: Fighter) -> Sum:
        return profile_of(fighter).figures.bonus("dodge").plus(*fighter.hindrances)

    def _face_to_break(self, hold: Hold, bonus: int) -> int:
        return min(20, hold.total - bonus) if self.switches.natural_rolls else hold.total - bonus

    def do(self, fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
        if deed.key == "break_free" and (hold := fighter.held):
            roll = D20.roll(self.table.rng, self._wrench(fighter), faces)
            if roll.face >= self._face_to_break(hold, roll.bonus.total):
                fighter.held = None
                news = msg(
                    "{name} breaks free, {total} against {hold}", name=fighter.name, total=roll.total, hold=hold.total
                )
            else:
                news = msg(
                    "{name} stays held, {total} against {hold}", name=fighter.name, total=roll.total, hold=hold.total
                )
            self.table.log.write(news, fighter).lines = [rolled(deed.label, roll, fighter)]
            return
        for other in self._held_by(fighter):
            other.held = None
        self.table.log.write(msg("{name} lets go.", name=fighter.name), fighter)

    def tidy(self) -> None:
        for fighter in self.table.flow.fighters:
            if fighter.held:
                holder = self.table.by_id.get(fighter.held.by)
                if not (holder and holder.stands and fighter.stands):
                    fighter.held = None


def _odds(face_needed: int) -> float:
    return min(20, max(0, 21 - face_needed)) / 20

"""One Megaverse exchange: the strike and the damage. The target's answers, the moves and holds each have a module."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from rules.dice import D20, Formula, Sum, Term, parse
from rules.errors import Refusal
from rules.fight import casting, exchange
from rules.fight.flow import Blow, Casting, Fighter
from rules.fight.table import Table
from rules.fight.telling import hushed, with_losses
from rules.megaverse import holds, horror, menace, powers, wards, words
from rules.megaverse.body import Dent
from rules.megaverse.defences import Defence
from rules.megaverse.machines import location_of
from rules.megaverse.moves import MOVES, PLAIN, Move
from rules.megaverse.profile import Arm, Profile
from rules.megaverse.switches import Switches
from rules.profile import FIST, Loss
from rules.profile import Arm as AnyArm
from rules.text import Message, msg, named
from rules.views import Choice, MoveChoice

PAST_ANY_RATING = 1000


class Exchange(exchange.Exchange):
    initiative_die = action_die = D20
    has_openings = has_impact = has_mega = has_passes = True
    attack_purposes = {"strike": msg("Strike (d20)"), "damage": msg("Damage dice")}
    move_purposes = {
        "pull": msg("To pull the punch (d20)"),
        "stun": msg("Rounds knocked out (d6)"),
        "second_strike": msg("Second strike (d20)"),
        "second_damage": msg("Second damage dice"),
    }
    tie_breaker = words.ATTRIBUTES["spd"]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.switches = cast("Switches", table.book.switches)

    def round_name(self, number: int) -> Message:
        return msg("Round {number}", number=number)

    @property
    def keeps_initiative(self) -> bool:
        return self.switches.keep_initiative

    def profile(self, fighter: Fighter) -> Profile:
        return cast("Profile", fighter.character.profile)

    def worth(self) -> int:
        return menace.worth(self.table.flow.fighters, self.switches)

    def might(self, fighter: Fighter) -> float:
        return menace.might(fighter, self.switches)

    def must_save(self, fighter: Fighter) -> bool:
        return bool(horror.new_horrors(self, fighter))

    def begin_round(self) -> None:
        for fighter in self.table.flow.fighters:
            if fighter.can_be_attacked and (points := self.profile(fighter).body.recharge(fighter.character.tally)):
                news = msg("The force field of {name} gets back {amount}.", name=fighter.name, amount=points)
                self.table.log.afterwards(news, fighter, "heal", private=True)
        horror.strike_fear(self)

    def is_natural_twenty(self, blow: Blow) -> bool:
        return self.switches.natural_rolls and blow.face == 20

    def face_to_reach(self, total: int, bonus: int) -> int:
        return min(20, total - bonus) if self.switches.natural_rolls else total - bonus

    # Moves

    def known_moves(self, fighter: Fighter, arms: Sequence[AnyArm]) -> list[MoveChoice]:
        """An unarmed move can be picked whichever weapon is in hand."""
        profile = self.profile(fighter)
        return [
            MoveChoice(
                key,
                move.label,
                cost=move.cost,
                help=move.help,
                weapons=[arm.id for arm in arms] if move.is_unarmed else fitting,
                asks=move.asks,
                dice={
                    purpose: label
                    for purpose, label in self.move_purposes.items()
                    if purpose in move.dice or purpose.startswith(f"{move.asks}_")
                },
            )
            for key, move in MOVES.items()
            if (fitting := [arm.id for arm in arms if move.fits(profile, cast("Arm", arm))])
        ]

    def objection(self, move: str, target: Fighter) -> Message | None:
        return MOVES[move].objection(target)

    def move(self, blow: Blow) -> Move:
        return MOVES.get(blow.move, PLAIN)

    def weapon_for(self, move: str | None, weapon: str | None) -> str | None:
        return FIST if move in MOVES and MOVES[move].is_unarmed else weapon

    def vet(self, blow: Blow) -> None:
        (attacker, target), arm = self.parties(blow), cast("Arm", super().arm(blow))
        if blow.part and not blow.face:
            if not self.profile(self._struck(blow)).parts:
                raise Refusal(msg("That target has no locations. Aim at a machine, or at the main body."), "part")
            blow.move = blow.move or "called"
            if blow.move != "called":
                raise Refusal(msg("Only a called shot picks a location."), "part")
            self.profile(self._struck(blow)).location(blow.part)
        if blow.move not in MOVES:
            return super().vet(blow)
        move = self.move(blow)
        if not move.fits(self.profile(attacker), arm):
            raise Refusal(
                msg(
                    "{name} cannot do that with {weapon}: {move}.",
                    name=attacker.name,
                    weapon=named(arm.name),
                    move=move.label,
                ),
                "move",
            )
        if cause := move.objection(target):
            raise Refusal(cause, "target")
        return None

    def arm(self, blow: Blow) -> Arm:
        arm = cast("Arm", super().arm(blow))
        if not blow.move:
            return arm
        move = self.move(blow)
        return replace(move.shape(self.profile(self.table.by_id[blow.attacker]), arm, blow), cost=move.cost)

    def attack_dice(self, blow: Blow) -> dict[str, Formula]:
        return super().attack_dice(blow) | {purpose: parse(dice) for purpose, dice in self.move(blow).dice.items()}

    # Strike

    def strike(self, blow: Blow) -> bool:
        (attacker, target), arm = self.parties(blow), self.arm(blow)
        extra = [Term(msg("Modifier"), blow.modifier)] if blow.modifier else []
        faces = blow.dice.get("strike")
        roll = D20.roll(
            self.table.rng, arm.strike.plus(*extra, *attacker.hindrances), [blow.face] if blow.face else faces
        )
        blow.face, blow.total, roll.typed = roll.face, roll.total, faces is not None
        if attacker.id in target.cowed_by:
            blow.is_unopposed, target.cowed_by = True, []
        hits = blow.face == 20 if self.switches.natural_rolls and blow.face in (1, 20) else blow.total >= arm.hits_on
        if hits:
            self.tell(blow, self.threat(blow), roll, attacker)
        else:
            total = hushed(blow.total, blow)
            self.tell(
                blow,
                msg("{name} misses {target} with {total}", name=attacker.name, target=target.name, total=total),
                roll,
                attacker,
            )
        return hits

    def threat(self, blow: Blow) -> Message:
        (attacker, target), arm, move = self.parties(blow), self.arm(blow), self.move(blow)
        weapon = move.label if move.is_unarmed else named(arm.name)
        return msg(
            "{name} attacks {target}: {total} to strike, {weapon} {damage}",
            name=attacker.name,
            target=target.name,
            total=hushed(msg("{total} (critical)", total=blow.total) if self._is_critical(blow) else blow.total, blow),
            weapon=weapon
            if move is PLAIN or move.is_unarmed
            else msg("{headline} ({notes})", headline=weapon, notes=move.label),
            damage=hushed(arm.damage, blow),
        )

    def _is_critical(self, blow: Blow) -> bool:
        profile = self.profile(self.table.by_id[blow.attacker])
        by_surprise = blow.surprise and profile.figures.trained("surprise_critical")
        return bool(blow.face >= profile.critical_from or by_surprise) and self.switches.criticals != "nothing"

    # Defence and impact

    def defences(self, blow: Blow) -> list[Choice]:
        return Defence(self, blow).choices()

    def defend(self, blow: Blow, choice: Choice, faces: Sequence[int] | None) -> bool:
        return Defence(self, blow).defend(choice, faces)

    def impacts(self, blow: Blow) -> list[Choice]:
        return Defence(self, blow).impacts()

    def soften(self, blow: Blow, faces: Sequence[int] | None) -> None:
        Defence(self, blow).soften(faces)

    # Damage

    def is_serious(self, blow: Blow) -> bool:
        if not self.move(blow).does_damage:
            return True
        highest = self.arm(blow).dice.highest
        return any(dent.serious for dent in self._dents(blow, highest + self._added(blow, highest).total))

    def can_harm(self, arm: Arm, target: Fighter) -> bool:
        best = (arm.dice.highest + arm.extra.total) * (1 if self.switches.criticals == "nothing" else 2)
        strike = PAST_ANY_RATING if self.switches.natural_rolls else 20 + arm.strike.total
        body = self.profile(target).body
        return any(
            body.trace(target.character.tally, max(0, best), mega=arm.mega, strike=s) for s in (strike, arm.hits_on)
        )

    def _is_deadly(self, blow: Blow) -> bool:
        return self.move(blow).is_deadly(self.profile(self.table.by_id[blow.attacker]), blow)

    def _added(self, blow: Blow, dice: int) -> Sum:
        """All but the dice: the move and bonuses, then doubling for a critical, then halving for a roll."""
        move, added = self.move(blow), self.arm(blow).extra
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

    def _struck(self, blow: Blow) -> Fighter:
        """Those aboard a machine are hit only once its main body is gone."""
        target = self.table.by_id[blow.target]
        return target.machine or target

    def _dents(self, blow: Blow, amount: int) -> list[Dent]:
        target, mega = self._struck(blow), self.arm(blow).mega
        body, tally = self.profile(target).body, target.character.tally
        outer = wards.around(target) if target.conditions else []
        if self._is_deadly(blow) and not mega and body.can_bleed_through(tally) and not any(w.mega for w in outer):
            return body.straight_to_hp(tally, max(0, amount))
        strike = PAST_ANY_RATING if self.is_natural_twenty(blow) else blow.total
        return body.trace(
            tally,
            max(0, amount),
            mega=mega,
            strike=strike,
            location=location_of(self.profile(target).sheet, blow.part),
            wards=outer,
        )

    def land(self, blow: Blow) -> int:
        move = self.move(blow)
        is_shielded = self._struck(blow).id != blow.target
        dealt = self._deal(blow) if move.does_damage else 0
        move.follow(self, blow, hurt=dealt > 0 and not is_shielded)
        return dealt

    def _deal(self, blow: Blow) -> int:
        attacker, target = self.table.by_id[blow.attacker], self._struck(blow)
        arm, move = self.arm(blow), self.move(blow)
        roll = arm.dice.roll(self.table.rng, faces=blow.dice.get("damage"))
        roll.bonus = self._added(blow, roll.total)
        full = max(0, roll.total + roll.bonus.total)
        amount = move.temper(self, blow, full)
        if amount != full:
            roll.bonus = roll.bonus.plus(Term(move.label, amount - full))
        roll.total += roll.bonus.total
        losses = wards.take(target, self._dents(blow, amount))
        what = msg(
            "{name} hits {target} for {amount}",
            name=attacker.name,
            target=target.name,
            amount=hushed(msg("{dice} M.D.", dice=amount) if arm.mega else amount, blow),
        )
        self.tell(blow, with_losses(what, target, losses), roll, attacker)
        return amount if losses else 0

    def wound(self, fighter: Fighter, amount: int, *, mega: bool = False, part: str | None = None) -> list[Loss]:
        profile, tally, outer = self.profile(fighter), fighter.character.tally, wards.around(fighter)
        dents = profile.body.trace(tally, amount, mega=mega, strike=None, location=profile.location(part), wards=outer)
        return wards.take(fighter, dents)

    def release(self, caster: Fighter, casting: Casting) -> None:
        powers.release(self, caster, casting)

    # Holds

    def hindrance(self, attacker: Fighter, arm: AnyArm) -> Message | None:
        machine = attacker.machine if attacker.pilots else None
        if machine and (location := location_of(self.profile(machine).sheet, cast("Arm", arm).weapon.location)):
            spot = self.profile(machine).body.location(machine.character.tally, location)
            if not spot.left:
                return msg("{weapon} is silent: {location} is destroyed.", weapon=named(arm.name), location=spot.label)
        return holds.hindrance(self.table, attacker, arm)

    def deeds(self, fighter: Fighter) -> list[Choice]:
        return holds.deeds(self, fighter)

    def do(self, fighter: Fighter, deed: Choice, faces: Sequence[int] | None) -> None:
        holds.do(self, fighter, deed, faces)

    def tidy(self) -> None:
        holds.tidy(self.table)
        casting.tidy(self.table)

"""The moves that need no state of their own."""

from dataclasses import dataclass, replace

from rules.dice import D6, D20, Term, parse
from rules.fight.fighter import Condition
from rules.fight.flow import Blow
from rules.megaverse.character.arms import Arm
from rules.megaverse.character.profile import Profile
from rules.megaverse.fighting.move import Move, Trained
from rules.megaverse.fighting.referee import Referee, profile_of
from rules.profile import FIST
from rules.text import msg

PULL_WORKS_ON = 11
CALLED_HITS_ON = 12
UNDODGEABLE_VOLLEY = 4


class Restrained(Move):
    is_unarmed = True

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return arm.id == FIST and "restrained" in profile.by_strength

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        return arm.by_strength(profile.by_strength["restrained"], profile.figures)


class PowerBlow(Trained):
    """A fist of great strength has dice of its own for it, and needs no training."""

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return super().fits(profile, arm) or (arm.id == FIST and "power" in profile.by_strength)

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        tabled = arm.id == FIST and profile.by_strength.get("power")
        return arm.by_strength(tabled, profile.figures) if tabled else arm

    def more_dice(self, blow: Blow, rolled: int) -> int:
        return rolled


@dataclass(frozen=True)
class PulledPunch(Trained):
    share: float = 0
    points: int = 0
    dice = {"pull": "1d20"}

    def temper(self, exchange: Referee, blow: Blow, damage: int) -> int:
        attacker, _target = exchange.parties(blow)
        bonus = profile_of(attacker).figures.bonus("pull")
        roll = D20.roll(exchange.table.rng, bonus, blow.dice.get("pull"))
        if roll.total < PULL_WORKS_ON:
            exchange.tell(blow, msg("{name} fails to pull the punch", name=attacker.name), roll, attacker)
            return damage
        exchange.tell(blow, msg("{name} pulls the punch", name=attacker.name), roll, attacker)
        return min(damage, int(damage * self.share) + self.points)


@dataclass(frozen=True)
class Kick(Move):
    """Its dice come with great strength, or else with Hand to Hand."""

    knack: str = "kick"
    is_unarmed = True

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return arm.id == FIST and bool(self.knack in profile.by_strength or profile.figures.trained(self.knack))

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        if tabled := profile.by_strength.get(self.knack):
            return arm.by_strength(tabled, profile.figures)
        return arm.dealing(parse(profile.figures.trained(self.knack)), profile.figures.bonus("damage"), mega=False)


class Throw(Kick):
    def follow(self, exchange: Referee, blow: Blow, *, hurt: bool) -> None:
        _attacker, target = exchange.parties(blow)
        if target.actions_left and target.stands:
            target.spent += 1
            exchange.table.log.afterwards(msg("{name} is thrown, and loses an action.", name=target.name), target)


class Knockout(Move):
    dice = {"stun": "1d6"}

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return not arm.is_ranged and bool(profile.figures.trained("knockout"))

    def follow(self, exchange: Referee, blow: Blow, *, hurt: bool) -> None:
        attacker, target = exchange.parties(blow)
        in_range = blow.face >= profile_of(attacker).figures.trained("knockout")
        if hurt and in_range and target.stands and not target.is_object:
            rounds = D6.roll(exchange.table.rng, faces=blow.dice.get("stun")).total
            stun = Condition("Knocked out", exchange.table.flow.round + rounds, skips=True)
            target.bear(stun)
            exchange.table.log.afterwards(
                msg("{name}: {note}", name=target.name, note=exchange.describe(stun)), target, "fall"
            )


class DeathBlow(Move):
    def fits(self, profile: Profile, arm: Arm) -> bool:
        return not arm.is_ranged and bool(profile.figures.trained("death_blow"))

    def is_deadly(self, profile: Profile, blow: Blow) -> bool:
        return bool(blow.face >= profile.figures.trained("death_blow"))


class Paired(Move):
    """One action strikes with this weapon and with a second."""

    asks = "second"

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return profile.has_paired_weapons and not arm.is_ranged and arm.id != FIST

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        return replace(arm, is_paired=True)


@dataclass(frozen=True)
class Shot(Move):
    bonus: int = 0
    hits_on: int = 0

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return arm.is_ranged

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        strike = arm.strike.plus(Term(self.label, self.bonus))
        return replace(arm, strike=strike, hits_on=max(arm.hits_on, self.hits_on))


class CalledShot(Shot):
    asks = "part"


class Burst(Move):
    def fits(self, profile: Profile, arm: Arm) -> bool:
        return arm.can_burst

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        lost = Term(self.label, arm.proficiency.value // 2 - arm.proficiency.value)
        return replace(arm.in_a_burst(), strike=arm.strike.plus(lost), shots=arm.weapon.burst or 1)


class Volley(Move):
    """One strike for all the missiles, each of which does the damage that is rolled."""

    asks = "shots"

    def fits(self, profile: Profile, arm: Arm) -> bool:
        return arm.is_ranged and arm.weapon.missile

    def shape(self, profile: Profile, arm: Arm, blow: Blow) -> Arm:
        damage = msg("{name} ×{count}", name=arm.damage, count=blow.shots)
        return replace(arm, shots=blow.shots, damage=damage, can_be_dodged=blow.shots < UNDODGEABLE_VOLLEY)

    def more_dice(self, blow: Blow, rolled: int) -> int:
        return rolled * (blow.shots - 1)


PULLED = msg("A pull roll of 11 or more holds the blow back. Otherwise it does full damage.")
MOVES: dict[str, Move] = {
    "kick": Kick(msg("Kick"), msg("Unarmed, with the kick’s dice.")),
    "leap_kick": Kick(msg("Leap kick"), msg("Unarmed, with the leap kick’s dice."), cost=2, knack="leap_kick"),
    "throw": Throw(msg("Throw"), msg("Unarmed. The target also loses an action."), knack="throw"),
    "power_blow": PowerBlow(
        msg("Power blow"), msg("The damage dice count double, or a mighty fist has its own."), cost=2
    ),
    "restrained": Restrained(msg("Restrained punch"), msg("A mighty fist, held back.")),
    "paired": Paired(msg("Paired weapons"), msg("One blow with each of two weapons.")),
    "knockout": Knockout(msg("Knockout"), msg("With the strike die in range, it stuns for 1d6 rounds.")),
    "death_blow": DeathBlow(msg("Death blow"), msg("With the strike die in range, double damage straight to HP.")),
    "pull_half": PulledPunch(msg("Pulled punch: half"), PULLED, share=0.5),
    "pull_quarter": PulledPunch(msg("Pulled punch: a quarter"), PULLED, share=0.25),
    "pull_one": PulledPunch(msg("Pulled punch: 1 point"), PULLED, points=1),
    "pull_none": PulledPunch(msg("Pulled punch: no damage"), PULLED),
    "aimed": Shot(msg("Aimed shot"), msg("+2 to strike."), cost=2, bonus=2),
    "called": CalledShot(msg("Called shot"), msg("It needs 12 or more to hit."), cost=2, hits_on=CALLED_HITS_ON),
    "aimed_called": CalledShot(
        msg("Aimed called shot"), msg("+2 to strike, and it needs 12 or more."), cost=3, bonus=2, hits_on=CALLED_HITS_ON
    ),
    "wild": Shot(msg("Wild shot"), msg("−6 to strike."), bonus=-6),
    "burst": Burst(msg("Burst"), msg("The burst’s damage and shots, with half the W.P. bonus.")),
    "volley": Volley(msg("Volley"), msg("One strike for all the missiles. Four or more cannot be dodged.")),
}

"""A weapon that is struck from a hand lies on the ground until its owner picks it up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.fight import actions
from rules.fight.fighter import Fighter
from rules.fight.flow import Blow
from rules.fight.seen import SeenTable
from rules.fight.states import State, only_with
from rules.fight.viewer import Viewer
from rules.megaverse.character.arms import Arm as OwnArm
from rules.megaverse.character.profile import Profile
from rules.megaverse.fighting.move import Trained
from rules.megaverse.fighting.referee import Referee
from rules.megaverse.mechanics.base import MegaverseMechanic
from rules.profile import FIST, Arm
from rules.text import Message, Param, msg, named
from rules.views import Choice

PICK_UP = Choice("pick_up", msg("Pick up the weapon"), cost=1)


@dataclass(frozen=True)
class Disarmed(State):
    key = "disarmed"

    dropped: tuple[str, ...] = ()


class PickUp(actions.SimpleAct):
    type: Literal["pick_up"]


def weapon_in_hand(fighter: Fighter) -> Arm | None:
    """The last one used, or else the first on the sheet. A fist is no weapon."""
    weapons = [arm for arm in fighter.arms if arm.id != FIST and arm.id not in fighter.state(Disarmed).dropped]
    return max(weapons, key=lambda arm: arm.id == fighter.last_weapon, default=None)


class Disarm(Trained):
    after = "paired"

    def shape(self, profile: Profile, arm: OwnArm, blow: Blow) -> OwnArm:
        strike = profile.figures.bonus("disarm").plus(arm.proficiency)
        return replace(arm, strike=strike, damage=msg("no damage"), does_damage=False)

    def objection(self, target: Fighter) -> Message | None:
        is_armed = weapon_in_hand(target) and not (target.shelter or target.is_object)
        return None if is_armed else msg("That target holds no weapon.")

    def follow(self, exchange: Referee, blow: Blow, *, hurt: bool) -> None:
        attacker, target = exchange.parties(blow)
        if arm := weapon_in_hand(target):
            target.set_state(Disarmed((*target.state(Disarmed).dropped, arm.id)))
            names: dict[str, Param] = {"name": attacker.name, "target": target.name, "weapon": named(arm.name)}
            exchange.tell(blow, msg("{name} disarms {target}: {weapon} falls", **names), None, attacker)


class Disarming(MegaverseMechanic):
    key = "disarming"
    commands = (PickUp,)
    moves = {"disarm": Disarm(msg("Disarm"), msg("No damage, but the target drops its weapon."))}

    @only_with(Disarmed)
    def lost_arms(self, fighter: Fighter) -> Collection[str]:
        return fighter.state(Disarmed).dropped

    @only_with(Disarmed)
    def hindrance(self, fighter: Fighter, arm: Arm) -> Message | None:
        if arm.id in fighter.state(Disarmed).dropped:
            return msg("{weapon} is on the ground. Pick it up first.", weapon=named(arm.name))
        return None

    def acts(self, fighter: Fighter) -> list[Choice]:
        return [PICK_UP] if fighter.state(Disarmed).dropped else []

    def perform(self, fighter: Fighter, act: Choice, faces: Sequence[int] | None) -> None:
        fighter.set_state(Disarmed(fighter.state(Disarmed).dropped[1:]))
        self.table.log.write(msg("{name} picks up the weapon.", name=fighter.name), fighter)

    def show(self, seen: SeenTable, viewer: Viewer) -> None:
        for fighter, shown in self.in_sight(seen):
            for arm in filter(None, map(fighter.arm, fighter.state(Disarmed).dropped)):
                shown.mark(msg("Dropped: {weapon}", weapon=named(arm.name)))

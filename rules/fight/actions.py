"""What a fighter, or a whole group, does with its turn."""

from itertools import cycle

from rules.errors import Forbidden, Refusal
from rules.fight import blows, commands, turns
from rules.fight.flow import Blow, Fighter
from rules.fight.table import Table, Viewer
from rules.profile import FIST, Arm
from rules.text import Message, Param, fold, msg, named
from rules.views import Choice

SHOT_OR_PASS = msg("A ranged opening is spent on a shot or a pass. Decline it to act in the usual order.")


def _leader(table: Table) -> Fighter:
    return table.by_id[table.flow.turn or ""]


def _name(actors: list[Fighter]) -> Param:
    first = actors[0]
    return first.name if len(actors) == 1 else msg("{name} ×{count}", name=first.group_name, count=len(actors))


def find_arm(fighter: Fighter, name_or_id: str | None) -> Arm | None:
    profile = fighter.character.profile
    wanted = name_or_id or FIST
    return profile.arm_by_id.get(wanted) or next((arm for arm in profile.arms if fold(arm.name) == fold(wanted)), None)


def _own_arm(fighter: Fighter, name: str | None) -> Arm:
    if arm := find_arm(fighter, name):
        return arm
    raise Refusal(msg("{name} has no weapon called “{weapon}”.", name=fighter.name, weapon=name or ""), "weapon")


def hindrance(table: Table, fighter: Fighter, arm: Arm) -> Message | None:
    """Why this fighter cannot attack with this weapon now, if it cannot."""
    if arm.shots_left(fighter.character.tally) == 0:
        return msg("{weapon} is empty. Reload it first.", weapon=named(arm.name))
    if fighter.opening == "ranged" and not arm.is_ranged:
        return SHOT_OR_PASS
    return table.exchange.hindrance(fighter, arm)


def attack(table: Table, command: commands.Attack, viewer: Viewer) -> None:
    leader = _leader(table)
    if command.secret and not viewer.is_gm:
        raise Forbidden(msg("Only a game master can roll in secret."))
    if cause := hindrance(table, leader, _own_arm(leader, command.weapon)):
        raise Refusal(cause, "weapon")
    targets = _targets(table, command, viewer)
    armed = [
        (actor, arm)
        for actor in turns.actors(table, leader)
        if (arm := find_arm(actor, command.weapon)) and (actor is leader or not hindrance(table, actor, arm))
    ]
    for member in table.group_of(leader):
        if member.hidden:
            member.hidden = False
            table.log.write(msg("{name} appears!", name=member.name))
    for (actor, arm), target in zip(armed, cycle(targets)):
        if actor is target:
            raise Refusal(msg("{name} cannot attack itself.", name=actor.name), "target")
        blow = Blow(actor.id, target.id, arm.id, modifier=command.modifier, secret=command.secret)
        blow.surprise = actor.opening == "surprise"
        for purpose, formula in table.exchange.attack_dice(arm).items() if command.dice else ():
            if (faces := command.dice.get(purpose)) is not None:  # type: ignore[call-overload]
                formula.verify(faces, f"dice.{purpose}")
                blow.dice[purpose] = faces
        turns.spend_turn(actor)
        actor.last_weapon, actor.last_targets = arm.id, [aim.id for aim in targets]
        if arm.ammo is not None:
            actor.character.tally.add(arm.ammo_key, 1)
        blows.launch(table, blow)


def _targets(table: Table, command: commands.Attack, viewer: Viewer) -> list[Fighter]:
    if bool(command.target) == bool(command.targets):
        raise Refusal(msg("An attack needs either a target or a list of targets."), "target")
    targets = [table.find(wanted, "target", viewer) for wanted in command.targets or [command.target or ""]]
    for target in targets:
        if not target.can_be_attacked:
            name = viewer.reads(target.name)
            raise Refusal(msg("{name} is out of the fight, and cannot be attacked.", name=name), "target")
    return targets


def pass_turn(table: Table, command: commands.Pass, _viewer: Viewer) -> None:
    actors = turns.actors(table, _leader(table))
    for actor in actors:
        turns.spend_turn(actor)
    name = _name(actors)
    table.log.write(
        msg("{name}: {note}", name=name, note=command.note) if command.note else msg("{name} waits.", name=name),
        *actors,
    )


def reloadable(fighter: Fighter) -> list[Arm]:
    """The weapons that are not fully loaded, emptiest first."""
    tally = fighter.character.tally
    used = [arm for arm in fighter.character.profile.arms if arm.ammo and tally[arm.ammo_key]]
    return [] if fighter.opening == "ranged" else sorted(used, key=lambda arm: arm.shots_left(tally) or 0)


def reload(table: Table, command: commands.Reload, _viewer: Viewer) -> None:
    leader = _leader(table)
    wanting = reloadable(leader)
    arm = _own_arm(leader, command.weapon) if command.weapon else next(iter(wanting), None)
    if arm is None or arm not in wanting:
        raise Refusal(msg("{name} has nothing to reload now.", name=leader.name), "weapon")
    actors = [actor for actor in turns.actors(table, leader) if actor.character.tally[arm.ammo_key]]
    for actor in actors:
        turns.spend_turn(actor)
        actor.character.tally.add(arm.ammo_key, -actor.character.tally[arm.ammo_key])
    table.log.write(msg("{name} reloads: {weapon}.", name=_name(actors), weapon=named(arm.name)), *actors)


def decline(table: Table, _command: commands.Decline, _viewer: Viewer) -> None:
    leader = _leader(table)
    if leader.opening != "ranged":
        raise Refusal(msg("{name} has no ranged opening to decline.", name=leader.name), "type")
    actors = turns.actors(table, leader)
    for actor in actors:
        actor.opening = None
    table.flow.turn = None
    table.log.write(msg("{name} holds fire, and will act in the usual order.", name=_name(actors)), *actors)


def deeds(table: Table, fighter: Fighter) -> list[Choice]:
    """A ranged opening pays for nothing but a shot or a pass."""
    return [deed for deed in table.exchange.deeds(fighter) if not (deed.cost and fighter.opening == "ranged")]


def do_deed(table: Table, command: commands.Deed, _viewer: Viewer) -> None:
    leader = _leader(table)
    deed = next((deed for deed in table.exchange.deeds(leader) if deed.key == command.type), None)
    if deed is None:
        raise Refusal(msg("{name} is neither holding nor held.", name=leader.name), "type")
    if deed not in deeds(table, leader):
        raise Refusal(SHOT_OR_PASS, "type")
    table.exchange.action_die.verify(command.dice.get("defence"), "dice.defence")
    if deed.cost:
        turns.spend_turn(leader, deed.cost)
    table.exchange.do(leader, deed, command.dice.get("defence"))

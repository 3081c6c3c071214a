"""An attack: who strikes, with what, at whom, and what it costs them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, cycle
from typing import Any

from rules.errors import Forbidden, Refusal
from rules.fight import blows, commands, lineup, machines, turns
from rules.fight.flow import Blow, Fighter
from rules.fight.table import Table, Viewer
from rules.profile import FIST, Arm
from rules.schema import new_id
from rules.text import Message, fold, msg, named, plural


def find_arm(fighter: Fighter, name_or_id: str | None) -> Arm | None:
    wanted = name_or_id or FIST
    return fighter.arm(wanted) or next((arm for arm in fighter.arms if fold(arm.name) == fold(wanted)), None)


def own_arm(fighter: Fighter, name: str | None, field: str = "weapon") -> Arm:
    if arm := find_arm(fighter, name):
        return arm
    raise Refusal(msg("{name} has no weapon called “{weapon}”.", name=fighter.name, weapon=name or ""), field)


def hindrance(table: Table, fighter: Fighter, arm: Arm) -> Message | None:
    """Why this fighter cannot attack with this weapon now, if it cannot."""
    left = arm.shots_left(fighter.magazine)
    if left == 0:
        return msg("{weapon} is empty. Reload it first.", weapon=named(arm.name))
    if left is not None and left < arm.shots:
        return msg(
            "That takes {shots} shots, and {weapon} has {left}.", shots=arm.shots, weapon=named(arm.name), left=left
        )
    if arm.cost > 1 and arm.cost > fighter.actions_left:
        return plural(
            "That takes {cost} actions, and {n} is left.",
            "That takes {cost} actions, and {n} are left.",
            fighter.actions_left,
            cost=arm.cost,
        )
    if fighter.opening == "ranged" and not arm.is_ranged:
        return turns.SHOT_OR_PASS
    return table.exchange.hindrance(fighter, arm)


def attack(table: Table, command: commands.Attack, viewer: Viewer) -> None:
    leader = table.by_id[table.flow.turn or ""]
    if command.secret and not viewer.is_gm:
        raise Forbidden(msg("Only a game master can roll in secret."))
    if command.dice and command.blows:
        raise Refusal(msg("Give either the dice of every blow, or those of each."), "blows")
    targets = _targets(table, command, viewer)
    in_turn, number = cycle(targets), count()
    for actor in turns.actors(table, leader):
        try:
            arm, dealt = _declare(table, actor, command, targets, in_turn)
        except Refusal:
            if actor is leader:
                raise
            continue  # It keeps its turn, to do something else with.
        rolls = [dealt] if arm.is_blast else [[blow] for blow in dealt]
        for sharing, hand in zip(rolls, ("", "second_"), strict=False):
            _take_faces(table, sharing, *_typed(command, next(number), hand))
        turns.spend_turn(actor, arm.cost)
        actor.last_targets = [target.id for target in targets]
        loose(table, actor, arm, dealt)


def _targets(table: Table, command: commands.Attack, viewer: Viewer) -> list[Fighter]:
    if bool(command.target) == bool(command.targets):
        raise Refusal(msg("An attack needs either a target or a list of targets."), "target")
    targets = [table.find(wanted, "target", viewer) for wanted in command.targets or [command.target or ""]]
    for target in targets:
        if not target.can_be_attacked:
            name = viewer.reads(target.name)
            raise Refusal(msg("{name} is out of the fight, and cannot be attacked.", name=name), "target")
    return [machines.answering_for(table, target) for target in targets]


def _declare(
    table: Table, actor: Fighter, command: commands.Attack, targets: list[Fighter], in_turn: Iterator[Fighter]
) -> tuple[Arm, list[Blow]]:
    """One blow; or one for each target of a blast; or one for each of a pair of weapons. Nothing is spent yet."""
    weapon = own_arm(actor, table.exchange.weapon_for(command.move, command.weapon))
    blow = Blow(actor.id, next(in_turn).id, weapon.id, modifier=command.modifier, secret=command.secret)
    blow.move, blow.shots, blow.part = command.move or "", command.shots, command.part or ""
    blow.surprise = actor.opening == "surprise"
    arm = _vet(table, actor, blow, "weapon")
    dealt = [blow]
    if arm.is_blast:
        dealt = [replace(blow, id=new_id(), target=target.id) for target in dict.fromkeys(targets)]
    elif arm.is_paired:
        dealt.append(_off_hand(table, actor, command, replace(blow, id=new_id(), target=next(in_turn).id)))
    if any(each.target in (actor.id, actor.aboard) for each in dealt):
        raise Refusal(msg("{name} cannot attack itself.", name=actor.name), "target")
    return arm, dealt


def _vet(table: Table, actor: Fighter, blow: Blow, field: str) -> Arm:
    table.exchange.vet(blow)
    arm = table.exchange.arm(blow)
    if cause := hindrance(table, actor, arm):
        raise Refusal(cause, field)
    return arm


def best_second(table: Table, actor: Fighter, first: str) -> Arm:
    """Of a fighter who has paired weapons."""
    others = [arm for arm in actor.arms if arm.id not in (first, FIST) and not arm.is_ranged]
    return max(others, key=lambda arm: (not hindrance(table, actor, arm), arm.mean))


def _off_hand(table: Table, actor: Fighter, command: commands.Attack, blow: Blow) -> Blow:
    second = own_arm(actor, command.second, "second") if command.second else best_second(table, actor, blow.weapon)
    if second.id == blow.weapon:
        raise Refusal(msg("Paired weapons are two different ones."), "second")
    blow.weapon = second.id
    _vet(table, actor, blow, "second")
    return blow


def _typed(command: commands.Attack, number: int, hand: str) -> tuple[Mapping[Any, list[int]], str]:
    """The faces typed for one blow by purpose, and how their fields' names begin."""
    if command.blows:
        return next(iter(command.blows[number:]), {}), f"blows.{number}."
    return {
        use.removeprefix(hand): faces for use, faces in command.dice.items() if use.startswith(hand)
    }, f"dice.{hand}"


def _take_faces(table: Table, sharing: list[Blow], typed: Mapping[str, list[int]], prefix: str) -> None:
    """For blows that share their rolls. Faces that they do not need are dropped."""
    needed = table.exchange.attack_dice(sharing[0]) if typed else {}
    faces = {purpose: typed[purpose] for purpose in needed if purpose in typed}
    for purpose, shown in faces.items():
        needed[purpose].verify(shown, prefix + purpose)
    for blow in sharing:
        blow.dice = dict(faces)


def loose(table: Table, actor: Fighter, arm: Arm, dealt: list[Blow]) -> None:
    """Come into sight, spend the ammunition, and strike. A blast strikes once for all its targets."""
    if actor.hidden:
        lineup.reveal(table, actor)
    machines.bring_to_light(table, actor, dealt)
    actor.last_weapon = arm.id
    if arm.ammo is not None:
        actor.magazine.add(arm.ammo_key, arm.shots)
    for blow in dealt:
        blow.face = dealt[0].face if arm.is_blast else 0
        blows.launch(table, blow)

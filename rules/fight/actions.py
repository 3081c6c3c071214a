"""What a fighter, or a whole group, does with its turn, other than attack."""

from rules.errors import Refusal
from rules.fight import commands, turns
from rules.fight.attacks import own_arm
from rules.fight.flow import Fighter
from rules.fight.table import Table, Viewer
from rules.profile import Arm
from rules.text import Param, msg, named
from rules.views import Choice


def _leader(table: Table) -> Fighter:
    return table.by_id[table.flow.turn or ""]


def _name(actors: list[Fighter]) -> Param:
    first = actors[0]
    return first.name if len(actors) == 1 else msg("{name} ×{count}", name=first.group_name, count=len(actors))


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
    tally = fighter.magazine
    used = [arm for arm in fighter.arms if arm.ammo and tally[arm.ammo_key]]
    return [] if fighter.opening == "ranged" else sorted(used, key=lambda arm: arm.shots_left(tally) or 0)


def reload(table: Table, command: commands.Reload, _viewer: Viewer) -> None:
    leader = _leader(table)
    wanting = reloadable(leader)
    arm = own_arm(leader, command.weapon) if command.weapon else next(iter(wanting), None)
    if arm is None or arm not in wanting:
        raise Refusal(msg("{name} has nothing to reload now.", name=leader.name), "weapon")
    actors = [actor for actor in turns.actors(table, leader) if actor.magazine[arm.ammo_key]]
    for actor in actors:
        turns.spend_turn(actor)
        actor.magazine.add(arm.ammo_key, -actor.magazine[arm.ammo_key])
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
        raise Refusal(msg("{name} has no cause to do that now.", name=leader.name), "type")
    if deed not in deeds(table, leader):
        raise Refusal(turns.SHOT_OR_PASS, "type")
    table.exchange.action_die.verify(command.dice.get("defence"), "dice.defence")
    if deed.cost:
        turns.spend_turn(leader, deed.cost)
    table.exchange.do(leader, deed, command.dice.get("defence"))

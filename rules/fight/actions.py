"""What a fighter, or a whole group, does with its turn, other than attack."""

from typing import Literal

from pydantic import Field

from rules import clips
from rules.errors import Refusal
from rules.fight import turns
from rules.fight.attacks import own_arm
from rules.fight.commands import Answer
from rules.fight.fighter import Fighter
from rules.fight.table import Table
from rules.fight.viewer import Viewer
from rules.profile import Arm
from rules.schema import Faces, Name, Words
from rules.text import Param, msg, named
from rules.views import Choice


class Pass(Answer):
    type: Literal["pass"]
    note: Words = ""


class Reload(Answer):
    type: Literal["reload"]
    weapon: Name | None = None


class SimpleAct(Answer):
    """One of the other `options` of an `act` prompt."""

    dice: dict[Literal["defence"], Faces] = Field(default_factory=dict)


def name_of(actors: list[Fighter]) -> Param:
    first = actors[0]
    return first.name if len(actors) == 1 else msg("{name} ×{count}", name=first.group_name, count=len(actors))


def pass_turn(table: Table, command: Pass, _viewer: Viewer) -> None:
    actors = turns.actors(table, table.actor)
    for actor in actors:
        turns.spend_turn(actor)
    name = name_of(actors)
    waits = msg("{name} waits.", name=name) if len(actors) == 1 else msg("{name} wait.", name=name)
    table.log.write(msg("{name}: {note}", name=name, note=command.note) if command.note else waits, *actors)


def not_full(fighter: Fighter) -> list[Arm]:
    """The weapons that are not fully loaded, emptiest first."""
    tally = fighter.magazine
    used = [arm for arm in fighter.arms if arm.ammo and tally[arm.ammo_key]]
    return sorted(used, key=lambda arm: arm.shots_left(tally) or 0)


def can_reload(table: Table, fighter: Fighter) -> list[Arm]:
    wanting = [arm for arm in not_full(fighter) if fighter.has_reload(arm)]
    return [] if wanting and table.restriction(fighter) else wanting


def reload(table: Table, command: Reload, _viewer: Viewer) -> None:
    leader = table.actor
    wanting = can_reload(table, leader)
    arm = own_arm(leader, command.weapon) if command.weapon else next(iter(wanting), None)
    lacking = next((each for each in ([arm] if arm else not_full(leader)) if not leader.has_reload(each)), None)
    if lacking:
        raise Refusal(clips.lack(lacking.name, lacking.reload_with or ""), "weapon")
    if arm is None or arm not in wanting:
        raise Refusal(msg("{name} has nothing to reload now.", name=leader.name), "weapon")
    actors = [actor for actor in turns.actors(table, leader) if actor.magazine[arm.ammo_key] and actor.has_reload(arm)]
    for actor in actors:
        turns.spend_turn(actor)
        if clip := actor.clip_for(arm):
            clip[0].add(clip[1], 1)
        actor.magazine.add(arm.ammo_key, -actor.magazine[arm.ammo_key])
    table.log.write(msg("{name} reloads: {weapon}.", name=name_of(actors), weapon=named(arm.name)), *actors)


def simple_acts(table: Table, fighter: Fighter) -> list[Choice]:
    acts = (act for mechanic in table.mechanics for act in mechanic.acts(fighter))
    return [act for act in acts if not (act.cost and table.restriction(fighter))]


def perform(table: Table, command: SimpleAct, _viewer: Viewer) -> None:
    actor = table.actor
    for mechanic in table.mechanics:
        if act := next((act for act in mechanic.acts(actor) if act.key == command.type), None):
            if act.cost and (cause := table.restriction(actor)):
                raise Refusal(cause, "type")
            table.exchange.action_die.verify(command.dice.get("defence"), "dice.defence")
            if act.cost:
                turns.spend_turn(actor, act.cost)
            return mechanic.perform(actor, act, command.dice.get("defence"))
    raise Refusal(msg("{name} has no cause to do that now.", name=actor.name), "type")

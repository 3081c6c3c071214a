"""The GM's hand: wounds, healing and conditions, and the start, pace and end of the fight."""

from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight import lineup, names
from rules.fight.commands import Command, Posted, Sweeping
from rules.fight.fighter import Condition, Fighter
from rules.fight.flow import Pace
from rules.fight.table import Table
from rules.fight.telling import with_healing, with_losses
from rules.fight.viewer import Viewer
from rules.schema import Id, Modifier, Name, Points
from rules.text import fold, msg, named

MOST_CONDITIONS = 20


class StartOrEnd(Command):
    type: Literal["start", "end"]


class Damage(Sweeping):
    """With no `kinds`, resistances are ignored."""

    type: Literal["damage"]
    amount: Points
    mega: bool = False
    kinds: Annotated[list[Name], Field(max_length=20)] = []
    part: Name | None = None


class Heal(Sweeping):
    type: Literal["heal"]
    amount: Points
    part: Name | None = None


class SetCondition(Sweeping):
    type: Literal["condition"]
    name: Name
    rounds: Annotated[int, Field(ge=0, le=10_000)] | None = None
    modifier: Modifier = 0
    damage: Annotated[Points, Posted("bleed")] = 0
    skips: bool = False
    part: Id | None = None


class SetPace(Command):
    type: Literal["pace"]
    pace: Pace


def _each(table: Table, command: Sweeping) -> list[Fighter]:
    return [table.find(wanted, "fighter" if command.fighter else "fighters") for wanted in command.named]


def _part(command: Damage | Heal | SetCondition, fighter: Fighter) -> str | None:
    """Of several fighters, the first must have the part. The others that lack it take it as a whole."""
    return command.part if fighter.id == command.named[0] or command.part in fighter.character.profile.parts else None


def damage(table: Table, command: Damage, _viewer: Viewer) -> None:
    """A shelter that is wounded with those inside it takes the wound for them."""
    caught = _each(table, command)
    for fighter in [each for each in caught if each.shield is each or each.shield not in caught]:
        _damage(table, command, fighter)


def _damage(table: Table, command: Damage, fighter: Fighter) -> None:
    before, limbs = fighter.status, fighter.limbs
    part = _part(command, fighter)
    losses, note = table.exchange.suffer(fighter, command.amount, command.kinds, mega=command.mega, part=part)
    fighter.score.taken += command.amount if losses else 0
    amount = msg("{dice} M.D.", dice=command.amount) if command.mega else command.amount
    what = msg("{name} takes {amount}", name=fighter.name, amount=amount)
    table.log.write(with_losses(what, fighter, losses, note=note), fighter, tone="hit")
    table.log.maim(fighter, limbs)
    table.log.fall(fighter, before)


def heal(table: Table, command: Heal, _viewer: Viewer) -> None:
    for fighter in _each(table, command):
        _heal(table, command, fighter)


def _heal(table: Table, command: Heal, fighter: Fighter) -> None:
    character, before = fighter.character, fighter.status
    healed = character.profile.heal(character.tally, command.amount, part=_part(command, fighter))
    if before == "dead":
        table.log.write(msg("{name} is beyond healing.", name=fighter.name), fighter)
        return
    table.log.write(
        with_healing(fighter, healed, character.profile.parts.get(command.part or "")), fighter, tone="heal"
    )
    table.log.fall(fighter, before)


def set_condition(table: Table, command: SetCondition, _viewer: Viewer) -> None:
    for fighter in _each(table, command):
        _set_condition(table, command, fighter)


def _set_condition(table: Table, command: SetCondition, fighter: Fighter) -> None:
    others = [condition for condition in fighter.conditions if fold(condition.name) != fold(command.name)]
    if command.rounds == 0:
        fighter.conditions = others
        table.log.write(msg("{name}: {condition} ends.", name=fighter.name, condition=named(command.name)), fighter)
        return
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(msg("A fighter bears {most} conditions at most.", most=MOST_CONDITIONS), "name")
    parts = fighter.character.profile.parts
    if parts and (part := _part(command, fighter)) and part not in parts:
        raise Refusal(msg("“{given}” is not one of: {limit}.", given=part, limit=list(parts)), "part")
    until = None if command.rounds is None else table.flow.round + command.rounds
    condition = Condition(command.name, until, command.modifier, command.damage, command.skips, _part(command, fighter))
    fighter.bear(condition)
    table.log.write(msg("{name}: {note}", name=fighter.name, note=table.exchange.describe(condition)), fighter)


def set_pace(table: Table, command: SetPace, _viewer: Viewer) -> None:
    table.flow.pace = command.pace
    is_quick = command.pace == "quick"
    table.log.write(
        msg("Quick pace: standing orders answer.") if is_quick else msg("Full pace: every choice is asked.")
    )


def switch(table: Table, command: StartOrEnd, _viewer: Viewer) -> None:
    flow = table.flow
    if command.type == "end":
        flow.status, flow.blows, flow.prompts, flow.turn, flow.lap = "ended", [], [], None, 0
        lineup.recall(table)
        flow.worth = table.exchange.worth()
        table.log.write(msg("The fight is over."), tone="round")
    elif flow.status == "draft":
        flow.status = "running"
        names.introduce(table, flow.fighters)
        table.log.write(msg("The fight begins."), tone="round")
    else:
        raise Refusal(msg("This fight has already begun."), "type")

"""The GM's hand: wounds, healing and conditions, and the start, pace and end of the fight."""

from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fight import lineup, names
from rules.fight.commands import Command, Posted
from rules.fight.fighter import Condition
from rules.fight.flow import Pace
from rules.fight.table import Table
from rules.fight.telling import with_losses
from rules.fight.viewer import Viewer
from rules.schema import Id, Modifier, Name, Points
from rules.text import Secret, fold, msg

MOST_CONDITIONS = 20


class StartOrEnd(Command):
    type: Literal["start", "end"]


class Damage(Command):
    type: Literal["damage"]
    fighter: Id
    amount: Points
    mega: bool = False
    part: Id | None = None


class Heal(Command):
    type: Literal["heal"]
    fighter: Id
    amount: Points
    part: Id | None = None


class SetCondition(Command):
    type: Literal["condition"]
    fighter: Id
    name: Name
    rounds: Annotated[int, Field(ge=0, le=10_000)] | None = None
    modifier: Modifier = 0
    damage: Annotated[Points, Posted("bleed")] = 0
    skips: bool = False
    part: Id | None = None


class SetPace(Command):
    type: Literal["pace"]
    pace: Pace


def damage(table: Table, command: Damage, _viewer: Viewer) -> None:
    fighter = table.find(command.fighter)
    before, limbs = fighter.status, fighter.limbs
    losses = table.exchange.wound(fighter, command.amount, mega=command.mega, part=command.part)
    fighter.score.taken += command.amount if losses else 0
    amount = msg("{dice} M.D.", dice=command.amount) if command.mega else command.amount
    what = msg("{name} takes {amount}", name=fighter.name, amount=amount)
    table.log.write(with_losses(what, fighter, losses), fighter, tone="hit")
    table.log.maim(fighter, limbs)
    table.log.fall(fighter, before)


def heal(table: Table, command: Heal, _viewer: Viewer) -> None:
    fighter = table.find(command.fighter)
    character, before = fighter.character, fighter.status
    healed = character.profile.heal(character.tally, command.amount, part=command.part)
    if before == "dead":
        table.log.write(msg("{name} is beyond healing.", name=fighter.name), fighter)
        return
    news = msg("{name} gets back {amount}.", name=fighter.name, amount=healed)
    table.log.write(
        news if fighter.is_pc else Secret(news, msg("{name} is tended.", name=fighter.name)), fighter, tone="heal"
    )
    table.log.fall(fighter, before)


def set_condition(table: Table, command: SetCondition, _viewer: Viewer) -> None:
    fighter = table.find(command.fighter)
    others = [condition for condition in fighter.conditions if fold(condition.name) != fold(command.name)]
    if command.rounds == 0:
        fighter.conditions = others
        table.log.write(msg("{name}: {condition} ends.", name=fighter.name, condition=command.name), fighter)
        return
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(msg("A fighter bears {most} conditions at most.", most=MOST_CONDITIONS), "name")
    parts = fighter.character.profile.parts
    if parts and command.part and command.part not in parts:
        raise Refusal(msg("“{given}” is not one of: {limit}.", given=command.part, limit=list(parts)), "part")
    until = None if command.rounds is None else table.flow.round + command.rounds
    condition = Condition(command.name, until, command.modifier, command.damage, command.skips, command.part)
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

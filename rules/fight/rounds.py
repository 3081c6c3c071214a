"""The beginning and the end of a round: initiative, and conditions that bite or wear off."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal

from pydantic import Field

from rules.fight.commands import Answer, Declaration
from rules.fight.fighter import Fighter
from rules.fight.table import Table
from rules.fight.telling import with_losses
from rules.fight.viewer import Viewer
from rules.schema import Id
from rules.story import Line
from rules.text import Message, msg, named


class BeginRound(Answer):
    question = "round"

    type: Literal["begin_round"]
    initiative: dict[Id, int] = Field(default_factory=dict)


class Ready(Declaration):
    type: Literal["ready"]
    initiative: int | None = None

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        """A box that is left empty takes the die back."""
        return {"initiative": None} | fields


def declare(table: Table, command: Ready, viewer: Viewer) -> None:
    fighter = table.find(command.fighter, viewer=viewer)
    if "initiative" in command.model_fields_set:
        _declare_face(table, fighter, command.initiative, "initiative")
    for mechanic in table.having["declare"]:
        mechanic.declare(command)


def _declare_face(table: Table, fighter: Fighter, face: int | None, field: str) -> None:
    table.exchange.initiative_die.verify(None if face is None else [face], field)
    for member in table.group_of(fighter):
        member.next_face = face


def begin_as_told(table: Table, command: BeginRound, _viewer: Viewer) -> None:
    for fighter_id, face in command.initiative.items():
        field = f"initiative.{fighter_id}"
        _declare_face(table, table.find(fighter_id, field), face, field)
    for mechanic in table.having["declare"]:
        mechanic.declare(command)
    _begin(table)


def begin_by_itself(table: Table) -> bool:
    """At quick pace, while two sides can act and nobody who can is rolling real dice."""
    fighters = table.flow.fighters
    if table.flow.pace != "quick" or len(table.sides(able=True)) < 2:
        return False
    if any(fighter.character.orders.real_dice and fighter.can_act for fighter in fighters):
        return False
    for mechanic in table.having["declare_unasked"]:
        mechanic.declare_unasked()
    _begin(table)
    return True


def _begin(table: Table) -> None:
    flow = table.flow
    flow.round, flow.lap, flow.turn = flow.round + 1, 1, None
    entry = table.log.write(table.exchange.round_name(flow.round), tone="round")
    for fighter in flow.fighters:
        _suffer_conditions(table, fighter)
    for mechanic in table.having["open_round"]:
        mechanic.open_round()
    order_stands = table.exchange.keeps_initiative and flow.round > 1
    rolling = [f for f in flow.fighters if not (order_stands and f.initiative is not None)]
    entry.lines = roll_initiative(table, rolling)
    if not order_stands:
        sort(table)
    if not order_stands and table.log.is_heard:
        entry.lines += [Line(why) for _a, _b, why in ties(table, [f for f in flow.fighters if not f.hidden])]
        entry.lines += [Line(why, gm_only=True) for a, b, why in ties(table, flow.fighters) if a.hidden or b.hidden]
    for fighter in flow.fighters:
        fighter.spent, fighter.borrowed, fighter.skips, fighter.defences = fighter.borrowed, 0, 0, 0
        fighter.went, fighter.next_face = False, None
    for mechanic in table.having["begin_round"]:
        mechanic.begin_round()
    table.log.flush()


def roll_initiative(table: Table, fighters: list[Fighter]) -> list[Line]:
    """One roll for each fighter who stands, and one for each group."""
    lines = []
    totals: dict[str, int] = {}
    for fighter in fighters:
        unit = fighter.group or fighter.id
        if unit not in totals and fighter.stands and not fighter.is_object:
            face = fighter.next_face
            bonus = fighter.character.profile.initiative
            roll = table.exchange.initiative_die.roll(table.rng, bonus, None if face is None else [face])
            totals[unit] = roll.total
            if not table.log.is_heard:
                continue
            name = fighter.group_name if fighter.group else fighter.name
            lines.append((roll.total, Line(msg("{name}", name=name), roll, not fighter.is_pc, gm_only=fighter.hidden)))
    for fighter in fighters:
        fighter.initiative = totals.get(fighter.group or fighter.id)
    return [line for _total, line in sorted(lines, key=lambda found: -found[0])]


def rank(fighter: Fighter) -> tuple[bool, int, int, int]:
    """Highest initiative first. Ties go to the quicker, then to whoever joined first."""
    return fighter.initiative is None, -(fighter.initiative or 0), -fighter.character.profile.quickness, fighter.joined


def sort(table: Table) -> None:
    table.flow.fighters = sorted(table.flow.fighters, key=lambda f: (rank(table.group_of(f)[0]), f.joined))


def ties(table: Table, fighters: list[Fighter]) -> list[tuple[Fighter, Fighter, Message]]:
    """Each pair of neighbours with the same initiative, and why the first is first."""
    found = []
    for first, second in pairwise(fighters):
        if first.initiative is None or first.initiative != second.initiative or first.group == (second.group or None):
            continue
        ahead, behind = (each.group_name if each.group else each.name for each in (first, second))
        if rank(first) > rank(second):
            why = msg("{first} goes before {second}, as the GM placed them.", first=ahead, second=behind)
        elif first.character.profile.quickness > second.character.profile.quickness:
            why = msg(
                "{first} goes before {second}, with the higher {attribute}.",
                first=ahead,
                second=behind,
                attribute=table.exchange.tie_breaker,
            )
        else:
            why = msg("{first} goes before {second}, having joined first.", first=ahead, second=behind)
        found.append((first, second, why))
    return found


def _suffer_conditions(table: Table, fighter: Fighter) -> None:
    for condition in fighter.conditions:
        if condition.damage and fighter.can_be_attacked:
            character, before, limbs = fighter.character, fighter.status, fighter.limbs
            part = condition.part if condition.part in character.profile.parts else None
            losses = character.profile.wound(character.tally, condition.damage, part=part, bare=True)
            fighter.score.taken += condition.damage
            what = msg(
                "{name} takes {amount} from {cause}", name=fighter.name, amount=condition.damage, cause=condition.name
            )
            table.log.write(with_losses(what, fighter, losses), fighter, tone="hit")
            table.log.maim(fighter, limbs)
            table.log.fall(fighter, before)


def end(table: Table) -> None:
    flow = table.flow
    flow.lap, flow.turn = 0, None
    for fighter in flow.fighters:
        for condition in [c for c in fighter.conditions if c.until is not None and c.until <= flow.round]:
            fighter.conditions.remove(condition)
            ended = named(condition.name)
            table.log.write(msg("{name}: {condition} ends.", name=fighter.name, condition=ended), fighter)
    for mechanic in table.having["end_round"]:
        mechanic.end_round()

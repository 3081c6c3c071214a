"""Undo goes back to a stored flow and subtracts one command's tally changes. It replays and sets off nothing."""

from collections.abc import Mapping
from typing import Any, Literal

from rules.fight import blows, engine
from rules.fight.commands import Command
from rules.fight.fighter import Fighter
from rules.fight.flow import Flow
from rules.fight.table import Table
from rules.schema import Id, new_id
from rules.tally import Change, Tally
from rules.text import Message, msg, named, plural, signed


class Undo(Command):
    type: Literal["undo"]
    entry: Id


def take_back(table: Table, present: Flow, changes: Mapping[str, Change]) -> None:
    """`table` holds the flow from before the command, with the characters as they are now."""
    flow = table.flow
    for fighter_id, change in changes.items():
        if fighter := table.by_id.get(fighter_id):
            fighter.character.tally.take_back(change)
    for mechanic in table.mechanics:
        mechanic.undo()
    table.settle()
    still_open = {prompt.origin: prompt.id for prompt in present.prompts}
    for prompt in flow.prompts:
        prompt.id = still_open.get(prompt.origin) or new_id()
    for now in present.fighters:
        if fighter := table.by_id.get(now.id):
            _keep_declarations(table, fighter, now, round_is_undone=flow.round < present.round)
    if flow.status == "running":
        _settle(table)
    table.log.entries.clear()


def _keep_declarations(table: Table, fighter: Fighter, now: Fighter, *, round_is_undone: bool) -> None:
    """A `ready` is no command that undo takes back. A round that is undone gives back what it had used up."""

    def keep(latest: Any, earlier: Any) -> Any:
        return latest or earlier if round_is_undone else latest

    fighter.next_face = keep(now.next_face, fighter.next_face)
    for mechanic in table.mechanics:
        mechanic.keep_declarations(fighter, now, keep)


def _settle(table: Table) -> None:
    flow = table.flow
    blows.drop_the_void(table)
    table.tidy()
    for blow in flow.blows:
        if all(prompt.fighter != blow.target for prompt in flow.prompts):
            table.ask("impact" if blow.stage == "damage" else blow.stage, blow.target, blow.id)
    engine.ask_next(table, may_begin_round=False)


def gives_back(fighter: Fighter, before: Tally) -> list[Message]:
    """What undoing a command would return to a fighter whose tally was `before`."""
    profile, now = fighter.character.profile, fighter.character.tally
    points = [
        (old.label, old.left - new.left) for old, new in zip(profile.gauges(before), profile.gauges(now), strict=True)
    ]
    shots = [(named(arm.name), now[arm.ammo_key] - before[arm.ammo_key]) for arm in profile.arms]
    spares = (
        {store.key: store.label for store in profile.stores(now) if store.kind == "gear"} if profile.sheet.gear else {}
    )
    shots += [(label, now[key] - before[key]) for key, label in spares.items()]
    name, status = fighter.character.name, profile.status(before)
    returns = [
        msg("{name} {amount} {what}", name=name, amount=signed(amount), what=label)
        for label, amount in (*points, *shots)
        if amount
    ]
    returns += [
        plural(
            "{name} loses {n} success in {skill}", "{name} loses {n} successes in {skill}", n, name=name, skill=skill
        )
        for skill, n in profile.successes_since(now, before)
    ]
    if status != fighter.status:
        returns.append(msg("{name}: {note}", name=name, note=profile.statuses[status].word))
    return returns

"""Whose turn it is: one action each, in order, round and round, until all are spent.

Each fighter remembers whether it has gone in this pass. So whoever is added, removed or moved, nobody is skipped and
nobody acts twice.
"""

from collections.abc import Iterator

from rules.fight.fighter import Fighter
from rules.fight.table import Table


def sequence(table: Table, lap: int) -> list[Fighter]:
    fighters = table.flow.fighters
    for mechanic in table.having["line_up"]:
        fighters = mechanic.line_up(fighters, lap)
    return fighters


def is_due(fighter: Fighter) -> bool:
    return not fighter.went and fighter.actions > fighter.spent and fighter.can_act


def actors(table: Table, leader: Fighter) -> list[Fighter]:
    """Those who act on one answer: the fighter, with all of its group that can."""
    if not leader.group:
        return [leader]
    mates = [mate for mate in table.group_of(leader) if mate is not leader and is_due(mate) and not mate.skips]
    for mechanic in table.having["acts_with"] if mates else ():
        mates = [mate for mate in mates if mechanic.acts_with(leader, mate)]
    return [leader, *mates]


def spend_turn(fighter: Fighter, actions: int = 1) -> None:
    fighter.spent += actions
    fighter.went = True


def give_turn(table: Table) -> bool:
    """Make sure that somebody is asked to act, or say that the round is over."""
    flow = table.flow
    holder = table.by_id.get(flow.turn or "")
    if holder is None or not is_due(holder):
        flow.prompts = []
        holder = _next(table)
    flow.turn = holder.id if holder else None
    if holder and not flow.prompts:
        table.ask("act", holder.id)
    return holder is not None


def _next(table: Table) -> Fighter | None:
    flow = table.flow
    while True:
        for fighter in sequence(table, flow.lap):
            if fighter.went:
                continue
            if is_due(fighter):
                if not fighter.skips:
                    return fighter
                fighter.skips -= 1
            fighter.went = True
        if not any(fighter.actions_left and fighter.can_act for fighter in flow.fighters):
            return None
        flow.lap += 1
        for fighter in flow.fighters:
            fighter.went = False
        for mechanic in table.having["begin_pass"]:
            mechanic.begin_pass()


def upcoming(table: Table) -> Iterator[tuple[int, Fighter]]:
    """The turns left in this round, from the present one, each with its pass. Nothing is changed."""
    flow = table.flow
    if not flow.lap:
        return
    left = {fighter.id: fighter.actions_left for fighter in flow.fighters if fighter.can_act}
    skips = {fighter.id: fighter.skips for fighter in flow.fighters}
    lap = flow.lap
    queue = [fighter for fighter in sequence(table, lap) if not fighter.went]
    queue.sort(key=lambda fighter: fighter.id != flow.turn)
    while any(left.values()):
        for fighter in queue:
            if not left.get(fighter.id):
                continue
            if skips[fighter.id]:
                skips[fighter.id] -= 1
            else:
                left[fighter.id] -= 1
                yield lap, fighter
        lap, queue = lap + 1, sequence(table, lap + 1)

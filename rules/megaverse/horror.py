"""Horror factor. As a round begins, each fighter or group saves once against the worst horror that is new to it."""

from typing import TYPE_CHECKING

from rules.fight.flow import Fighter
from rules.fight.telling import rolled
from rules.megaverse.checks import roll_save
from rules.text import msg

if TYPE_CHECKING:
    from rules.megaverse.exchange import Exchange


def new_horrors(exchange: "Exchange", fighter: Fighter) -> dict[str, int]:
    """The horror factor of each creature in sight that this fighter has not yet faced."""
    return {
        other.id: factor
        for other in exchange.table.flow.fighters
        if (factor := exchange.profile(other).sheet.horror_factor)
        and other.side != fighter.side
        and other.id not in fighter.faced
        and other.stands
        and not other.hidden
    }


def strike_fear(exchange: "Exchange") -> None:
    """Failing costs the initiative, one action, and the defence against that creature's next attack."""
    table = exchange.table
    if not any(exchange.profile(fighter).sheet.horror_factor for fighter in table.flow.fighters):
        return
    shaken: list[Fighter] = []
    for fighter in table.flow.fighters:
        horrors = new_horrors(exchange, fighter) if fighter.can_act else {}
        if not horrors:
            continue
        factor, face = max(horrors.values()), fighter.ready.save
        figures = exchange.profile(fighter).figures
        roll, saved = roll_save(figures, figures.bonus("horror"), factor, table.rng, [face] if face else None)
        name = fighter.group_name if fighter.group else fighter.name
        if saved:
            news = msg(
                "{name} masters the horror, {total} against {factor}", name=name, total=roll.total, factor=factor
            )
        else:
            news = msg(
                "{name} is seized by horror, {total} against {factor}", name=name, total=roll.total, factor=factor
            )
        table.log.write(news, fighter, tone="miss" if saved else "hit").lines = [rolled(news, roll, fighter)]
        for member in table.group_of(fighter):
            member.faced += horrors
            if not saved:
                member.spent, member.opening = member.spent + 1, None
                member.cowed_by = [creature for creature, its in horrors.items() if its == factor]
                shaken.append(member)
    table.flow.fighters = sorted(table.flow.fighters, key=lambda fighter: fighter in shaken)

"""Standing orders: how a blow is answered at quick pace without a question."""

from rules.fight.flow import Blow
from rules.fight.table import Table
from rules.views import Choice

NONE = "none"


def sensible(table: Table, blow: Blow, offered: list[Choice]) -> str:
    """What an NPC does: whatever is free, and its best paid answer only to a serious blow."""
    worthwhile = [choice for choice in offered if not choice.cost]
    if not worthwhile and (usual := [choice for choice in offered if not choice.is_rare]):
        worthwhile = usual if table.exchange.is_serious(blow) else []
    return best(worthwhile).key if worthwhile else NONE


def best(offered: list[Choice]) -> Choice:
    return offered[0] if len(offered) == 1 else max(offered, key=lambda choice: choice.odds or 0)


def answer(table: Table, blow: Blow, offered: list[Choice]) -> str | None:
    """The key of the choice that the target's orders make, or None if it is to be asked."""
    if table.flow.pace != "quick" or blow.stage == "save":
        return None
    target = table.by_id[blow.target]
    orders = target.character.orders
    order: str = orders.defend if blow.stage == "defend" else orders.impact
    if order == "auto":
        # A player is asked about any defence that costs an action, and about rolling with a serious blow.
        if target.is_pc and blow.stage == "defend" and all(choice.cost for choice in offered):
            return None
        how = sensible(table, blow, offered)
        if target.is_pc and any(choice.key == how and choice.cost for choice in offered):
            return None
    else:
        how = {"always": "roll", "never": NONE}.get(order, order)
    if how == NONE:
        return NONE
    return how if not orders.real_dice and any(choice.key == how for choice in offered) else None

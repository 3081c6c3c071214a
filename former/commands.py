"""What `rules.fight.commands` had."""

from typing import Any, Literal

from rules.fight import actions
from rules.fight.commands import Command
from rules.games import vocabulary

MODELS, BY_TYPE = vocabulary().models, vocabulary().by_type
Attack, BeginRound, Ready = BY_TYPE["attack"], BY_TYPE["begin_round"], BY_TYPE["ready"]


class Deed(actions.SimpleAct):
    type: Literal["break_free", "let_go", "pick_up"]


def read(data: dict[str, Any]) -> Command:
    return vocabulary().read(data)

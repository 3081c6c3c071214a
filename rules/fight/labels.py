"""A few words for a command, so that the undo button can say what it takes back."""

from rules.fight.commands import Command
from rules.fight.table import Table
from rules.text import Message, msg


def describe(table: Table, command: Command) -> Message:
    """Call this before the command is played."""
    asked = (prompt.fighter for prompt in table.flow.prompts if prompt.id == getattr(command, "prompt", None))
    fighter = table.by_id.get(next(asked, None) or str(getattr(command, "fighter", "")))
    name = fighter.character.name if fighter else ""
    labels = {
        "attack": msg("{name}’s attack", name=name),
        "defend": msg("{name}’s defence", name=name),
        "impact": msg("{name}’s answer to the blow", name=name),
        "damage": msg("the damage to {name}", name=name),
        "heal": msg("the healing of {name}", name=name),
        "remove": msg("the removal of {name}", name=name),
        "begin_round": table.exchange.round_name(table.flow.round + 1),
        "add": msg("the newcomers"),
        "reorder": msg("the new order"),
        "pace": msg("the change of pace"),
        "start": msg("the start of the fight"),
        "end": msg("the end of the fight"),
    }
    is_a_turn = hasattr(command, "prompt")
    return labels.get(
        command.type, msg("{name}’s turn", name=name) if is_a_turn else msg("the change to {name}", name=name)
    )

"""The values that no book would give, however plainly the text seemed to give them."""

from rules.megaverse import words
from rules.megaverse.imports.book import nouns
from rules.megaverse.imports.stated import Stated
from rules.text import Message, Param, msg

MOST = dict.fromkeys(words.ATTRIBUTES, 50) | {"ps": 80, "spd": 999}
MOST |= dict.fromkeys(("initiative", "strike", "parry", "dodge", "roll"), 25) | {"actions": 15}
LABELS = words.ATTRIBUTES | words.MODIFIABLE
MOST_CHANCE = 150


def doubts(stated: Stated) -> list[Message]:
    odd: list[tuple[Param, int]] = [
        (LABELS[key], value)
        for key, value in (stated.figures | stated.totals | stated.extras).items()
        if isinstance(value, int) and value > MOST.get(key, value)
    ]
    odd += [(name, chance) for name, chance in stated.chances.items() if chance > MOST_CHANCE]
    found = [
        msg("{name} is {value}, which is unusually high. Check it.", name=name, value=value) for name, value in odd
    ]
    return found + _body(stated)


def _body(stated: Stated) -> list[Message]:
    """Where a location has more points than the body, the main body may have been taken for one."""
    parts = [each for each in stated.sheet.get("locations", []) if not nouns.FIELD.search(each["name"])]
    body = stated.figures.get("max_mdc") or stated.figures.get("max_sdc") or 0
    largest = max(parts, key=lambda part: part["points"], default=None)
    if not largest or isinstance(body, str) or largest["points"] <= body:
        return []
    return [msg("{name} has more points than the main body. Check both.", name=largest["name"])]

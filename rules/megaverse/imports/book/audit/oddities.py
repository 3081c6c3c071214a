"""The values that no book would give, however plainly the text seemed to give them."""

from itertools import pairwise

from rules.megaverse import words
from rules.megaverse.imports.book import nouns
from rules.megaverse.imports.statblock.fields import LEAST_HORROR
from rules.megaverse.imports.stated import Stated
from rules.pasted import cut_in_two
from rules.text import Message, Param, msg

MOST = dict.fromkeys(words.ATTRIBUTES, 50) | {"ps": 80, "spd": 999}
MOST |= dict.fromkeys(("initiative", "strike", "parry", "dodge", "roll"), 25) | {"actions": 15}
LABELS = words.ATTRIBUTES | words.MODIFIABLE
MOST_CHANCE, LEAST_SCORES = 150, 5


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
    if 0 < (horror := stated.sheet.get("horror_factor") or 0) < LEAST_HORROR:
        found.append(
            msg("A Horror Factor of {value} is unusually low. Check that it is no bonus to save.", value=horror)
        )
    return found + _body(stated)


def _body(stated: Stated) -> list[Message]:
    """Where a location has more points than the body, the main body may have been taken for one."""
    parts = [each for each in stated.sheet.get("locations", []) if not nouns.FIELD.search(each["name"])]
    body = stated.figures.get("max_mdc") or stated.figures.get("max_sdc") or 0
    largest = max(parts, key=lambda part: part["points"], default=None)
    if not largest or isinstance(body, str) or largest["points"] <= body:
        return []
    return [msg("{name} has more points than the main body. Check both.", name=largest["name"])]


def warn_of_halves(found: list[Stated]) -> None:
    """A being with no attributes, below one that has those, may be the rest of it, unless each stands by itself."""
    for above, below in pairwise(found):
        scores = [len(each.figures.keys() & words.ATTRIBUTES.keys()) for each in (above, below)]
        all_of_both = "actions" in above.totals and ("actions" in below.totals or below.figures)
        if scores[0] > LEAST_SCORES and not scores[1] and below.kind != "object" and not all_of_both:
            above.warnings.append(cut_in_two(below.name))
            below.warnings.append(msg("This may be the rest of {name}, and no character of its own.", name=above.name))

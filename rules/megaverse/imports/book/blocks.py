"""Where one character ends and the next begins: at the name above a figure that has been given already."""

import re

from rules.megaverse import words
from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.terms import DESCRIPTIVE, is_a_name, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

BODY = {"max_hp", "max_mdc", "max_sdc", "alignment"}
MACHINE = {"crew", "model"}
MIND = {"iq", "me", "ma", "pb", "max_hp"}
SAME_CHARACTER = re.compile(
    r"\b(?:form|shape|mode|state|forme|stats|statistics|data|transformed|in|when|with|worlds?)\b", re.IGNORECASE
)
LOCATIONS = re.compile(
    r"(?:[ms]\.?d\.?c\.?|damage capacity) (?:by|per|par) (?:location|localisation)|(?P<rest>(?:other|hit) locations)",
    re.IGNORECASE,
)
A_BODY = re.compile(r"main body: [0-9,]+ [ms]\.?d\.?c\.?", re.IGNORECASE)


def _figures(text: str, labels: Labels) -> set[str]:
    """Of those that a character has one of, the ones with which this line begins."""
    if (kind := DESCRIPTIVE.get(key_of(labelled(text)[0]))) or ((found := LOCATIONS.match(text)) and not found["rest"]):
        return {kind or "max_mdc"} & (MACHINE | BODY)
    if A_BODY.fullmatch(text):
        return {"max_mdc"}
    fields = labels.split(layout.heading(text)[1])
    keys = {field.key for field in fields if field.value}
    is_own = fields and (fields[0].key or len(keys & words.ATTRIBUTES.keys()) > 2)
    return keys & (BODY | words.ATTRIBUTES.keys()) if is_own else set()


def _is_named(text: str, labels: Labels) -> bool:
    return labels.key(labelled(text)[0]) == "name"


def _is_a_belonging(text: str) -> bool:
    """A gap below one ends its owner's block, however like a name the heading above it looks."""
    return bool(items.DAMAGE.search(text) or items.RATING.search(text)) and not grammar.is_a_sentence(text)


def _start(lines: list[Line], first: int, last: int, labels: Labels, *, is_sure: bool) -> int | None:
    """The line from `first` to `last` at which a new block would begin."""
    rule = gap = None
    for place in range(last, first - 1, -1):
        text, above = lines[place].text, lines[place - 1].text
        if _is_named(text, labels):
            return place - 1 if place > first and is_a_name(above, labels) and not lines[place - 2].text else place
        is_listed = layout.heading(text)[0] in ("armour", "gear", "weapons")
        if is_listed and not is_sure:
            return None
        if gap and is_sure and (is_listed or _is_a_belonging(text)):
            return gap
        gap = gap or (place if text and not above else None)
        if text and is_a_name(text, labels) and not SAME_CHARACTER.search(text) and (is_sure or not above):
            if not is_sure and items.ARMOUR.search(text):
                return None
            return (
                place - 1
                if place > first + 1 and above and is_a_name(above, labels) and not lines[place - 2].text
                else place
            )
        rule = rule or (place if not text and lines[place].raw.strip() else None)
    return rule if is_sure else None


def cut(lines: list[Line], labels: Labels) -> list[list[Line]]:
    starts: list[int] = [0]
    seen: set[str] = set()
    after = 0
    for place, line in enumerate(lines):
        if line.quoted is not None or not (given := _figures(line.text, labels)):
            continue
        is_sure = bool(given & seen & (MIND | MACHINE | {"alignment"}) or (given & MACHINE and seen & MIND))
        is_sure |= len(given & seen) > 2 or ("max_hp" in given and "crew" in seen)
        is_of_another_kind = (given & MIND and seen & MACHINE) or ("max_hp" in given and "max_mdc" in seen)
        is_another = is_sure or given & seen or is_of_another_kind
        if is_another and (start := _start(lines, after, place, labels, is_sure=is_sure)) and start > starts[-1]:
            starts.append(start)
            seen = set()
        elif (
            not is_another
            and seen
            and (given == {"alignment"} or any(_is_named(each.text, labels) for each in lines[after : place + 1]))
        ):
            seen |= given  # Its name may yet turn out to begin a block.
            continue
        seen, after = seen | given, place + 1
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]

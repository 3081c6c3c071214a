"""A paste holds another character where a figure comes that the last one has already, or cannot have."""

import re

from rules.megaverse import words
from rules.megaverse.imports.book import locations, seams
from rules.megaverse.imports.book.terms import DESCRIPTIVE, LOCATIONS, LONGEST_NAME, key_of, labelled
from rules.megaverse.imports.statblock import layout, phrases
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

BODY = {"max_hp", "max_mdc", "max_sdc", "alignment"}
MACHINE = {"crew", "model"}
MIND = {"iq", "me", "ma", "pb", "max_hp"}
ITS_CREW = re.compile(r"^(?:Class|Classe|Type): .*\. (?:Crew|[ÉE]quipage): ")
FARTHEST, LEAST_ATTRIBUTES = 12, 7


def _is_a_main_body(text: str, labels: Labels) -> bool:
    if not locations.MAIN_BODY.search(text):
        return False
    return any(locations.rows(part, labels) for part in (text, labelled(text)[1], text.partition("; ")[0]))


def _figures(text: str, labels: Labels) -> set[str]:
    """Of those that a character has one of, the ones with which this line begins."""
    if (kind := DESCRIPTIVE.get(key_of(labelled(text)[0]))) or ((found := LOCATIONS.match(text)) and not found["rest"]):
        return {kind or "max_mdc"} & (MACHINE | BODY)
    if _is_a_main_body(text.replace("|", " "), labels):
        return {"max_mdc"}
    if ITS_CREW.search(text):
        return {"crew"}
    fields = labels.split(layout.heading(text)[1])
    keys = {field.key for field in fields if field.value}
    is_own = fields and (fields[0].key or phrases.LEVEL.match(text) or len(keys & words.ATTRIBUTES.keys()) > 2)
    return keys & (BODY | words.ATTRIBUTES.keys()) if is_own else set()


def cut(lines: list[Line], labels: Labels, *, is_ours: bool) -> list[list[Line]]:
    """In a text that Roundkeeper wrote, a quotation holds no figure."""
    starts, seen, is_in_a_list = [0], dict[str, int](), False
    for place, line in enumerate(lines):
        is_apart = labels.key(line.text) and any(below.text[:1].isdigit() for below in lines[place + 1 : place + 2])
        text = f"{line.text.rstrip(':')}: {lines[place + 1].text}" if is_apart else line.text
        if (is_ours and line.quoted is not None) or not (given := _figures(text, labels)):
            continue
        was_in_a_list, is_in_a_list = is_in_a_list, bool(LOCATIONS.match(text)) and not locations.MAIN_BODY.search(text)
        is_its_row = was_in_a_list and _is_a_main_body(text, labels)
        clashing, is_sure = _clash(set() if is_its_row else given, set(seen))
        below = lines[place : place + FARTHEST]
        if clashing == {"max_mdc"} == given and not _is_another_body(lines[seen["max_mdc"]].text, below):
            clashing = set()
        elif clashing == {"max_mdc"} and seen.keys().isdisjoint(MIND):
            is_sure = bool(LOCATIONS.match(text))  # Only a being wears an armour that has a list of its own.
        if clashing and (is_sure or given & {*clashing, "max_hp"} or _goes_on(below, labels)):
            gap = range(max(seen[key] for key in clashing) + 1, place + 1)
            start = seams.best(lines, starts[-1], gap, labels, is_sure=is_sure) or _at_a_gap(lines, gap, clashing)
            ends_its_paragraph = lines[place - 1].text and not any(each.text for each in below[1:2])
            if start and not (start == place and len(given) == 1 and ends_its_paragraph):
                starts.append(start)
                seen = {key: at for key, at in seen.items() if at >= start}
        seen |= dict.fromkeys(given, place)
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _at_a_gap(lines: list[Line], gap: range, clashing: set[str]) -> int | None:
    """Where most of the attributes come again and no title stands above them, their paragraph begins a block."""
    start = next((place for place in reversed(gap[-FARTHEST:]) if not lines[place - 1].text), None)
    if start is None or len(clashing) < LEAST_ATTRIBUTES:
        return None
    is_of_the_same = any(
        seams.OF_THE_SAME.search(line.text[:LONGEST_NAME]) for line in lines[max(0, start - 2) : gap.stop]
    )
    return None if is_of_the_same else start


def _is_another_body(earlier: str, below: list[Line]) -> bool:
    """A list of locations is of the same one if it has no main body, or one with the points that were given."""
    if not LOCATIONS.match(below[0].text):
        return True
    rows = below[:1] if labelled(below[0].text)[0] and labelled(below[0].text)[1] else below
    main = next((line.text for line in rows if locations.MAIN_BODY.search(line.text)), "")
    points = re.findall(r"[0-9][0-9,Dx+]*", earlier)
    return bool(LOCATIONS.match(earlier) or (main and not (points and points[0] in main)))


def _goes_on(below: list[Line], labels: Labels) -> bool:
    """Points of another kind are a second body's only if more of its figures follow."""
    keys = (field.key for line in below for field in labels.split(line.text) if field.value)
    return not {"actions", "horror_factor", "alignment", *words.ATTRIBUTES}.isdisjoint(keys) or any(
        locations.MAIN_BODY.search(line.text) for line in below
    )


def _clash(given: set[str], seen: set[str]) -> tuple[set[str], bool]:
    """Those of a block's figures that cannot stand beside these, and whether no armour could account for that."""
    again = given & seen
    if again & (MIND | MACHINE | {"alignment"}) or len(again) > 2:
        return again, True
    if given & MACHINE and seen & MIND:
        return seen & MIND, True
    if given & MIND and seen & MACHINE:
        return seen & MACHINE, "crew" in seen and ("max_hp" in given or len(given & MIND) > 1)
    other_body = {"max_mdc"} if given & {"max_hp", "max_sdc"} else {"max_hp"} if "max_mdc" in given else set()
    return again or seen & other_body, False

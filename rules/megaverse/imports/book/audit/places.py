"""The figures that were read, and that may be in the wrong place, since no label of the sheet vouches for them."""

import re
from itertools import pairwise

from rules import doubts
from rules.megaverse import words
from rules.megaverse.imports.book import grammar, measures, nouns
from rules.megaverse.imports.book.terms import DESCRIPTIVE, SENTENCES, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.draft import Draft
from rules.pasted import MOST_QUOTED, SECOND, Line

ONE_OF_EACH = {*words.ATTRIBUTES, "max_hp", "max_sdc", "max_mdc", "actions"}
A_VERB = re.compile(
    r"(?:spits|breathes|shoots|hurls|throws|explodes|bursts|drains|regrows|strikes|hits|burns|swings|who|whose)$"
)


def warn(draft: Draft, lines: list[Line]) -> None:
    """Once for each line, unless it has a warning already."""
    remarks = draft.remarks
    taken = {line for line, text in remarks.taken if text != draft.stated.name}
    unsure = _named_by_a_phrase(draft, lines) | _among_the_figures(draft, lines) | _beside_a_second_body(draft, lines)
    unsure |= _worn_by_a_machine(draft) | _with_a_penalty(draft, lines)
    first = {line.number: line.text for line in reversed(lines)}
    for number in sorted((unsure & taken) - doubts.doubted(remarks.warnings))[:MOST_QUOTED]:
        remarks.may_be_anothers(number, first[number])


def _named_by_a_phrase(draft: Draft, lines: list[Line]) -> set[int]:
    """A weapon or an armour that was taken from a sentence as if from a list, or has a verb for its name."""
    things = [each["name"].lower() for key in ("weapons", "armour") for each in draft.stated.sheet.get(key, [])]
    found = set()
    for line in (line for line in lines if things and measures.has_a_digit(line.text)):
        text = line.text.lower()
        for name in (name for name in things if name in text):
            figure = items.DAMAGE.search(line.text) or items.POINTS.search(line.text)
            before = layout.heading(line.text[: figure.start()] if figure else "")[1]
            label, value = labelled(before)
            section = layout.heading(line.text)[0]
            is_vouched_for = (section and section != "notes") or draft.labels.key(label) or key_of(label) in DESCRIPTIVE
            is_told = (
                (not is_vouched_for or SENTENCES.search(before))
                and name != label.lower()
                and grammar.is_a_sentence(value)
            )
            if is_told or A_VERB.match(name) or ": " in name:
                found.add(line.number)
    return found


def _worn_by_a_machine(draft: Draft) -> set[int]:
    """It is more likely its pilot's, or its cargo."""
    suits = draft.stated.sheet.get("armour", []) if draft.stated.kind == "object" else []
    worn = [suit["name"].lower() for suit in suits if not nouns.FIELD.search(suit["name"])]
    return {line for line, text in draft.remarks.taken for name in worn if name in text.lower()}


def _with_a_penalty(draft: Draft, lines: list[Line]) -> set[int]:
    """Under no heading or label of the sheet, it is more likely a victim's."""
    penalties = {str(value) for value in (draft.stated.totals | draft.stated.extras).values() if value < 0}
    if not penalties:
        return set()
    told = {line for line, text in draft.remarks.taken if any(map(text.__contains__, penalties))}
    loose = (line for line in lines if not (layout.heading(line.text)[0] or draft.labels.begins(line.text)))
    return {line.number for line in loose if line.number in told and line.text[:1] not in "+-"}


def _among_the_figures(draft: Draft, lines: list[Line]) -> set[int]:
    """Dice with no unit, under a label that names no weapon, may be one of the body's figures if one stands above."""
    unknown = {each["name"] for each in draft.stated.sheet.get("weapons", []) if not nouns.WEAPON.search(each["name"])}
    found = set()
    for above, line in pairwise(lines if unknown else ()):
        label, value = labelled(line.text)
        is_bare = (
            label in unknown
            and (dice := items.DAMAGE.match(value))
            and not items.TRAIT.match(value[dice.end() :].lstrip())
        )
        if is_bare and any(field.key not in ("", "actions", "damage") for field in draft.labels.split(above.text)):
            found.add(line.number)
    return found


def _beside_a_second_body(draft: Draft, lines: list[Line]) -> set[int]:
    """The lines of a later paragraph that gives the body's figures again, under their labels."""
    again = {
        doubts.line_of(warning)
        for warning in draft.remarks.warnings
        if warning.key == SECOND
        and any(each.key in ONE_OF_EACH for each in draft.labels.split(str(warning.params["text"])))
    }
    paragraphs: list[set[int]] = [set()]
    for above, line in pairwise(lines):
        paragraphs += [set()] * (not above.text)
        paragraphs[-1].add(line.number)
    return set().union(*(paragraph for paragraph in paragraphs[1:] if paragraph & again))

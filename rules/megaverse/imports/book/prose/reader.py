"""What sentences tell of a character or a machine, put on its sheet where no label has given it."""

import re
from collections.abc import Iterator
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, measures, natures
from rules.megaverse.imports.book.machines import OF_A_THING, is_a_thing
from rules.megaverse.imports.book.prose import (
    belief,
    bodies,
    machines,
    scores,
    sentences,
    skills,
    trainings,
    weapons,
)
from rules.megaverse.imports.book.prose.belief import BODY, OF_ITS_CREW, SPEEDS
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence, Standing
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, key_of, labelled
from rules.megaverse.imports.statblock import items, layout
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Labels
from rules.megaverse.imports.statblock.reader import says_in_addition
from rules.megaverse.imports.stated import Stated
from rules.pasted import Line, see_the_notes
from rules.text import fold

A_LINE = 100
LISTS = ("weapons", "armour", "locations", "resistances", "skills", "proficiencies", "physical_skills")
MONEY = re.compile(rf"{sentences.FIGURE} (?:million )?(?:credits?|creds|gold|gp|cr)\b", re.IGNORECASE)


def is_prose(lines: list[Line], labels: Labels) -> bool:
    """Whether more of its figures are in sentences than under labels."""
    told = under_labels = 0
    for text in (line.text for line in lines if measures.has_a_digit(line.text)):
        label = labelled(text)[0]
        is_known = labels.key(label) or key_of(label) in DESCRIPTIVE or key_of(label) in FACTS
        if not is_known and grammar.is_a_sentence(text):
            told += 1 + len(text) // A_LINE
        else:
            under_labels += bool(label or labels.begins(text) or text[0] in "+0123456789")
    return told > max(1, under_labels)


def read(draft: Draft, told: list[Line], described: list[Line]) -> tuple[set[int], set[int]]:
    """Gives the lines that it made use of, and those that are about somebody else.

    The `told` ones are under no label, and the `described` ones seemed to hold no figure of the sheet.
    """
    stated = draft.stated
    trusted = {line.number for line in (told if belief.is_labelled(stated) else [*told, *described])}
    every = list(sentences.cut(sorted([*told, *described], key=lambda line: line.number)))
    own, facts = _its_own(draft, every, trusted)
    theirs = {each.line for each in every} - {each.line for each in own}
    found = belief.believed(facts, own, stated, trusted)
    if not (stated.figures or any(fact.key in words.ATTRIBUTES or fact.key in BODY for fact in found)):
        return set(), theirs  # A story may well tell of three attacks, and be no stat block.
    single = sentences.best(fact for fact in found if fact.key not in LISTS)
    least = {key: Standing.PLAIN if stated.sheet.get(key) else Standing.DOUBTFUL for key in LISTS}
    listed = (fact for fact in found if fact.key in LISTS and fact.standing >= least[fact.key])
    draft.in_addition = any(says_in_addition(each.text) for each in own)
    new = [fact for fact in (*_seated(single, stated), *listed) if _put(draft, fact)]
    new += [fact for fact in _speeds(single, stated) if is_a_thing(stated) and _put(draft, fact)]
    draft.remarks.taken += [(fact.line, text) for fact in new for text in fact.more]
    if used := {fact.line for fact in new}:
        draft.remarks.told_in_sentences(sorted(used))
    unlabelled = {line.number for line in told}
    _warn_of_second_values(draft, [fact for fact in facts if fact.line in unlabelled])
    if sum(len(line.text) for line in (*told, *described)) > sentences.LONGEST_PROSE:
        draft.remarks.warn(see_the_notes(every[-1].line))
    return used, theirs


def _its_own(draft: Draft, told: list[Sentence], trusted: set[int]) -> tuple[list[Sentence], list[Fact]]:
    """The sentences that are about nobody else, and their facts."""
    facts = _facts(told, draft, trusted)
    if not (
        passages := belief.is_labelled(draft.stated) and belief.of_another_body(facts, told, draft.stated, trusted)
    ):
        return told, facts
    for passage in passages:
        draft.remarks.somebody_elses(passage[0].line, " ".join(sentence.text for sentence in passage))
    theirs = {id(sentence) for passage in passages for sentence in passage}
    own = [Sentence(each.line, each.paragraph, each.text) for each in told if id(each) not in theirs]
    return own, _facts(own, draft, trusted)


def _warn_of_second_values(draft: Draft, facts: list[Fact]) -> None:
    """Of those that no word gives to somebody else or to an earlier draft."""
    stated = draft.stated
    had = stated.figures | stated.totals | {key: stated.sheet.get(key) for key in ("level", "horror_factor")}
    for fact in facts:
        is_other = fact.key in BODY or had.get(fact.key) is not None
        if fact.standing >= Standing.PLAIN and is_other and had.get(fact.key) != fact.value:
            draft.remarks.may_hold_a_figure(fact.line, fact.text)


def _facts(told: list[Sentence], draft: Draft, trusted: set[int]) -> list[Fact]:
    """In the order of the text. The readers that are surest of their figures go first."""
    index, found = skills.index_of(tuple(skill.name for skill in draft.library.skills)), list[Fact]()
    is_a_machine = not draft.stated.sheet.keys().isdisjoint({"seats", "model"})
    for sentence in told:
        found += _natures(sentence)
        has_a_number = measures.has_a_number(sentence.text)
        for price in MONEY.finditer(sentence.text) if grammar.mentions(sentence.text, "cr gold gp") else ():
            sentence.blank(*price.span())
        if has_a_number:
            found += [*scores.bonuses(sentence, draft.labels), *machines.speeds(sentence), *scores.counts(sentence)]
        found += scores.particulars(sentence)
        found += scores.scores(sentence, draft.labels) if has_a_number else ()
        found += machines.seats(sentence)
        is_heard = sentence.line in trusted and not is_a_machine and not _is_a_list(sentence)
        found += (*skills.read(sentence, index), *trainings.read(sentence, draft.library)) if is_heard else ()
    found += weapons.read(told)
    has_parts = (
        is_a_machine or "locations" in draft.stated.sheet or any(fact.key in ("crew", "seats") for fact in found)
    )
    listing = {each.line + later for each in told if bodies.ANY_UNIT.search(each.text) for later in range(3)}
    for sentence in (each for each in told if measures.has_a_number(each.rest)):
        found += bodies.points(sentence, are_listed=has_parts or sentence.line in listing)
    return sorted(found, key=lambda fact: fact.line)


def _is_a_list(sentence: Sentence) -> bool:
    """Of skills, which were read under their heading."""
    section, rest = layout.heading(sentence.text)
    return section in words.SKILL_KINDS and not grammar.is_a_sentence(rest)


def _natures(sentence: Sentence) -> Iterator[Fact]:
    found = [("resistances", each) for each in natures.resistances(sentence.text)]
    if regeneration := natures.regeneration(sentence.text):
        found.append(("regeneration", regeneration))
    for key, (value, text) in found:
        start = sentence.text.find(text)
        yield sentence.fact(key, value, start, start + len(text), may_name_victims=key == "resistances")


def _seated(single: dict[str, Fact], stated: Stated) -> list[Fact]:
    """With the crew and the passengers as a machine's seats, and without the speeds."""
    facts = dict(single)
    if aboard := [facts.pop(key) for key in ("crew", "passengers") if key in facts]:
        count = sum(fact.value for fact in aboard) + ("crew" not in single)
        summed = aboard[0]._replace(key="seats", value=count, more=(aboard[-1].text,))
        is_later = "seats" not in facts or facts["seats"].line > summed.line + 1
        facts["seats"] = summed if is_later else facts["seats"]
    has = {*facts, *stated.figures}
    is_a_machine = has & {*BODY} and not has & ({*words.ATTRIBUTES, "max_hp"} - OF_A_THING)
    skipped = OF_ITS_CREW if is_a_machine and "seats" in facts else {"seats"}
    return [fact for key, fact in facts.items() if key not in {*skipped, "pace", "other", *SPEEDS}]


def _speeds(single: dict[str, Fact], stated: Stated) -> list[Fact]:
    """One with no way of moving is on the ground, unless a label has given any."""
    pace = single.get("pace") if stated.sheet.keys().isdisjoint(SPEEDS) else None
    return [*(single[key] for key in SPEEDS if key in single), *([pace._replace(key="speed_kmh")] if pace else [])]


def _put(draft: Draft, fact: Fact) -> bool:
    """Says whether it was new."""
    stated, (key, value, _standing, draft.remarks.line, text, _more) = draft.stated, fact
    if key == "skills":
        name, chance = value
        return name not in stated.chances and items.skill(draft, f"{name} {chance}%", "related")
    if key in LISTS:
        return not any(_is_the_same(value, had) for had in stated.sheet.get(key, [])) and draft.add(key, value, text)
    if key in {*stated.sheet, *stated.figures, *stated.totals, *stated.extras}:
        return False
    if key in words.ATTRIBUTES or key.startswith("max_"):
        draft.figure(key, value, text)
    elif key == "actions" or (draft.labels.bonus_key(key) and key != "horror_factor"):
        draft.bonus(key, value, text)
    else:
        draft.field(key, value, text)
    return True


def _is_the_same(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """A weapon may be named more shortly the second time."""
    short, long = sorted((fold(each["kind"] if "kind" in each else each["name"]) for each in (one, other)), key=len)
    return short == long or ("damage" in one and one["damage"] == other["damage"] and short in long)

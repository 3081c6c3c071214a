"""What sentences tell of a character or a machine, put on its sheet where no label has given it."""

import re
from collections.abc import Iterator
from typing import Any

from rules.megaverse import words
from rules.megaverse.imports.book import grammar, measures, natures
from rules.megaverse.imports.book.machines import OF_A_THING, is_a_thing
from rules.megaverse.imports.book.prose import (
    bodies,
    machines,
    scores,
    sentences,
    skills,
    trainings,
    weapons,
)
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence, Standing
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, key_of, labelled
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Labels
from rules.megaverse.imports.stated import Stated
from rules.pasted import Line, see_the_notes
from rules.text import fold

A_LINE = 100
BODY = ("max_hp", "max_sdc", "max_mdc")
LISTS = ("weapons", "armour", "locations", "resistances", "skills", "proficiencies", "physical_skills")
SPEEDS = ("speed_kmh", "fly_kmh")
IN_PASSING = {"resistances", "regeneration", "strength", "horror_factor", "max_ppe", "max_isp", *SPEEDS}
"""All that is believed of a description, once labels have given the figures."""
OF_ITS_CREW = {"level", "alignment", "actions", "occ", "hand_to_hand"}
OF_THE_LIVING = {*words.ATTRIBUTES.keys() - OF_A_THING, "max_hp", "max_isp", "skills", "armour"}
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
            under_labels += bool(label or labels.begins(text))
    return told > max(1, under_labels)


def read(draft: Draft, told: list[Line], described: list[Line]) -> tuple[set[int], set[int]]:
    """Gives the lines that it made use of, and those that are about somebody else.

    The `told` ones are under no label, and the `described` ones seemed to hold no figure of the sheet.
    """
    stated = draft.stated
    has_a_body = not stated.figures.keys().isdisjoint(BODY)
    is_labelled = has_a_body and (len(stated.figures.keys() & words.ATTRIBUTES.keys()) > 3 or "seats" in stated.sheet)
    trusted = {line.number for line in (told if is_labelled else [*told, *described])}
    every = list(sentences.cut(sorted([*told, *described], key=lambda line: line.number)))
    facts, unlabelled = _facts(every, draft), {line.number for line in told}
    passages = _of_another_body(stated, every, [fact for fact in facts if is_labelled and fact.line in unlabelled])
    for passage in passages:
        draft.remarks.somebody_elses(passage[0].line, " ".join(sentence.text for sentence in passage))
    theirs = {(each.line, each.text) for passage in passages for each in passage}
    own = [Sentence(each.line, each.paragraph, each.text) for each in every if (each.line, each.text) not in theirs]
    facts, wholly_theirs = (
        _facts(own, draft) if theirs else facts,
        {line for line, _text in theirs} - {each.line for each in own},
    )
    found = _believed(facts, stated, trusted, is_labelled=is_labelled)
    if not (stated.figures or any(fact.key in words.ATTRIBUTES or fact.key in BODY for fact in found)):
        return set(), wholly_theirs  # A story may well tell of three attacks, and be no stat block.
    single = sentences.best(fact for fact in found if fact.key not in LISTS)
    listed = (fact for fact in found if fact.key in LISTS and fact.standing)
    new = [fact for fact in (*_seated(single, stated), *listed) if _put(draft, fact)]
    new += [fact for fact in _speeds(single, stated) if is_a_thing(stated) and _put(draft, fact)]
    draft.remarks.taken += [(fact.line, text) for fact in new for text in fact.more]
    if used := {fact.line for fact in new}:
        draft.remarks.told_in_sentences(sorted(used))
    _warn_of_second_values(draft, [fact for fact in facts if fact.line in unlabelled])
    if sum(len(line.text) for line in (*told, *described)) > sentences.LONGEST_PROSE:
        draft.remarks.warn(see_the_notes(every[-1].line))
    return used, wholly_theirs


def _of_another_body(stated: Stated, told: list[Sentence], facts: list[Fact]) -> list[list[Sentence]]:
    """A paragraph is another's from where it gives points that the labels gave otherwise, and so is a laser in it."""
    had, passages = {key: stated.figures[key] for key in BODY if key in stated.figures}, dict[int, list[Sentence]]()
    telling = {fact.line for fact in facts if fact.standing >= Standing.PLAIN}
    for fact in (fact for fact in facts if fact.key in BODY and fact.standing < Standing.PRESENT):
        is_other = had.get(fact.key, fact.value) != fact.value or (fact.key == "max_mdc") != ("max_mdc" in had)
        if is_other and fact.line in telling - passages.keys():
            paragraph = [sentence for sentence in told if sentence.line == fact.line]
            start = [fact.text in each.text for each in paragraph].index(True)
            is_the_subject = not start and paragraph[0].text.startswith(("It has", "He has", "She has"))
            passages[fact.line] = [] if is_the_subject else paragraph[start:]
    return list(filter(None, passages.values()))


def _warn_of_second_values(draft: Draft, facts: list[Fact]) -> None:
    """Of those that no word gives to somebody else or to an earlier draft."""
    stated = draft.stated
    had = stated.figures | stated.totals | {key: stated.sheet.get(key) for key in ("level", "horror_factor")}
    for fact in facts:
        is_other = fact.key in BODY or had.get(fact.key) is not None
        if fact.standing >= Standing.PLAIN and is_other and had.get(fact.key) != fact.value:
            draft.remarks.may_hold_a_figure(fact.line, fact.text)


def _facts(told: list[Sentence], draft: Draft) -> list[Fact]:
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
        found += () if is_a_machine else (*skills.read(sentence, index), *trainings.read(sentence, draft.library))
    found += weapons.read(told)
    has_parts = (
        is_a_machine or "locations" in draft.stated.sheet or any(fact.key in ("crew", "seats") for fact in found)
    )
    listing = {each.line + later for each in told if bodies.ANY_UNIT.search(each.text) for later in range(3)}
    for sentence in (each for each in told if measures.has_a_number(each.rest)):
        found += bodies.points(sentence, are_listed=has_parts or sentence.line in listing)
    return sorted(found, key=lambda fact: fact.line)


def _natures(sentence: Sentence) -> Iterator[Fact]:
    found = [("resistances", each) for each in natures.resistances(sentence.text)]
    if regeneration := natures.regeneration(sentence.text):
        found.append(("regeneration", regeneration))
    for key, (value, text) in found:
        start = sentence.text.find(text)
        yield sentence.fact(key, value, start, start + len(text), may_name_victims=key == "resistances")


def _believed(found: list[Fact], stated: Stated, trusted: set[int], *, is_labelled: bool) -> list[Fact]:
    """A body has M.D.C., or else hit points and S.D.C. Those of the other kind are somebody else's."""
    had = stated.figures.keys() & BODY
    told = sorted((fact for fact in found if fact.key in BODY), key=lambda fact: fact.standing < Standing.PLAIN)
    is_mega = "max_mdc" in (had or [fact.key for fact in told[:1]])
    barred = {"max_hp", "max_sdc"} if is_mega else {"max_mdc"}
    if is_labelled and "seats" in stated.sheet:
        barred |= OF_ITS_CREW | OF_THE_LIVING
    if is_labelled:
        barred |= ({"armour"} & stated.sheet.keys()) | (set() if is_mega else {"locations"})
    in_passing = IN_PASSING if had else {*IN_PASSING, *BODY}
    return [fact for fact in found if fact.key not in barred and (fact.line in trusted or fact.key in in_passing)]


def _seated(single: dict[str, Fact], stated: Stated) -> list[Fact]:
    """With the crew and the passengers as a machine's seats, and without the speeds."""
    facts = dict(single)
    if aboard := [facts.pop(key) for key in ("crew", "passengers") if key in facts]:
        count = sum(fact.value for fact in aboard) + ("crew" not in single)
        facts.setdefault("seats", aboard[0]._replace(key="seats", value=count, more=(aboard[-1].text,)))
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

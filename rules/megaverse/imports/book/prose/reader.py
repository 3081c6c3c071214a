"""What sentences tell of a character or a machine, put on its sheet where no label has given it."""

import re
from collections.abc import Iterator

from rules.megaverse import words
from rules.megaverse.imports.book import machines, natures, second_look
from rules.megaverse.imports.book.prose import bodies, grammar, scores, sentences, skills, weapons
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence, Standing
from rules.megaverse.imports.book.terms import DESCRIPTIVE, FACTS, key_of, labelled
from rules.megaverse.imports.statblock import items
from rules.megaverse.imports.statblock.draft import Draft
from rules.megaverse.imports.statblock.labels import Labels
from rules.pasted import Line

A_LINE = 100
BODY = ("max_hp", "max_sdc", "max_mdc")
LISTS = ("weapons", "armour", "locations", "resistances", "skills")
SPEEDS = ("speed_kmh", "fly_kmh")
IN_PASSING = {"resistances", "regeneration", "strength", "horror_factor", "max_ppe", "max_isp", *BODY, *SPEEDS}
"""All that is believed of a description, once labels have given the figures."""
MONEY = re.compile(rf"{sentences.FIGURE} (?:million )?(?:credits?|creds|gold|gp|cr)\b", re.IGNORECASE)


def is_prose(lines: list[Line], labels: Labels) -> bool:
    """Whether more of its figures are in sentences than under labels."""
    told = under_labels = 0
    for line in (line for line in lines if re.search("[0-9]", line.text)):
        label = labelled(line.text)[0]
        if labels.key(label) or key_of(label) in DESCRIPTIVE or key_of(label) in FACTS or not grammar.is_a_sentence(line.text):
            under_labels += bool(label or any(field.key for field in labels.split(line.text)[:1]))
        else:
            told += 1 + len(line.text) // A_LINE
    return told > max(1, under_labels)


def facts(told: list[Sentence], draft: Draft) -> list[Fact]:
    """In the order of the text. The readers that are surest of their figures go first."""
    index, found = skills.index_of(tuple(skill.name for skill in draft.library.skills)), list[Fact]()
    for sentence in told:
        for price in MONEY.finditer(sentence.text):
            sentence.blank(*price.span())
        found += [*_natures(sentence), *scores.bonuses(sentence, draft.labels), *bodies.speeds(sentence)]
        found += [*scores.particulars(sentence), *scores.scores(sentence, draft.labels), *bodies.seats(sentence)]
        found += skills.read(sentence, index)
    found += weapons.read(told)
    listing = {sentence.line + later for sentence in told if bodies.ANY_UNIT.search(sentence.text) for later in range(3)}
    for sentence in told:
        found += bodies.points(sentence, are_listed=sentence.line in listing or "seats" in draft.stated.sheet or "locations" in draft.stated.sheet)
    return sorted(found, key=lambda fact: fact.line)


def _natures(sentence: Sentence) -> Iterator[Fact]:
    found = [("resistances", each) for each in natures.resistances(sentence.text)]
    if regeneration := natures.regeneration(sentence.text):
        found.append(("regeneration", regeneration))
    for key, (value, text) in found:
        start = sentence.text.find(text)
        yield sentence.fact(key, value, start, start + len(text), may_name_victims=key == "resistances")


def read(draft: Draft, told: list[Line], described: list[Line]) -> set[int]:
    """Gives the lines that it made use of.

    The `told` ones are under no label, and the `described` ones seemed to hold no figure of the sheet.
    """
    stated = draft.stated
    has_a_body = not stated.figures.keys().isdisjoint(BODY)
    is_labelled = has_a_body and (len(stated.figures.keys() & words.ATTRIBUTES.keys()) > 3 or "seats" in stated.sheet)
    trusted = {line.number for line in (told if is_labelled else [*told, *described])}
    every = list(sentences.cut(sorted([*told, *described])))
    found = [fact for fact in facts(every, draft) if fact.line in trusted or fact.key in IN_PASSING]
    found = _of_one_body(found, [key for key in BODY if key in stated.figures], trusted)
    if is_labelled:
        barred = {"armour"} & stated.sheet.keys() | ({"locations"} if "max_mdc" not in stated.figures else set())
        found = [fact for fact in found if fact.key not in barred]
    single = sentences.best(fact for fact in found if fact.key not in LISTS)
    lines = set()
    for fact in (*_seated(single, is_a_machine=machines.is_a_thing(stated)), *(fact for fact in found if fact.key in LISTS and fact.standing)):
        draft.remarks.line = fact.line
        if _put(draft, fact):
            lines.add(fact.line)
    if machines.is_a_thing(stated):
        lines |= _move(draft, single)
    if lines:
        draft.remarks.told_in_sentences(sorted(lines))
    second_look.warn_of_what_is_lacking(draft, every, trusted & (lines | {each.number for each in told if grammar.is_a_sentence(each.text)}))
    return lines


def _of_one_body(found: list[Fact], had: list[str], trusted: set[int]) -> list[Fact]:
    """A body has M.D.C., or else hit points and S.D.C. Those of the other kind are somebody else's."""
    told = sorted((fact for fact in found if fact.key in BODY), key=lambda fact: fact.standing < Standing.PLAIN)
    is_mega = "max_mdc" in (had or [fact.key for fact in told[:1]])
    return [
        fact
        for fact in found
        if fact.key not in BODY or ((fact.key == "max_mdc") == is_mega and (not had or fact.line in trusted))
    ]


def _seated(single: dict[str, Fact], *, is_a_machine: bool) -> list[Fact]:
    """With the crew and the passengers as seats, and without the speeds."""
    aboard = [single[key] for key in ("crew", "passengers") if key in single]
    seats = [aboard[0]._replace(key="seats", value=sum(fact.value for fact in aboard) + ("crew" not in single))] if aboard else []
    skipped = {"crew", "passengers", "pace", "other", *SPEEDS}
    if single.keys() & {*words.ATTRIBUTES, "max_hp"} - machines.OF_A_THING or not single.keys() & BODY:
        skipped |= set() if is_a_machine else {"seats"}
    elif seats or "seats" in single:
        skipped |= {"level", "alignment", "actions"}  # They are its crew's.
    return [fact for fact in (*single.values(), *seats) if fact.key not in skipped]


def _move(draft: Draft, single: dict[str, Fact]) -> set[int]:
    """A speed with no way of moving is on the ground."""
    lines = set()
    for key, fact in (("speed_kmh", single.get("speed_kmh") or single.get("pace")), ("fly_kmh", single.get("fly_kmh"))):
        if fact and key not in draft.stated.sheet and not (fact.key == "pace" and draft.stated.sheet.keys() & SPEEDS):
            draft.remarks.line = fact.line
            draft.field(key, fact.value, fact.text)
            lines.add(fact.line)
    return lines


def _put(draft: Draft, fact: Fact) -> bool:
    """Says whether it was new."""
    stated, (key, value, _standing, _line, text) = draft.stated, fact
    if key == "skills":
        name, chance = value
        return name not in stated.chances and items.skill(draft, f"{name} {chance}%", "related")
    if key == "resistances":
        return all(value["kind"] != had["kind"] for had in stated.sheet.get(key, [])) and draft.add(key, value, text)
    if key in LISTS:
        had = (each["name"].lower() for each in stated.sheet.get(key, []) if each.get("damage") == value.get("damage"))
        name = value["name"].lower()
        return not (draft.has(key, name) or (key == "weapons" and any(name in each or each in name for each in had))) and draft.add(key, value, text)
    if key in {*stated.sheet, *stated.figures, *stated.totals, *stated.extras}:
        return False
    if key in words.ATTRIBUTES or key.startswith("max_"):
        draft.figure(key, value, text)
    elif key == "actions" or (draft.labels.bonus_key(key) and key != "horror_factor"):
        draft.bonus(key, value, text)
    elif key == "seats" and stated.figures.keys() - machines.OF_A_THING:
        return False
    else:
        draft.field(key, value, text)
    return True

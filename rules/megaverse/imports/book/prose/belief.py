"""Which of the facts that sentences give are the subject's, beside what labels have given."""

import re

from rules.megaverse import words
from rules.megaverse.imports.book import grammar
from rules.megaverse.imports.book.machines import OF_A_THING
from rules.megaverse.imports.book.prose.sentences import Fact, Sentence, Standing
from rules.megaverse.imports.statblock import layout
from rules.megaverse.imports.stated import Stated

BODY = ("max_hp", "max_sdc", "max_mdc")
SPEEDS = ("speed_kmh", "fly_kmh")
IN_PASSING = {"resistances", "regeneration", "strength", "horror_factor", "max_ppe", "max_isp", *SPEEDS}
"""All that is believed of a description, once labels have given the figures."""
OF_ITS_CREW = {"level", "alignment", "actions", "occ", "hand_to_hand"}
OF_THE_LIVING = {*words.ATTRIBUTES.keys() - OF_A_THING, "max_hp", "max_isp", "skills", "armour"}
A_MISHAP = re.compile(r"\b(?:crash|fall|explosion|collision|chute|(?:fuel|gas) tank|réservoir)$", re.IGNORECASE)
SAID_OF_IT = {
    "level": re.compile(r"(?:^|, )(?!I )[A-Z][^()]{0,60}\b(?:is|'s) (?:now |currently )?(?:an? )?$|\best .{0,30}$"),
    "natural_rating": re.compile(r"\b(?:natural|hide|skin|scales?|shell|s?he|it|its|his|her|they)\b", re.IGNORECASE),
    "armour": re.compile(
        r"\b(?:wears?|wearing|worn|wore|clad|ha[sv]e?|his|her|its|carries|porte)\b|^(?:s?he|it"
        r"|they) .*\bin\b",
        re.IGNORECASE,
    ),
}
"""A stat block's prose often mentions these of others, so they count only after such words."""


def is_labelled(stated: Stated) -> bool:
    has_a_body = not stated.figures.keys().isdisjoint(BODY)
    return has_a_body and (len(stated.figures.keys() & words.ATTRIBUTES.keys()) > 3 or "seats" in stated.sheet)


def believed(found: list[Fact], told: list[Sentence], stated: Stated, trusted: set[int]) -> list[Fact]:
    """A body has M.D.C., or else hit points and S.D.C. Those of the other kind are somebody else's."""
    had = stated.figures.keys() & BODY
    listed = {each.line for each in told if not grammar.is_a_sentence(each.text)}
    bodies = [fact for fact in found if fact.key in BODY]
    bodies.sort(key=lambda fact: (fact.standing < Standing.PLAIN, fact.key != "max_hp" or fact.line not in listed))
    is_mega = "max_mdc" in (had or [fact.key for fact in bodies[:1]])
    barred = {"max_hp", "max_sdc"} if is_mega else {"max_mdc"}
    barred |= {"locations"} if "max_hp" in {*had, *(fact.key for fact in bodies[:1])} else set()
    if is_labelled(stated):
        barred |= ({"armour", "locations"} & stated.sheet.keys()) | (set() if is_mega else {"locations"})
        barred |= OF_ITS_CREW | OF_THE_LIVING if "seats" in stated.sheet else set()
        found = [fact for fact in found if fact.key not in SAID_OF_IT or _is_said_of_it(fact, told)]
    found = [fact for fact in found if fact.key != "weapons" or _is_a_weapon(fact.value["name"])]
    in_passing = IN_PASSING if had else {*IN_PASSING, *BODY}
    return [fact for fact in found if fact.key not in barred and (fact.line in trusted or fact.key in in_passing)]


def _is_a_weapon(name: str) -> bool:
    return not (layout.heading(name)[0] or A_MISHAP.search(name))


def _is_said_of_it(fact: Fact, told: list[Sentence]) -> bool:
    text = _from(fact, told)[0].text
    before = text.partition(fact.text)[0]
    is_listed = not grammar.is_a_sentence(f"{before}.") and not before.startswith(("A ", "An "))
    return is_listed or bool(SAID_OF_IT[fact.key].search(before + fact.text * (fact.key == "natural_rating")))


def _from(fact: Fact, told: list[Sentence]) -> list[Sentence]:
    """Its sentence, and the rest of its paragraph."""
    paragraph = [sentence for sentence in told if sentence.line == fact.line]
    return paragraph[[fact.text in each.text for each in paragraph].index(True) :]


def of_another_body(found: list[Fact], told: list[Sentence], stated: Stated, trusted: set[int]) -> list[list[Sentence]]:
    """A paragraph is another's from where it gives points that the labels gave otherwise, and so is a laser in it."""
    had, passages = {key: stated.figures[key] for key in BODY if key in stated.figures}, dict[int, list[Sentence]]()
    plain = (fact for fact in found if fact.standing >= Standing.PLAIN)
    telling = {fact.line for fact in plain if fact.line in trusted or fact.key in IN_PASSING}
    for fact in (fact for fact in found if fact.key in BODY and fact.standing < Standing.PRESENT):
        is_other = had.get(fact.key, fact.value) != fact.value or (fact.key == "max_mdc") != ("max_mdc" in had)
        if is_other and fact.line in telling - passages.keys():
            passage = _from(fact, told)
            is_first = passage[0] is next(each for each in told if each.line == fact.line)
            is_the_subject = is_first and passage[0].text.startswith(("It has", "He has", "She has"))
            passages[fact.line] = [] if is_the_subject else passage
    return list(filter(None, passages.values()))

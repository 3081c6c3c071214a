"""What a line such as "Espionage: Tracking only (+5%)" lets a class pick as related skills."""

import re
from typing import Any, NamedTuple

from rules.megaverse.imports.book.terms import BRACKETS
from rules.megaverse.imports.statblock import items, skills
from rules.megaverse.models.library import Library
from rules.text import fold

A_BONUS = r"\+ ?([0-9]{1,2}) ?(?:%|\)?$)"
BONUS = re.compile(rf"{A_BONUS}(?: (?:to|on|for) ([^();]+?)(?: only)?(?=[);.]|$))?")
EXCEPT = re.compile(r"(?:any|all|toutes?)\W+(?:except(?: for)?|but(?: not)?|excluding|sauf) (.+)", re.IGNORECASE)
IN_FRENCH = {"physique": "Physical", "technique": "Technical", "militaire": "Military", "pilotage": "Pilot"}
IN_FRENCH |= {"nature": "Wilderness", "survie": "Wilderness"}
"""Words that French books have, beside the library's own."""
WHOLE = re.compile(r"(?:any|all|toutes?)?\W*$", re.IGNORECASE)


class Opening(NamedTuple):
    bonus: int | None
    """That of the whole category. None, if only the `named` skills are open."""
    named: dict[str, int]
    barred: list[Any]
    """Skills and physical skills."""
    is_exact: bool
    """If not, it opens more than the line does."""


def read(category: str, told: str, library: Library) -> Opening:
    bonus, named, is_exact = 0, dict[str, int](), True
    for found in BONUS.finditer(told):
        some, are_known = _skills(found[2], category, library) if found[2] else ([], True)
        bonus, is_exact = bonus if found[2] else int(found[1]), is_exact and are_known
        named |= {skill.id: int(found[1]) for skill in some}
    limit = BONUS.sub("", re.sub(r"\((?:no|not) ([^()]*)\)", r"except \1", told, flags=re.IGNORECASE))
    limit = BRACKETS.sub("", limit).strip(items.EDGES)
    if WHOLE.match(limit):
        return Opening(bonus, named, [], is_exact)
    if excepted := EXCEPT.match(limit):
        barred, are_known = _skills(excepted[1], category, library, or_physical=True)
        return Opening(bonus, named, barred, is_exact and are_known)
    only, are_known = _skills(re.sub(r"^[Oo]nly | (?:only|seulement|uniquement)$", "", limit), category, library)
    if are_known:
        return Opening(None, {skill.id: bonus for skill in only} | named, [], is_exact)
    return Opening(bonus, named, [], is_exact=False)


def _skills(told: str, category: str, library: Library, *, or_physical: bool = False) -> tuple[list[Any], bool]:
    """And whether that is all of them. An "and" may be part of a name."""

    def called(name: str) -> list[Any]:
        physical = or_physical and library.find("physical_skills", name.strip(items.EDGES))
        return [*_called(name, category, library), *([physical] if physical else [])]

    found: list[list[Any]] = []
    for part in re.split(r",(?: and| or)? | or | ou ", told):
        found += [whole] if (whole := called(part)) else map(called, re.split(" and | et | & ", part))
    return [skill for some in found for skill in some], all(found)


def named_by(label: str, library: Library) -> str | None:
    """The category that a label names, in either language, and in the singular or the plural."""
    word = fold(label)
    word = fold(IN_FRENCH.get(word.removesuffix("s"), word))
    return next((c for c in library.skill_categories if {word, word[:-1]} & set(map(fold, library.spellings(c)))), None)


def _called(name: str, category: str, library: Library) -> list[Any]:
    """A word such as "Lore" or "Basic" stands for each skill of the category whose name begins with it."""
    name = fold(name.strip(items.EDGES))
    name = "mathematics" if name == "math" else name
    own = (skill for skill in library.skills if fold(skill.category or "") == fold(category))
    family = [skill for skill in own if re.match(rf"{re.escape(name)}s?(?::| |$)", fold(skill.name))]
    entry = skills.entry_for(name, library) or skills.like(name, library)
    is_a_family = not entry or all(":" in skill.name or skill is entry for skill in family)
    return family if family and is_a_family else [entry] * bool(entry)

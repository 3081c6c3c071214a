"""Making a character: completing a sheet, the 75 creation points, and rolling one at random."""

from collections import Counter
from random import Random
from typing import Any

from rules.dice import parse
from rules.errors import Refusal
from rules.sheet import Kind
from rules.text import Message, msg, named
from rules.universom import words
from rules.universom.figures import Figures
from rules.universom.library import Library
from rules.universom.sheet import Sheet

ATTRIBUTE_DICE, BEAUTY_DICE = parse("2d8+2"), parse("5d10")
CREATION_POINTS, BLOCK = 75, 5


def _needs_boldness(library: Library) -> bool:
    return "boldness" in library.physique or any("boldness" in skill.formula for skill in library.skills)


def needed_attributes(library: Library, kind: Kind) -> list[str]:
    return [key for key in words.ATTRIBUTES if key != "boldness" or kind == "npc" or _needs_boldness(library)]


def complete(sheet: Sheet, kind: Kind, library: Library, rng: Random) -> None:
    if kind == "object":
        if not sheet.points:
            raise Refusal(msg("An object needs its points."), "points")
        return
    if sheet.attributes is None:
        raise Refusal(msg("A character needs its attributes."), "attributes")
    for key in needed_attributes(library, kind):
        if getattr(sheet.attributes, key) is None:
            setattr(sheet.attributes, key, ATTRIBUTE_DICE.roll(rng).total)
    sheet.training, sheet.earned, sheet.protection = (
        {key: value for key, value in points.items() if value}
        for points in (sheet.training, sheet.earned, sheet.protection)
    )
    check_training(sheet, library)


def check_training(sheet: Sheet, library: Library) -> None:
    for skill, points in sheet.training.items():
        if points % BLOCK:
            name = library.name_of("skills", skill)
            cause = msg("Creation points come in fives, and {name} has {points}.", name=named(name), points=points)
            raise Refusal(cause, f"training.{name}")
    if (spent := sum(sheet.training.values())) > CREATION_POINTS:
        raise Refusal(
            msg("There are {most} creation points to spread, not {spent}.", most=CREATION_POINTS, spent=spent),
            "training",
        )


def warnings(figures: Figures) -> list[Message]:
    sheet, found = figures.sheet, []
    if sheet.attributes is None:
        return []
    for key, value in sheet.attributes:
        dice, name = (BEAUTY_DICE, words.BEAUTY) if key == "beauty" else (ATTRIBUTE_DICE, words.ATTRIBUTES[key])
        if value is not None and not dice.lowest <= value <= dice.highest:
            found.append(msg("{name} is {value}, which {dice} cannot roll.", name=name, value=value, dice=dice.text))
    if sheet.attributes.boldness is None and _needs_boldness(figures.library):
        found.append(msg("A formula of this campaign uses boldness, which this sheet lacks."))
    group = figures.ethnic_group
    if group and group.species and sheet.species and group.species != sheet.species:
        found.append(msg("{name} is an ethnic group of another species.", name=named(group.name)))
    return found + _spare_protections(figures)


def _spare_protections(figures: Figures) -> list[Message]:
    spares = list(figures.protections)
    for worn in figures.worn.values():
        spares.remove(worn)
    return [
        msg(
            "{spare} is only carried, since {worn} covers the same parts.",
            spare=named(spare.name),
            worn=named(figures.worn[spare.place].name),
        )
        for spare in spares
    ]


def random_sheet(library: Library, rng: Random) -> dict[str, Any]:
    """A crew member, trained in its weapons and a handful of trades."""

    def one(entries: list[Any]) -> list[Any]:
        return [rng.choice(entries)] if entries else []

    species = one(library.species + library.species[:1] * len(library.species))
    groups = one(
        [group for group in library.ethnic_groups if not group.species or group.species in [s.id for s in species]]
    )
    weapons = one([w for w in library.weapons if w.reach == "melee"]) + one(
        [w for w in library.weapons if w.reach != "melee"]
    )
    trades = rng.sample(library.skills, min(4, len(library.skills)))
    skills = [weapon.skill for weapon in weapons if weapon.skill] + [skill.id for skill in trades]
    blocks = Counter((skills + rng.choices(skills, k=CREATION_POINTS))[: CREATION_POINTS // BLOCK] if skills else [])
    return {
        "attributes": {"boldness": ATTRIBUTE_DICE.roll(rng).total, "beauty": BEAUTY_DICE.roll(rng).total},
        "species": next((entry.id for entry in species), None),
        "ethnic_group": next((entry.id for entry in groups), None),
        "training": {skill: count * BLOCK for skill, count in blocks.items()},
        "weapons": [weapon.model_dump(exclude={"id"}) for weapon in weapons],
        "worn": [entry.id for entry in one(library.protections)],
    }

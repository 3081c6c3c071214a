"""What a source says of a character, and the sheet on which those numbers hold under the campaign's rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.found import Found
from rules.library import Library
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.making import creatures
from rules.megaverse.making.creatures import AUTO_DODGE
from rules.megaverse.models.sheet import Creature, Sheet
from rules.rulebook import Rulebook
from rules.sheet import Kind
from rules.tally import Tally
from rules.text import Message, fold, msg, named

AVERAGE = 10
LONGEST_NAME, LONGEST_NOTES = 80, 50_000
ROLLED_IF_MISSING = {"max_hp": words.HP, "max_sdc": words.SDC}


@dataclass
class Stated:
    name: str = ""
    kind: Kind | None = None
    """Unless it is said, a creature given in dice is an NPC, and anybody else a player character."""
    figures: dict[str, int | str] = field(default_factory=dict)
    """Attributes and points (`max_hp` and its like): numbers, or dice such as `1d4x10` or `pe+12`."""
    sheet: dict[str, Any] = field(default_factory=dict)
    """Any other fields of the sheet, as input."""
    totals: dict[str, int] = field(default_factory=dict)
    """Actions, bonuses and saves, by key, with everything counted in."""
    extras: dict[str, int] = field(default_factory=dict)
    """The same, where they are said to be in addition to attribute bonuses."""
    chances: dict[str, int] = field(default_factory=dict)
    """Skills' percentages by name. A skill that `sheet` does not list is added."""
    seconds: dict[str, int] = field(default_factory=dict)
    """The second percentage of those that have two."""
    armour_left: dict[int, int] = field(default_factory=dict)
    """The points left in a damaged layer, by its place in the list."""
    with_bonus: set[str] = field(default_factory=set)
    """The names of the weapons whose dice are stated with the bonus to damage in them."""
    proficiency_bonuses: dict[str, list[int]] = field(default_factory=dict)
    """Those that stand in brackets after a W.P., by its name."""
    notes: list[str] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    taken: list[tuple[int, str]] = field(default_factory=list)
    """As in `Found`."""


def realise(stated: Stated, book: Rulebook, rng: Random) -> Found:
    """The player's numbers win: where the rules would give another, the gap stays on the sheet, "as imported"."""
    warnings = list(stated.warnings)
    dice = {key: value for key, value in stated.figures.items() if isinstance(value, str)}
    kind = stated.kind or ("npc" if dice else "pc")
    numbers: dict[str, int] = {key: value for key, value in stated.figures.items() if isinstance(value, int)}
    physical = [{"counted": "gains" not in skill} | skill for skill in stated.sheet.get("physical_skills", [])]
    lists = {"physical_skills": physical, "skills": _skills(stated, book)}
    numbers = _before_gains(numbers, physical, stated.sheet.get("modifiers", []), book)
    if kind != "object":
        warnings += _assumed(stated)
        numbers = dict.fromkeys(words.ATTRIBUTES, AVERAGE) | numbers
    creature = Creature.read({"dice": dice, "totals": list(stated.totals)}) if dice else None
    numbers |= creatures.roll(creature, numbers, rng) if creature else {}
    attributes = {key: numbers.pop(key) for key in words.ATTRIBUTES if key in numbers}
    notes = "\n".join(filter(None, [stated.sheet.get("notes"), *stated.notes]))
    if len(notes) > LONGEST_NOTES:
        warnings.append(msg("The notes were cut at {most} characters.", most=LONGEST_NOTES))
    given = stated.sheet | numbers | {"notes": notes[:LONGEST_NOTES], "attributes": attributes or None}
    given |= {"creature": creature and creature.dump()} | lists
    sheet = Sheet.load(book.admit(given, kind, rng))
    _keep_totals(stated, sheet, book)
    _keep_the_dodge(stated, sheet, book)
    _take_the_bonus_out(stated, sheet, book)
    warnings += unknown_proficiencies(
        [*(p.name for p in sheet.proficiencies), *(w.proficiency for w in sheet.weapons)], book.library
    )
    warnings += _other_bonuses(stated, sheet, book)
    tally = Tally()
    for place, left in stated.armour_left.items():
        tally.add(f"armour:{sheet.armour[place].id}", sheet.armour[place].points - max(0, left))
    name = stated.name[:LONGEST_NAME].strip()
    return Found(
        name,
        kind,
        Sheet.read(sheet.dump()).dump(),
        tally,
        warnings,
        kind_is_assumed=not stated.kind,
        taken=stated.taken,
    )


def unknown_proficiencies(names: Iterable[str | None], library: Library) -> list[Message]:
    lacking = (name for name in dict.fromkeys(names) if name and not library.find("proficiencies", name))
    return [msg("W.P. {name} is not in the library, so it gives no bonus.", name=name) for name in lacking]


def _other_bonuses(stated: Stated, sheet: Sheet, book: Any) -> list[Message]:
    """A W.P. gives what the library says for its degree, whatever the source has beside it."""
    found, figures = [], Figures(sheet, book.library, book.switches)
    for name, told in stated.proficiency_bonuses.items():
        strike, parry = (figures.proficiency(name, use).value for use in ("strike", "parry"))
        others = [f"+{bonus}" for bonus in told if bonus not in (strike, parry)]
        if others and (family := book.library.find("proficiencies", name)):
            found.append(
                msg(
                    "W.P. {name} gives +{strike} to strike and +{parry} to parry here. Not read: {figures}.",
                    figures=others,
                    name=named(family.name),
                    strike=strike,
                    parry=parry,
                )
            )
    return found


def _assumed(stated: Stated) -> list[Message]:
    found = []
    if missing := [label for key, label in words.ATTRIBUTES.items() if key not in stated.figures]:
        found.append(msg("Not given, and so set to {value}: {names}.", value=AVERAGE, names=missing))
    unsaid = [label for key, label in ROLLED_IF_MISSING.items() if key not in stated.figures]
    if unsaid and not stated.figures.get("max_mdc"):
        found.append(msg("Not given, and so rolled: {names}.", names=unsaid))
    return found


def _before_gains(totals: dict[str, int], physical: list[Any], modifiers: list[Any], book: Any) -> dict[str, int]:
    """A source states totals, and the sheet holds what they were before physical skills and modifiers."""
    if not modifiers and all(skill["counted"] for skill in physical):
        return totals
    bare = Sheet.read({"attributes": {}, "physical_skills": physical, "modifiers": modifiers})
    added = Figures(bare, book.library, book.switches)
    gains = added.attributes | {"max_sdc": added.max_sdc}
    return {key: total - gains[key].total if key in gains else total for key, total in totals.items()}


def _skills(stated: Stated, book: Rulebook) -> list[dict[str, Any]]:
    skills = [dict(skill) for skill in stated.sheet.get("skills", [])]
    listed = {fold(skill["name"]) for skill in skills}
    for name, chance in stated.chances.items():
        if fold(name) not in listed:
            skills.append(
                {"name": name} if book.library.find("skills", name) else {"name": name, "base": chance, "step": 0}
            )
    return skills


def _take_the_bonus_out(stated: Stated, sheet: Sheet, book: Any) -> None:
    """The rules add it again. Where P.S. is rolled, all that is added to the dice stands for it."""
    for weapon in (each for each in sheet.weapons if each.name in stated.with_bonus):
        dice, _plus, added = weapon.damage.rpartition("+")
        if dice and added.isdecimal() and weapon.reach == "melee" and not weapon.mega:
            bonus = Figures(sheet, book.library, book.switches).bonus("damage").total
            left = 0 if isinstance(stated.figures.get("ps"), str) else int(added) - bonus
            weapon.damage = f"{dice}{left:+}" if left else dice


def _but_the_dodge(bonuses: dict[str, int]) -> dict[str, int]:
    return {key: value for key, value in bonuses.items() if key != AUTO_DODGE}


def _keep_the_dodge(stated: Stated, sheet: Sheet, book: Any) -> None:
    """An automatic one takes no modifier, so the sheet's own bonus makes up what P.P. and training do not give."""
    total, extra = stated.totals.get(AUTO_DODGE), stated.extras.get(AUTO_DODGE)
    if total is not None or extra is not None:
        figures = Figures(sheet, book.library, book.switches)
        own = (extra or 0) if total is None else total - figures.prowess.total
        sheet.auto_dodge = own - sum(step.auto_dodge or 0 for step in figures.training)


def _keep_totals(stated: Stated, sheet: Sheet, book: Any) -> None:
    def figures() -> Figures:
        return Figures(sheet, book.library, book.switches)

    now = figures()
    with_attributes = {
        key: value + sum(t.value for t in now.bonus(key).terms if t.label in words.ATTRIBUTES.values())
        for key, value in _but_the_dodge(stated.extras).items()
    }
    creatures.close_gaps(now, with_attributes | _but_the_dodge(stated.totals))
    chances = {fold(book.library.name_of("skills", name)): chance for name, chance in stated.chances.items()}
    now = figures()
    for skill in sheet.skills:
        chance = chances.get(fold(book.library.name_of("skills", skill.name)))
        if chance is not None and now.degree(skill.learned_at) and chance != now.skill(skill).chance.total:
            skill.imported = True  # First, since it lifts the cap.
            skill.adjustment += chance - now.skill(skill).chance.total
    seconds = {fold(book.library.name_of("skills", name)): chance for name, chance in stated.seconds.items()}
    for skill in sheet.skills:
        second, figure = seconds.get(fold(book.library.name_of("skills", skill.name))), now.skill(skill)
        if second is not None and not (figure.second and max(0, figure.second.total) == second):
            skill.second_gap = second - figure.chance.total

"""Making a character: rolling attributes, completing a sheet from paper, and rolling one at random."""

from random import Random
from typing import Any

from rules.dice import D6, Formula, parse
from rules.errors import Refusal
from rules.megaverse import words
from rules.megaverse.figures import Figures
from rules.megaverse.levels import least_xp, level_for
from rules.megaverse.library import Library
from rules.megaverse.sheet import PhysicalSkill, Sheet
from rules.megaverse.switches import Switches
from rules.sheet import Kind
from rules.text import Message, fold, msg, named

MARTIAL_SDC = parse("3d6")


def roll_attribute(switches: Switches, rng: Random) -> list[int]:
    """The faces that make up one attribute."""
    faces = [D6.roll(rng).face for _ in range(4 if switches.attribute_method == "best_three_of_four" else 3)]
    if len(faces) == 4:
        faces.remove(min(faces))
    if sum(faces) >= switches.exceptional_from:
        faces.append(D6.roll(rng).face)
        if switches.exceptional_chain and faces[-1] == 6:
            faces.append(D6.roll(rng).face)
    return faces


def complete(sheet: Sheet, kind: Kind, library: Library, switches: Switches, rng: Random) -> None:
    if kind == "object":
        if not (sheet.max_sdc or sheet.max_mdc):
            raise Refusal(msg("An object needs its S.D.C. or its M.D.C."), "max_sdc")
        return
    if sheet.attributes is None:
        raise Refusal(msg("A character needs its attributes."), "attributes")
    for key, value in sheet.attributes:
        if value is None:
            setattr(sheet.attributes, key, sum(roll_attribute(switches, rng)))
    sheet.level = sheet.level or level_for(sheet.xp or 0, library.xp_table)
    if sheet.xp is None:
        sheet.xp = least_xp(sheet.level, library.xp_table)
    _sort_out_physical_skills(sheet, library, rng)
    if not sheet.max_mdc:
        if sheet.max_hp is None:
            hit_dice = sum(D6.roll(rng).face for _ in range(sheet.level))
            sheet.max_hp = Figures(sheet, library, switches).attribute("pe") + hit_dice
        if sheet.max_sdc is None:
            sheet.max_sdc = D6.roll(rng).total


def _sort_out_physical_skills(sheet: Sheet, library: Library, rng: Random) -> None:
    """On paper they stand among the other skills. Each counts once, and rolls its dice once."""
    physical = {skill.name: skill for skill in sheet.physical_skills}
    for skill in list(sheet.skills):
        entry = library.find("physical_skills", skill.name)
        if entry and not skill.base and not library.find("skills", skill.name):
            sheet.skills = [other for other in sheet.skills if other is not skill]
            physical.setdefault(entry.id, PhysicalSkill(name=entry.id))
    sheet.physical_skills = list(physical.values())
    for trained in sheet.physical_skills:
        if trained.gains is None:
            build = library.find("physical_skills", trained.name).build
            trained.gains = {key: parse(dice).roll(rng).total for key, dice in build if dice}


def warnings(sheet: Sheet, library: Library) -> list[Message]:
    """The rules of creation that a sheet breaks. Paper sheets often do, so these are never refusals."""
    if sheet.level is None:
        return []
    found = []
    if (earned := level_for(sheet.xp or 0, library.xp_table)) != sheet.level:
        found.append(msg("{xp} XP is level {earned}, not {level}.", xp=sheet.xp or 0, earned=earned, level=sheet.level))
    seen: set[str] = set()
    for skill in sheet.skills:
        name = named(library.name_of("skills", skill.name))
        if fold(skill.name) in seen:
            found.append(msg("{name} is listed twice. The last one counts.", name=name))
        seen.add(fold(skill.name))
        if skill.base is None and not library.find("skills", skill.name):
            found.append(msg("{name} is not in the library, and has no base of its own.", name=name))
        if skill.kind == "secondary" and skill.bonus:
            found.append(msg("{name} is a secondary skill, so its class bonus does not count.", name=name))
    found += [
        msg("W.P. {name} is not in the library, so it gives no bonus.", name=proficiency.name)
        for proficiency in sheet.proficiencies
        if not library.find("proficiencies", proficiency.name)
    ]
    learned = [(library.name_of("skills", s.name), s.learned_at) for s in sheet.skills]
    learned += [(library.name_of("proficiencies", p.name), p.learned_at) for p in sheet.proficiencies]
    if style := sheet.hand_to_hand:
        learned.append((library.name_of("styles", style.style), style.learned_at))
    return found + [
        msg("{name} is learned at level {at}, so it does not count yet.", name=named(name), at=at)
        for name, at in learned
        if at > sheet.level
    ]


def random_sheet(library: Library, rng: Random) -> dict[str, Any]:
    """A first-level adventurer, armed for an S.D.C. world."""

    def some(entries: list[Any], count: int) -> list[Any]:
        return rng.sample(entries, min(count, len(entries)))

    is_martial = rng.random() < 0.5
    sdc: Formula = MARTIAL_SDC if is_martial else D6
    ordinary = [weapon for weapon in library.weapons if not weapon.mega]
    weapons = some([w for w in ordinary if w.reach == "melee"], 1) + some(
        [w for w in ordinary if w.reach != "melee"], 1
    )
    styles = some(library.styles if is_martial else library.styles[:1], 1)
    kinds = ["class"] * 4 + ["related"] * 3 + ["secondary"] * 2
    return {
        "attributes": {},
        "alignment": rng.choice(list(words.ALIGNMENTS)[:4]),
        "max_sdc": sdc.roll(rng).total,
        "hand_to_hand": {"style": styles[0].id} if styles else None,
        "proficiencies": [{"name": family} for family in dict.fromkeys(w.proficiency for w in weapons) if family],
        "physical_skills": [{"name": skill.id} for skill in some(library.physical_skills, 1 + is_martial)],
        "skills": [
            {"name": skill.id, "kind": kind, "bonus": 10 if kind == "class" else 0}
            for skill, kind in zip(some(library.skills, len(kinds)), kinds, strict=False)
        ],
        "weapons": [weapon.model_dump(exclude={"id"}) for weapon in weapons],
        "armour": [suit.model_dump(exclude={"id"}) for suit in some([a for a in library.armour if not a.mega], 1)],
    }

"""Making a character: rolling attributes, completing a sheet from paper, and rolling one at random."""

from random import Random
from typing import Any

from rules.dice import D6, Roll, Sum, Term, parse
from rules.errors import Refusal
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.levels import least_xp, level_for
from rules.megaverse.character.machines import check_mounts
from rules.megaverse.models.callings import Calling
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import PhysicalSkill, Sheet, Skill
from rules.megaverse.switches import Switches
from rules.sheet import Kind
from rules.text import msg

USUAL_PICKS = {"class": 4, "related": 6, "secondary": 2}
"""For a random character whose class sets none."""


def roll_attribute(switches: Switches, rng: Random, dice: str | None = None) -> Roll:
    """One attribute, with every die that was thrown. A species' own `dice` earn no exceptional die."""
    if dice:
        return parse(dice).roll(rng)
    faces = [D6.roll(rng).face for _ in range(4 if switches.attribute_method == "best_three_of_four" else 3)]
    dropped = Sum(Term(msg("lowest die dropped"), -min(faces) if len(faces) == 4 else 0))
    if sum(faces) + dropped.total >= switches.exceptional_from:
        faces.append(D6.roll(rng).face)
        if switches.exceptional_chain and faces[-1] == 6:
            faces.append(D6.roll(rng).face)
    return Roll(parse(f"{len(faces)}d6"), faces, typed=False, bonus=dropped, total=sum(faces) + dropped.total)


def species_dice(sheet: Sheet, library: Library) -> dict[str, str]:
    species = library.find("species", sheet.species or "")
    return species.dice if species else {}


def sdc_dice(calling: Calling | None) -> str:
    return (calling.sdc or ("3d6" if calling.martial else "1d6")) if calling else "1d6"


def complete(sheet: Sheet, kind: Kind, library: Library, switches: Switches, rng: Random) -> None:
    if kind == "object":
        if not (sheet.max_sdc or sheet.max_mdc):
            raise Refusal(msg("An object needs its S.D.C. or its M.D.C."), "max_sdc")
        check_mounts(sheet)
        return
    if sheet.attributes is None:
        raise Refusal(msg("A character needs its attributes."), "attributes")
    dice = species_dice(sheet, library)
    rolled = {
        key: roll_attribute(switches, rng, dice.get(key)).total for key, given in sheet.attributes if given is None
    }
    xp_table = Figures(sheet, library, switches).xp_table
    sheet.level = sheet.level or level_for(sheet.xp or 0, xp_table)
    if sheet.xp is None:
        sheet.xp = least_xp(sheet.level, xp_table)
    _sort_out_physical_skills(sheet, library, rng)
    sheet.attributes = sheet.attributes.model_copy(
        update={key: score + _counted(sheet, key) for key, score in rolled.items()}
    )
    _roll_pools(Figures(sheet, library, switches), rng)


def _counted(sheet: Sheet, key: Any) -> int:
    """The gains that are said to be in a figure already. One that is rolled here does not hold them yet."""
    return sum(skill.gains.get(key, 0) for skill in sheet.physical_skills if skill.counted and skill.gains)


def _roll_pools(figures: Figures, rng: Random) -> None:
    sheet, calling = figures.sheet, figures.calling

    def roll(dice: str | None) -> int | None:
        return max(0, parse(dice).roll(rng).total) if dice else None

    def grown(pool: str, first: int | None) -> int | None:
        each = getattr(calling.each_level, pool) if calling else None
        return None if first is None else first + sum(roll(each) or 0 for _ in range(figures.level - 1))

    species = figures.library.find("species", sheet.species or "")
    if species and sheet.max_hp is None and sheet.max_mdc is None:
        sheet.max_mdc = grown("mdc", roll(species.mdc))
        if sheet.natural_rating is None:
            sheet.natural_rating = species.natural_rating
    if not sheet.max_mdc:
        if sheet.max_hp is None:
            sheet.max_hp = figures.attribute("pe") + sum(D6.roll(rng).face for _ in range(figures.level))
        if sheet.max_sdc is None:
            sheet.max_sdc = grown("sdc", (roll(sdc_dice(calling)) or 0) + _counted(sheet, "sdc"))
    if calling and sheet.max_ppe is None and (calling.ppe or calling.ppe_from_pe):
        sheet.max_ppe = grown("ppe", (roll(calling.ppe) or 0) + calling.ppe_from_pe * figures.attribute("pe"))
    if calling and sheet.max_isp is None and (calling.isp or calling.isp_from_me):
        sheet.max_isp = grown("isp", (roll(calling.isp) or 0) + calling.isp_from_me * figures.attribute("me"))


def is_physical(skill: Skill, library: Library) -> bool:
    return bool(library.find("physical_skills", skill.name)) and not (skill.base or library.find("skills", skill.name))


def _sort_out_physical_skills(sheet: Sheet, library: Library, rng: Random) -> None:
    """On paper they stand among the other skills. Each counts once, and rolls its dice once."""
    physical = {skill.name: skill for skill in sheet.physical_skills}
    for skill in list(sheet.skills):
        if is_physical(skill, library):
            entry = library.find("physical_skills", skill.name)
            sheet.skills = [other for other in sheet.skills if other is not skill]
            physical.setdefault(entry.id, PhysicalSkill(name=entry.id))
    sheet.physical_skills = list(physical.values())
    for trained in sheet.physical_skills:
        if trained.gains is None:
            build = library.find("physical_skills", trained.name).build
            trained.gains = {key: parse(dice).roll(rng).total for key, dice in build if dice}


def random_sheet(library: Library, switches: Switches, rng: Random) -> dict[str, Any]:
    """A first-level adventurer of a class whose minimums it meets, armed for an S.D.C. world."""

    def some(entries: list[Any], count: int) -> list[Any]:
        return rng.sample(entries, min(count, len(entries)))

    scores = {key: roll_attribute(switches, rng).total for key in words.ATTRIBUTES}
    fitting = [c for c in library.classes if all(scores[key] >= least for key, least in c.minimums.items())]
    calling = rng.choice(fitting) if fitting else None
    ordinary = [weapon for weapon in library.weapons if not weapon.mega]
    weapons = some([w for w in ordinary if w.reach == "melee"], 1) + some(
        [w for w in ordinary if w.reach != "melee"], 1
    )
    style = library.find("styles", calling.style or "") if calling else next(iter(library.styles), None)
    sheet = {"attributes": scores, "occ": calling and calling.id}
    picks = Figures(Sheet.read(sheet), library, switches).pick_balance or USUAL_PICKS
    related = ["related"] * picks["related"]
    families = [family for family in dict.fromkeys(w.proficiency for w in weapons) if family][: len(related)]
    allowed = [each for each in library.physical_skills if not calling or each.id not in calling.barred_physical_skills]
    physical = some(allowed, min(1 + bool(calling and calling.martial), len(related) - len(families)))
    kinds = ["class"] * picks["class"] + related[len(families) + len(physical) :] + ["secondary"] * picks["secondary"]
    favoured = calling.skill_bonuses if calling else {}
    open_to_it = [
        s
        for s in library.skills
        if not calling or s.id in favoured or calling.related_bonus(s.id, s.category) is not None
    ]
    skills = sorted(some(open_to_it, len(open_to_it)), key=lambda skill: skill.id not in favoured)
    if calling:
        families = list(dict.fromkeys([*calling.proficiencies, *families]))
    trained = dict.fromkeys([*(calling.physical_skills if calling else ()), *(skill.id for skill in physical)])
    return sheet | {
        "alignment": rng.choice(list(words.ALIGNMENTS)[:4]),
        "hand_to_hand": {"style": style.id} if style else None,
        "proficiencies": [{"name": family} for family in families],
        "physical_skills": [{"name": name} for name in trained],
        "skills": [{"name": skill.id, "kind": kind} for skill, kind in zip(skills, kinds, strict=False)],
        "weapons": [weapon.model_dump(exclude={"id"}) for weapon in weapons],
        "armour": [suit.model_dump(exclude={"id"}) for suit in some([a for a in library.armour if not a.mega], 1)],
    }

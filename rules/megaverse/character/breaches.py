"""The rules of creation that a sheet breaks."""

from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.levels import level_for
from rules.text import Message, fold, msg, named, plural


def _class_warnings(figures: Figures) -> list[Message]:
    missed = [
        msg(
            "{name} needs {attribute} {least}, not {value}.",
            name=named(calling.name),
            attribute=words.ATTRIBUTES[key],
            least=least,
            value=figures.attribute(key),
        )
        for calling in figures.callings
        for key, least in figures.shortfalls(calling).items()
    ]
    return missed + [
        plural(
            "{kind}: {n} skill more than the class allows.",
            "{kind}: {n} skills more than the class allows.",
            -balance,
            kind=words.SKILL_KINDS[kind],
        )
        for kind, balance in figures.pick_balance.items()
        if balance < 0
    ]


def outside_its_categories(name: Message) -> Message:
    return msg("{name} is outside the categories from which this class picks related skills.", name=name)


def warnings(figures: Figures) -> list[Message]:
    """Paper sheets often break a rule, so these are never refusals."""
    sheet, library, found = figures.sheet, figures.library, _class_warnings(figures)
    if sheet.level is None:
        return found
    if (earned := level_for(sheet.xp or 0, figures.xp_table)) != sheet.level:
        found.append(msg("{xp} XP is level {earned}, not {level}.", xp=sheet.xp or 0, earned=earned, level=sheet.level))
    seen: set[str] = set()
    for skill in sheet.skills:
        name = named(library.name_of("skills", skill.name))
        if fold(skill.name) in seen:
            found.append(msg("{name} is listed twice. The last one counts.", name=name))
        seen.add(fold(skill.name))
        if skill.base is None and not library.find("skills", skill.name):
            found.append(msg("{name} is not in the library, and has no base of its own.", name=name))
        if skill.kind == "related" and not skill.imported and figures.category_bonus(skill.name) is None:
            found.append(outside_its_categories(name))
        if skill.kind == "secondary" and skill.bonus:
            found.append(msg("{name} is a secondary skill, so its class bonus does not count.", name=name))
    found += [
        msg("This class may not learn {name}.", name=named(library.name_of("physical_skills", skill.name)))
        for skill in sheet.physical_skills
        if figures.bars(skill.name)
    ]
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

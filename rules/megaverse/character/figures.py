"""Every number that follows from a Megaverse sheet, each as a sum that can explain itself."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.dice import Sum, Term
from rules.megaverse import words
from rules.megaverse.models.callings import Calling
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.library import Library, Save
from rules.megaverse.models.sheet import Sheet, Skill
from rules.megaverse.models.training import Degree
from rules.megaverse.switches import Switches
from rules.text import Message, msg, named, percent, plural
from rules.views import Stat

BEST_CHANCE = 98


@dataclass(slots=True)
class SkillFigure:
    name: str
    kind: Message
    degree: int
    chance: Sum
    second: Sum | None = None
    """Of a skill with two chances."""

    @property
    def text(self) -> Message:
        first = percent(self.chance.total)
        return msg("{first} / {second}", first=first, second=percent(self.second.total)) if self.second else first

    @property
    def second_name(self) -> str:
        """What a check calls the second."""
        return f"{self.name} (second)"

    @property
    def chances(self) -> list[tuple[str, Message, Sum]]:
        """Each with its name and its label."""
        label = named(self.name)
        second = [(self.second_name, msg("{name}, second chance", name=label), self.second)] if self.second else []
        return [(self.name, label, self.chance), *second]


@dataclass(slots=True)
class SaveFigure:
    key: str
    name: str
    target: int | None
    bonus: Sum


class Figures:
    def __init__(self, sheet: Sheet, library: Library, switches: Switches, drills: Sequence[Gains] = ()) -> None:
        """`drills` are what training adds at the controls of a machine."""
        self.sheet, self.library, self.switches, self.drills = sheet, library, switches, drills
        self.level = sheet.level or 1

    @cached_property
    def calling(self) -> Calling | None:
        """The main class, if the library has it."""
        return self.library.find("classes", self.sheet.occ) if self.sheet.occ else None

    @cached_property
    def callings(self) -> list[Calling]:
        found = (self.calling, *(self.library.find("classes", other.name) for other in self.sheet.other_classes))
        return list({calling.id: calling for calling in found if calling}.values())

    @property
    def xp_table(self) -> list[int]:
        return (self.calling.xp_table if self.calling else None) or self.library.xp_table

    @cached_property
    def pick_balance(self) -> dict[str, int]:
        """For each kind of skill, the picks that the classes have given less those taken. Empty if they set none.

        A physical skill or a W.P. that no class gives takes a related pick, or a secondary one when those are gone.
        """
        sheet = self.sheet
        levels = {other.name: other.level for other in sheet.other_classes} | {sheet.occ: self.level}
        if not any(calling.picks for calling in self.callings):
            return {}
        given = [p for c in self.callings for p in c.picks if p.level <= levels.get(c.id, self.level)]
        balance = {
            "class": sum(picks.of_class for picks in given),
            "related": sum(picks.related for picks in given),
            "secondary": sum(picks.secondary for picks in given),
        }
        for skill in sheet.skills:
            balance[skill.kind] -= bool(self.degree(skill.learned_at))
        physical = sum(all(s.name not in c.physical_skills for c in self.callings) for s in sheet.physical_skills)
        for _ in range(physical + max(0, -self.proficiencies_to_choose)):
            balance["secondary" if balance["related"] <= 0 < balance["secondary"] else "related"] -= 1
        return balance

    @property
    def proficiencies_to_choose(self) -> int:
        """Of those that the classes leave to choice. Below zero, that many have taken a pick."""
        learned = (each.name for each in self.sheet.proficiencies if self.degree(each.learned_at))
        chosen = sum(all(name not in calling.proficiencies for calling in self.callings) for name in learned)
        return sum(calling.chosen_proficiencies for calling in self.callings) - chosen

    @property
    def picks_left(self) -> dict[str, int]:
        """The kinds of skill that are still to pick at this level, and how many of each."""
        return {kind: count for kind, count in self.pick_balance.items() if count > 0}

    def shortfalls(self, calling: Calling) -> dict[str, int]:
        """The minimums of a class that the attributes miss. One that is still blank misses none."""
        known = {key for key, value in self.sheet.attributes or () if value is not None}
        return {key: least for key, least in calling.minimums.items() if key in known and self.attribute(key) < least}

    def _modifiers(self, *keys: str) -> list[Term]:
        return [Term(named(m.name), m.value) for m in self.sheet.modifiers if m.on and (m.save or m.to) in keys]

    def degree(self, learned_at: int) -> int:
        """Anything learned is at degree 1 then, and gains a degree with each level."""
        return max(0, self.level - learned_at + 1)

    @cached_property
    def attributes(self) -> dict[str, Sum]:
        if self.sheet.attributes is None:
            return {}
        return {key: self._built_up(key, value or 0) for key, value in self.sheet.attributes}

    def attribute(self, key: str) -> int:
        return self.attributes[key].total if self.attributes else 0

    @property
    def attribute_stats(self) -> list[Stat]:
        return [Stat(key, words.ATTRIBUTES[key], str(value.total), value) for key, value in self.attributes.items()]

    @cached_property
    def max_sdc(self) -> Sum:
        return self._built_up("sdc", self.sheet.max_sdc or 0)

    def _built_up(self, key: Any, base: int) -> Sum:
        gains = (
            Term(named(self.library.name_of("physical_skills", skill.name)), skill.gains.get(key, 0))
            for skill in self.sheet.physical_skills
            if skill.gains and not skill.counted
        )
        return Sum(Term(msg("Base"), base), *gains, *self._modifiers(key))

    @cached_property
    def training(self) -> list[Degree]:
        """The degrees of Hand to Hand reached so far."""
        learned = self.sheet.hand_to_hand
        style = learned and self.library.find("styles", learned.style)
        if not learned or not style:
            return []
        reached = (step for step in style.degrees if step.degree <= self.degree(learned.learned_at))
        return sorted(reached, key=lambda step: step.degree)

    def trained(self, knack: str) -> Any:
        """The latest die, range or knack of this name that Hand to Hand has brought, or None."""
        return next((value for step in reversed(self.training) if (value := getattr(step, knack))), None)

    @cached_property
    def _sums(self) -> dict[str, Sum]:
        terms: dict[str, list[Term]] = defaultdict(list)
        for row in self.library.attribute_bonuses:
            for key in (*row.to, *row.saves):
                terms[key].append(Term(words.ATTRIBUTES[row.attribute], row.at(self.attribute(row.attribute))))
        for label, gains in self._sources():
            for key in Gains.model_fields:
                terms[key].append(Term(label, sum(getattr(gain, key) for gain in gains)))
        for key in words.MODIFIABLE.keys() - words.ATTRIBUTES.keys():
            terms[key] += self._modifiers(key)
        for save in self.library.saves:
            terms[save.id] += [Term(named(each.name), each.saves.get(save.id, 0)) for each in self.callings]
            terms[save.id] += self._modifiers(save.id, "saves")
        return {key: Sum(*found) for key, found in terms.items()}

    def _sources(self) -> list[tuple[Message, list[Any]]]:
        sources: list[tuple[Message, list[Any]]]
        sources = [(words.HAND_TO_HAND, self.training) if self.training else (msg("Untrained"), [self._untrained()])]
        skills = (self.library.find("physical_skills", skill.name) for skill in self.sheet.physical_skills)
        sources += [(named(each.name), [each.gains]) for each in (*skills, *self.callings) if each]
        return [*sources, (msg("Machine training"), list(self.drills))]

    def _untrained(self) -> Gains:
        if self.switches.untrained_attacks_limited:
            return Gains(actions=1 + (self.level >= 3) + (self.level >= 9), dodge=int(self.level >= 3))
        return Gains(actions=2 + (self.level >= 3))

    def bonus(self, key: str) -> Sum:
        """A bonus before any weapon, or a save's."""
        return self._sums.get(key) or Sum()

    @cached_property
    def prowess(self) -> Sum:
        """What P.P. adds to a dodge."""
        return Sum(*(term for term in self.bonus("dodge").terms if term.label is words.ATTRIBUTES["pp"]))

    @cached_property
    def untrained_dodge(self) -> Sum:
        return self.prowess.plus(*self._modifiers("dodge"))

    def proficiency(self, family: str | None, use: str) -> Term:
        """What a W.P. adds to `strike` or `parry` with a weapon of its family."""
        entry = family and self.library.find("proficiencies", family)
        if not entry:
            return Term(msg("W.P."), 0)
        degree = max((self.degree(p.learned_at) for p in self.sheet.proficiencies if p.name == entry.id), default=0)
        return Term(msg("W.P. {name}", name=named(entry.name)), sum(at <= degree for at in getattr(entry, use)))

    @cached_property
    def skills(self) -> dict[str, SkillFigure]:
        figures = (self.skill(skill) for skill in self.sheet.skills if self.degree(skill.learned_at))
        return {figure.name: figure for figure in figures}

    def skill(self, skill: Skill) -> SkillFigure:
        entry = self.library.find("skills", skill.name)
        base = skill.base if skill.base is not None else getattr(entry, "base", 0)
        step = skill.step if skill.step is not None else getattr(entry, "step", 0)
        degree = self.degree(skill.learned_at)
        steps = degree if self.switches.first_degree_counts else degree - 1
        by_class = max((calling.skill_bonuses.get(skill.name, 0) for calling in self.callings), default=0)
        by_class = by_class or (skill.kind == "related" and self.category_bonus(skill.name)) or 0

        def chance(base: int, step: int, *more: Term) -> Sum:
            whole = Sum(
                Term(msg("Base"), base),
                Term(plural("{n} degree at {step}%", "{n} degrees at {step}%", steps, step=step), step * steps),
                Term(msg("Class bonus"), 0 if skill.kind == "secondary" else skill.bonus + by_class),
                Term(named("As imported") if skill.imported else msg("Other"), skill.adjustment),
                *self.bonus("skills").terms,
                *more,
            )
            cap = Term(msg("Capped at {most}", most=BEST_CHANCE), min(0, BEST_CHANCE - whole.total))
            return whole if skill.imported else whole.plus(cap)

        second = None
        if skill.second_gap is not None:
            second = chance(base, step, Term(msg("Second chance"), skill.second_gap))
        elif entry and entry.second_base is not None:
            second_step = step if entry.second_step is None else entry.second_step
            second = chance(entry.second_base + base - entry.base, second_step)
        name = entry.name if entry else skill.name
        return SkillFigure(name, words.SKILL_KINDS[skill.kind], degree, chance(base, step), second)

    def bars(self, physical_skill: str) -> bool:
        return bool(self.callings) and all(physical_skill in each.barred_physical_skills for each in self.callings)

    def category_bonus(self, skill: str) -> int | None:
        """What the classes add to it as a related skill. None, if they may not pick it as one."""
        category = getattr(self.library.find("skills", skill), "category", None)
        bonuses = [0 if skill in c.skill_bonuses else c.related_bonus(skill, category) for c in self.callings] or [0]
        return max((bonus for bonus in bonuses if bonus is not None), default=None)

    @cached_property
    def saves(self) -> dict[str, SaveFigure]:
        return {s.id: SaveFigure(s.id, s.name, self._target(s), self.bonus(s.id)) for s in self.library.saves}

    def _target(self, save: Save) -> int | None:
        targets = {"minor": save.psychic_target, "major": save.psychic_target, "master": save.master_target}
        return targets.get(self.sheet.psychic) or save.target

    @property
    def social_chances(self) -> list[Stat]:
        """Trust and charm, where an attribute is high enough to give any."""
        chances = {key: self.bonus(key) for key in ("trust", "charm")}
        return [Stat(key, words.BONUSES[key], percent(c.total), c) for key, c in chances.items() if c.total]

    @property
    def schooling(self) -> list[tuple[Message, int | None]]:
        """Hand to Hand, W.P.s and machine training with their degrees, then the physical skills, which have none."""
        sheet, name_of = self.sheet, self.library.name_of
        found: list[tuple[Message, int | None]] = []
        if learned := sheet.hand_to_hand:
            style = msg("Hand to Hand: {style}", style=named(name_of("styles", learned.style)))
            found.append((style, self.degree(learned.learned_at)))
        found += [
            (msg("W.P. {name}", name=named(name_of("proficiencies", p.name))), self.degree(p.learned_at))
            for p in sheet.proficiencies
        ]
        for row in sheet.machine_training:
            grade = words.GRADES[row.grade]
            what = msg("{name}: {note}", name=named(row.machine) if row.machine else msg("Machines"), note=grade)
            found.append((what, self.degree(row.learned_at)))
        return found + [(named(name_of("physical_skills", skill.name)), None) for skill in sheet.physical_skills]

    @property
    def coma_bonus(self) -> Sum:
        return self.bonus("coma")

    @property
    def carry_kg(self) -> Sum:
        factor = getattr(self.library.carrying, self.sheet.strength, self.library.carry_factor)
        return Sum(Term(msg("P.S. × {factor}", factor=factor), self.attribute("ps") * factor))

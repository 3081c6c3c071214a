"""Every number that follows from a Universom sheet, and the skills as they have grown with use."""

from dataclasses import dataclass
from functools import cached_property

from rules.dice import Sum, Term
from rules.tally import Tally
from rules.text import Message, msg, named
from rules.universom import words
from rules.universom.library import Library, Protection, Skill
from rules.universom.sheet import Sheet

SUCCESSES, COMBAT_SUCCESSES = 5, 10


@dataclass(slots=True)
class SkillFigure:
    """`successes` of the `needed` have been made toward its next point."""

    id: str
    name: str
    chance: Sum
    open: bool
    successes: int
    needed: int

    @property
    def marks(self) -> list[bool]:
        return [place < self.successes for place in range(self.needed)]


class Figures:
    def __init__(self, sheet: Sheet, library: Library) -> None:
        self.sheet, self.library = sheet, library
        self.species = sheet.species and library.find("species", sheet.species)
        self.ethnic_group = sheet.ethnic_group and library.find("ethnic_groups", sheet.ethnic_group)

    @cached_property
    def attributes(self) -> dict[str, Sum]:
        origins = [origin for origin in (self.species, self.ethnic_group) if origin]
        return {
            key: Sum(Term(msg("Base"), value), *(Term(named(o.name), o.modifiers.get(key, 0)) for o in origins))
            for key, value in self.sheet.attributes or ()
            if value is not None and key in words.ATTRIBUTES
        }

    def attribute(self, key: str) -> int:
        return max(0, self.attributes[key].total) if key in self.attributes else 0

    def sum_of(self, formula: list[words.Attribute]) -> Sum:
        return Sum(*(Term(words.ATTRIBUTES[key], self.attribute(key)) for key in formula))

    @cached_property
    def protections(self) -> list[Protection]:
        """All that the sheet lists, the best first."""
        listed = filter(None, (self.library.find("protections", name) for name in self.sheet.worn))
        return sorted(listed, key=lambda protection: -protection.value)

    @cached_property
    def worn(self) -> dict[frozenset[str], Protection]:
        """Of those that cover the very same parts, such as two helmets, only the best can be worn."""
        worn: dict[frozenset[str], Protection] = {}
        for protection in self.protections:
            worn.setdefault(protection.place, protection)
        return worn

    @cached_property
    def physique(self) -> Sum:
        return self.sum_of(self.library.physique)

    @property
    def carry_kg(self) -> Sum:
        return _times(words.ATTRIBUTES["strength"], self.attribute("strength"), 7)

    @property
    def iq(self) -> Sum:
        return _times(words.ATTRIBUTES["intelligence"], self.attribute("intelligence"), 10)

    @property
    def seduction(self) -> Sum | None:
        beauty = self.sheet.attributes.beauty if self.sheet.attributes else None
        return None if beauty is None else _times(words.BEAUTY, beauty, 2)

    def skill(self, tally: Tally, id_or_name: str) -> SkillFigure | None:
        entry = self.library.find("skills", id_or_name)
        return self._skill(tally, entry) if entry else None

    def skills(self, tally: Tally) -> list[SkillFigure]:
        """Everybody has every skill."""
        return [self._skill(tally, entry) for entry in self.library.skills] if self.attributes else []

    def _skill(self, tally: Tally, entry: Skill) -> SkillFigure:
        needed = COMBAT_SUCCESSES if entry.combat else SUCCESSES
        grown, successes = divmod(tally[f"successes:{entry.id}"], needed)
        training = self.sheet.training.get(entry.id, 0)
        chance = self.sum_of(entry.formula).plus(
            Term(msg("Creation points"), training),
            Term(msg("Earlier growth"), self.sheet.earned.get(entry.id, 0)),
            Term(msg("Grown with use"), grown),
        )
        is_open = bool(training) or f"open:{entry.id}" in tally.marks
        return SkillFigure(entry.id, entry.name, chance, is_open, successes, needed)


def count_success(tally: Tally, skill: SkillFigure) -> bool:
    """Say whether the skill has just grown. A closed one counts nothing."""
    if skill.open:
        tally.add(f"successes:{skill.id}", 1)
    return skill.open and skill.successes + 1 == skill.needed


def _times(label: Message, value: int, factor: int) -> Sum:
    return Sum(Term(msg("{name} × {factor}", name=label, factor=factor), value * factor))

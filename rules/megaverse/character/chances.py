"""A skill's chance as its player wants it to read."""

from rules.megaverse.character.figures import Figures
from rules.megaverse.models.sheet import Skill


def _learned(figures: Figures, name: str) -> Skill | None:
    called = (each for each in figures.sheet.skills if figures.library.name_of("skills", each.name) == name)
    return next((each for each in called if figures.degree(each.learned_at)), None)


def of(figures: Figures, name: str) -> int | None:
    return figures.skill(skill).chance.total if (skill := _learned(figures, name)) else None


def adjust(figures: Figures, name: str, chance: int) -> None:
    """The gap is measured from what the skill comes to before its cap."""
    if skill := _learned(figures, figures.library.name_of("skills", name)):
        skill.adjustment += chance - figures.skill(skill.model_copy(update={"imported": True})).chance.total

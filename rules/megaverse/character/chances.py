"""A skill's chance as its player wants it to read."""

from typing import Any

from rules.megaverse.character.figures import Figures
from rules.megaverse.models.sheet import Skill


def _learned(figures: Figures, name: str) -> Skill | None:
    return next((each for each in figures.sheet.skills if each.name == name and figures.degree(each.learned_at)), None)


def of(figures: Figures, name: str) -> int | None:
    return figures.skill(skill).chance.total if (skill := _learned(figures, name)) else None


def changes(figures: Figures, name: str, chance: int) -> dict[str, Any]:
    """The gap is measured from what the skill comes to before its cap."""
    if not (skill := _learned(figures, name)):
        return {}
    gap = chance - figures.skill(skill.model_copy(update={"imported": True})).chance.total
    adjusted = skill.dump() | {"adjustment": skill.adjustment + gap}
    return {"skills": [adjusted if each is skill else each.dump() for each in figures.sheet.skills]}

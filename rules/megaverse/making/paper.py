"""A sheet as it stands on paper: its totals hold the gains of physical skills, and a skill has one percentage."""

from typing import Annotated, Any

from pydantic import Field

from rules.megaverse import words
from rules.megaverse.character.figures import BEST_CHANCE, Figures
from rules.megaverse.making.creation import is_physical
from rules.megaverse.models import sheet
from rules.megaverse.models.library import Library
from rules.megaverse.models.sheet import Attributes, Level, Percent
from rules.schema import Label, Points
from rules.text import msg


class Skill(sheet.Skill):
    chance: Annotated[Percent | None, Label(msg("Present %"))] = None


class PhysicalSkill(sheet.PhysicalSkill):
    counted: Annotated[bool, sheet.ALREADY_COUNTED] = True


class Paper(sheet.Sheet):
    attributes: Annotated[Attributes | None, Label(msg("Attributes"), msg("As they stand on your sheet."))] = (
        Attributes()
    )
    level: Annotated[Level | None, Label(msg("Level"))] = None
    max_sdc: Annotated[Points | None, Label(words.SDC)] = None
    physical_skills: Annotated[list[PhysicalSkill], Field(max_length=50), Label(msg("Physical skills"))] = []  # type: ignore[assignment]
    skills: Annotated[
        list[Skill],
        Field(max_length=200),
        Label(msg("Skills"), msg("A name and its present percentage are enough. The rest follows the library.")),
    ] = []  # type: ignore[assignment]

    def as_input(self, library: Library) -> dict[str, Any]:
        """For `admit`. A skill that the library lacks stays at its percentage, unless it is given a step."""
        physical = [PhysicalSkill(name=skill.name) for skill in self.skills if is_physical(skill, library)]
        skills = []
        for skill in self.skills:
            is_unknown = skill.base is None and not library.find("skills", skill.name)
            if not is_physical(skill, library):
                skills.append(skill.model_dump(exclude={"chance"}) | ({"base": skill.chance} if is_unknown else {}))
        return self.dump() | {
            "skills": skills,
            "physical_skills": [skill.dump() for skill in (*physical, *self.physical_skills)],
        }

    def keep_chances(self, made: Figures) -> None:
        """Where the rules give a skill of the sheet that was `made` another percentage, the gap becomes its own."""
        stated = (skill for skill in self.skills if not is_physical(skill, made.library))
        for on_paper, skill in zip(stated, made.sheet.skills, strict=True):
            if on_paper.chance is not None:
                uncapped = made.skill(skill.model_copy(update={"imported": True})).chance.total
                skill.adjustment += on_paper.chance - uncapped
                skill.imported = on_paper.chance > BEST_CHANCE

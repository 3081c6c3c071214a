"""A sheet as it stands on paper, where a skill has one percentage."""

from typing import Annotated

from pydantic import Field

from rules.schema import Label, Name, Ref
from rules.tally import Tally
from rules.text import msg
from rules.universom import sheet
from rules.universom.figures import Figures
from rules.universom.sheet import Attributes, Score


class Paper(sheet.Sheet):
    attributes: Annotated[Attributes | None, sheet.AS_ROLLED] = Attributes()
    chances: Annotated[
        dict[Name, Score],
        Field(max_length=200),
        Label(msg("Present percentages"), msg("For skills that have grown. The gap is kept as earlier growth.")),
        Ref("skills"),
    ] = {}

    def keep_chances(self, made: Figures) -> None:
        for skill in made.skills(Tally()):
            if skill.id in self.chances and (gap := self.chances[skill.id] - skill.chance.total):
                made.sheet.earned[skill.id] = made.sheet.earned.get(skill.id, 0) + gap

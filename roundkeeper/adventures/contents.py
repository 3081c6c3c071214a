"""What the manifest of a pack holds. Its pictures stand beside it in the zip."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field

from campaigns.journal.models import LONGEST_TEXT, LONGEST_TITLE
from campaigns.journal.services import MOST_PICTURES_A_PAGE
from combat.scenes.models import MOST_SCENES
from rules.schema import Id, Model, Name

FORMAT, MARK, MANIFEST = 1, "roundkeeper", "adventure.json"
MOST_MEGABYTES, MOST_MANIFEST_MEGABYTES, MOST_PAGES, MOST_FIGHTS = 100, 8, 500, 100
MOST_FORMER_NAMES = 20
Member = Annotated[str, Field(max_length=80)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT, pattern=r"^[^\x00]*$")]


class PackedPicture(Model):
    file: Member
    caption: Annotated[Text, Field(max_length=LONGEST_TITLE)]


class PackedPage(Model):
    id: Annotated[UUID, Field(strict=False)]
    title: Annotated[Text, Field(min_length=1, max_length=LONGEST_TITLE)]
    text: Text
    secret: Text
    pictures: Annotated[list[PackedPicture], Field(max_length=MOST_PICTURES_A_PAGE)]
    former_names: list[Text] = Field(default_factory=list, max_length=MOST_FORMER_NAMES)


class PackedScene(Model):
    """Besides `plate`, its fields are those of a `Scene`."""

    local_id: Id
    name: Name
    plate: Member | None
    width_px: int
    height_px: int
    width_m: float
    height_m: float
    cell_m: float
    offset_x: float
    offset_y: float
    fog: list[Any]


class PackedFighter(Model):
    name: Name
    kind: Literal["npc", "object"]
    sheet: dict[str, Any]
    orders: dict[str, Any]


class PackedFight(Model):
    local_id: Id
    name: Name
    flow: dict[str, Any]
    cast: Annotated[dict[Id, PackedFighter], Field(max_length=500)]
    """By the id that each has in the `flow`."""


class Contents(Model):
    adventure: str = MARK
    format: int = FORMAT
    game: str
    entries: dict[str, list[dict[str, Any]]]
    """The library's, by table."""
    pages: Annotated[list[PackedPage], Field(max_length=MOST_PAGES)]
    scenes: Annotated[list[PackedScene], Field(max_length=MOST_SCENES)]
    fights: Annotated[list[PackedFight], Field(max_length=MOST_FIGHTS)]

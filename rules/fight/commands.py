"""The bases of all that can be said to a fight. Each command is declared beside the code that carries it out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, get_args

from pydantic import Field

from rules.fight.flow import Question
from rules.schema import Id, Model

MOST_FIGHTERS = 200
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_FIGHTERS)]


@dataclass(frozen=True)
class Posted:
    """How the table's forms send a field. For dice, `name` is what goes before each purpose."""

    name: str = ""
    brings: bool = False
    """Its value may bring other fields along, as in `burst?weapon=rifle`."""


class Command(Model):
    """As it stands, only a GM can give it, and at any time before the end."""

    type: str

    @classmethod
    def types(cls) -> tuple[str, ...]:
        return get_args(cls.model_fields["type"].annotation)

    @classmethod
    def from_card(cls, fields: dict[str, Any], posted: Mapping[str, list[str]]) -> dict[str, Any]:
        """The `fields` that a form has read by their names, with whatever else its controls meant."""
        return fields

    def check_game(self, table: Any) -> None:
        """Every game reads every game's fields. Refuse here those that this one must not pass over in silence."""


class Declaration(Command):
    """A player can give it too, for a fighter of their own."""

    fighter: Id


class Answer(Command):
    """It closes a prompt."""

    question: ClassVar[Question] = "act"
    takes_turn: ClassVar[bool] = True

    prompt: Id

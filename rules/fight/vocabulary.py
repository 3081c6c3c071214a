"""Every command of every game. The API has one schema, so each game reads the fields of them all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from rules.errors import Refusal
from rules.fight import attacks, blows, engine, undo
from rules.fight.commands import MOST_FIGHTERS, Command
from rules.rulebook import Rulebook
from rules.schema import Faces
from rules.text import msg

SHARED: tuple[type[Command], ...] = (*engine.HANDLERS, blows.Defend, blows.Impact, blows.Save, undo.Undo)


class Vocabulary:
    def __init__(self, games: Sequence[type[Rulebook]]) -> None:
        self.mechanics = list(dict.fromkeys(mechanic for game in games for mechanic in game.mechanics))
        purposes = [purpose for game in games for purpose in game.exchange_model.attack_purposes]
        purposes += [purpose for mechanic in self.mechanics for purpose in mechanic.purposes]
        families: dict[tuple[str, ...], list[type[Command]]] = defaultdict(list)
        for model in (*SHARED, *(model for mechanic in self.mechanics for model in mechanic.commands)):
            families[model.types()].append(model)
        self.models = [_merged(family, purposes) for family in families.values()]
        self.by_type = {name: model for model in self.models for name in model.types()}

    def read(self, data: dict[str, Any]) -> Command:
        name = str(data.get("type", ""))
        if name not in self.by_type:
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=name[:40], limit=list(self.by_type)), "type")
        return self.by_type[name].read(data)


def _merged(family: list[type[Command]], purposes: list[str]) -> type[Command]:
    """A command with the fields of each of its subclasses."""
    first, *further = family
    fields = _dice_fields(purposes) if first is attacks.Attack else {}
    if not (further or fields):
        return first
    about = "\n\n    ".join(model.__doc__.strip() for model in family if model.__doc__)
    return create_model(first.__name__, __base__=(*further, first), __doc__=about or None, **fields)


def _dice_fields(purposes: list[str]) -> dict[str, Any]:
    literal: Any = Literal
    every, of_one_blow = (
        literal[tuple(purposes)],
        literal[tuple(p for p in purposes if not p.startswith(attacks.SECOND))],
    )
    return {
        "dice": Annotated[dict[every, Faces], Field(default_factory=dict)],  # type: ignore[valid-type]
        "blows": Annotated[list[dict[of_one_blow, Faces]], Field(default_factory=list, max_length=2 * MOST_FIGHTERS)],  # type: ignore[valid-type]
    }

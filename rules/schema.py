"""The base of every sheet, library entry and command: strict on input, lenient on stored data.

Fields carry a `Label`, and `Options` or a `Ref`, so that the pages can draw a form for any game without knowing it.
A field with no label is the app's own bookkeeping: a form carries it along unseen.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Self, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails, PydanticCustomError

from rules import dice
from rules.errors import Refusal
from rules.text import Message, about, msg

M = TypeVar("M", bound="Model")
T = TypeVar("T")
MOST_PROBLEMS = 20


@dataclass(frozen=True, eq=False)
class Label:
    """`ours` marks a figure that stands in for a printed one, which a GM can type over it.

    A `rare` field is folded away while it is blank.
    """

    text: Message
    help: Message | None = None
    ours: bool = False
    rare: bool = False


@dataclass(frozen=True, eq=False)
class Options:
    """The words for each value of a closed choice."""

    labels: Mapping[Any, Message]


@dataclass(frozen=True, eq=False)
class Topic:
    """The heading over a house rule and those that follow it."""

    title: Message


@dataclass(frozen=True)
class Ref:
    """The field (or each item of a list, or each key of a map) points into a table of the library.

    It is stored as the entry's lasting id, and spoken of by the entry's name unless `by_id`. Where `free`, a name that
    the library lacks stays as it was typed.
    """

    table: str
    free: bool = False
    by_id: bool = False


@dataclass(frozen=True)
class Named:
    """The text may be a starter name, which is stored in English and shown in each reader's language."""


@dataclass(frozen=True)
class Inline:
    """A short list that is one control: a box to tick for each of its `Options`, or else words between commas."""


@dataclass(frozen=True)
class Suggested:
    """Any word will do. The library's figure of this name has the usual ones, which are shown as starter names are."""

    figure: str


@dataclass(frozen=True)
class Only:
    """The fields of a nested model that a form has."""

    names: tuple[str, ...]


def new_id() -> str:
    """An id that is local to a campaign, and tells nothing of how many others exist."""
    return secrets.token_hex(8)


def problem(message: Message) -> PydanticCustomError:
    """The error for a validator to raise."""
    return PydanticCustomError("problem", "refused", {"message": message})


def _formula(text: str) -> str:
    try:
        return dice.parse(text).text
    except Refusal as refusal:
        raise problem(refusal.message) from None


def _printable(text: str) -> str:
    if "\0" in text:
        raise problem(msg("Text cannot hold a null character."))
    return text


Id = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_printable)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300), AfterValidator(_printable)]
Prose = Annotated[str, StringConstraints(max_length=50_000), AfterValidator(_printable)]
DiceText = Annotated[str, AfterValidator(_formula)]
Points = Annotated[int, Field(ge=0, le=10_000_000)]
Modifier = Annotated[int, Field(ge=-1000, le=1000)]
Faces = Annotated[list[int], Field(max_length=dice.MOST_DICE)]


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, populate_by_name=True)

    @classmethod
    def read(cls, data: Any) -> Self:
        """Take input, or refuse it with a sentence for each field at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal_for(error) from None

    @classmethod
    def load(cls, stored: Any) -> Self:
        return cls.model_validate(stored, strict=False, extra="ignore")

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)


def bare_type(kind: Any) -> Any:
    """Without its constraints and its `None`."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(part for part in get_args(kind) if part is not NoneType)
    return kind


def hint(field: FieldInfo, kind: type[T]) -> T | None:
    """A field's `Label`, `Options` or `Ref`."""
    return next((item for item in field.metadata if isinstance(item, kind)), None)


@cache
def _refs(model: type[Model]) -> list[tuple[str, Ref | None]]:
    return [(name, hint(field, Ref)) for name, field in model.model_fields.items()]


def map_refs(model: M, convert: Callable[[Ref, str, str], str], path: str = "") -> M:
    """A copy in which every reference to the library has gone through `convert(ref, value, path)`."""
    changes: dict[str, Any] = {}
    for name, ref in _refs(type(model)):
        value, here = getattr(model, name), f"{path}{name}"
        if ref:
            if isinstance(value, dict):
                changes[name] = {convert(ref, key, f"{here}.{key}"): item for key, item in value.items()}
            elif isinstance(value, list):
                changes[name] = [convert(ref, item, here) for item in value]
            elif value:
                changes[name] = convert(ref, value, here)
        elif isinstance(value, Model):
            changes[name] = map_refs(value, convert, f"{here}.")
        elif isinstance(value, list) and value and isinstance(value[0], Model):
            changes[name] = [map_refs(item, convert, f"{here}.{index}.") for index, item in enumerate(value)]
    return model.model_copy(update=changes)


def merge(base: Any, changes: Any) -> Any:
    """Maps merge key by key; anything else, a list too, is replaced whole."""
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: merge(base.get(key), value) for key, value in changes.items()}
    return changes


def refusal_for(error: ValidationError) -> Refusal:
    fields = {".".join(map(str, found["loc"])): _explain(found) for found in error.errors()[:MOST_PROBLEMS]}
    path, first = next(iter(fields.items()))
    return Refusal(about(path, first) if path else first, path, fields)


def _explain(error: ErrorDetails) -> Message:
    context = error.get("ctx", {})
    if error["type"] == "problem":
        message: Message = context["message"]
        return message
    given = ascii(error["input"])[:40].strip("'") if not str(error["input"]).isprintable() else str(error["input"])[:40]
    limit = str(next(iter(context.values()), "")).replace("' or '", ", ").replace("'", "")
    explanations = {
        "missing": msg("This is needed."),
        "string_too_short": msg("This is needed."),
        "extra_forbidden": msg("There is no such field."),
        "int_type": msg("“{given}” is not a whole number.", given=given),
        "float_type": msg("“{given}” is not a number.", given=given),
        "bool_type": msg("“{given}” is neither true nor false.", given=given),
        "string_type": msg("This must be text."),
        "list_type": msg("This must be a list."),
        "dict_type": msg("This must be a map of names to values."),
        "model_type": msg("This must be a map of names to values."),
        "greater_than_equal": msg("This is at least {limit}, not {given}.", limit=limit, given=given),
        "greater_than": msg("This is more than {limit}, not {given}.", limit=limit, given=given),
        "less_than_equal": msg("This is at most {limit}, not {given}.", limit=limit, given=given),
        "string_too_long": msg("This has at most {limit} characters.", limit=limit),
        "too_long": msg("This list holds at most {limit}.", limit=context.get("max_length", "")),
        "too_short": msg("This list holds at least {limit}.", limit=context.get("min_length", "")),
        "literal_error": msg("“{given}” is not one of: {limit}.", given=given, limit=limit),
    }
    return explanations.get(error["type"], msg("“{given}” does not fit here.", given=given))

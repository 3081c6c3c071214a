"""A viewer's table as JSON, and the serializers that describe it. Both follow the marks in `rules.fight.seen`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin
from uuid import UUID

from rest_framework import serializers

from campaigns.words import say
from rules.fight.seen import Api, SeenFighter, SeenPrompt, SeenTable
from rules.games import vocabulary
from rules.schema import Model
from rules.text import Message, Secret

PLAIN = (str, int, float, bool, NoneType)
FIELDS: dict[Any, Any] = {
    int: serializers.IntegerField,
    float: serializers.FloatField,
    bool: serializers.BooleanField,
    str: serializers.CharField,
    Message: serializers.CharField,
}


@dataclass(frozen=True)
class Marked:
    attribute: str
    name: str
    kind: Any
    api: Api


@cache
def _marked(shape: type) -> list[Marked]:
    returns = {name: p.fget.__annotations__["return"] for name, p in vars(shape).items() if isinstance(p, property)}
    hints = (
        (name, get_args(hint))
        for name, hint in (shape.__annotations__ | returns).items()
        if hasattr(hint, "__metadata__")
    )
    return [Marked(name, api.name or name, kind, api) for name, (kind, api) in hints]


def _parts(shape: type) -> dict[str, type]:
    """Those of every game's mechanics, since the API has one schema."""
    attribute = {SeenFighter: "fighter_part", SeenPrompt: "prompt_part", SeenTable: "table_part"}.get(shape, "")
    return {mechanic.key: part for mechanic in vocabulary().mechanics if (part := getattr(mechanic, attribute, None))}


def table_as_json(table: SeenTable, sheets: Mapping[str, UUID]) -> dict[str, Any]:
    """`sheets` gives the character of each fighter whose sheet the viewer may read."""
    shown = _as_json(table, {})
    for fighter in shown["fighters"]:
        fighter["character"] = str(sheets[fighter["id"]]) if fighter["id"] in sheets else None
    return shown


def _as_json(seen: Any, shown: dict[str, Any]) -> dict[str, Any]:
    for field in _marked(seen.__class__):
        value = _plain(getattr(seen, field.attribute))
        holder = shown[field.api.within] if field.api.within else shown
        if holder is not None:
            holder[field.name] = value or None if field.api.or_null else value
    if hasattr(seen, "parts"):
        for key, part in _parts(type(seen)).items():
            _as_json(seen.parts.get(key) or part(), shown)
    return shown


def _plain(value: Any) -> Any:
    if isinstance(value, PLAIN):
        return value
    if isinstance(value, Message | Secret):
        return say(value)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Model):
        return value.dump()
    return _as_json(value, {}) if _marked(value.__class__) else asdict(value)


def described(shape: type) -> Any:
    """The base of a serializer that describes a shape."""
    marked = (field for each in (shape, *_parts(shape).values()) for field in _marked(each) if not field.api.within)
    fields = {field.name: _field(field) for field in marked}
    return type(f"{shape.__name__}Fields", (serializers.Serializer,), fields)


def _field(field: Marked) -> Any:
    kinds = get_args(field.kind) if get_origin(field.kind) in (Union, UnionType) else (field.kind,)
    options = {"allow_null": field.api.or_null or NoneType in kinds, "help_text": field.api.help or None}
    return _of_kind(kinds[0], **options)


def _of_kind(kind: Any, **options: Any) -> Any:
    if get_origin(kind) is Literal:
        return serializers.ChoiceField([choice for choice in get_args(kind) if choice], **options)
    if get_origin(kind) is list:
        return serializers.ListField(child=_of_kind(get_args(kind)[0]), **options)
    words = isinstance(kind, ForwardRef)  # `Param`, which is said as text.
    return (serializers.CharField if words else FIELDS.get(kind, serializers.DictField))(**options)

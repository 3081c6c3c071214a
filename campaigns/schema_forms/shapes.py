"""What a form needs to know of one field of a model, read from its annotation."""

from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from campaigns.words import say
from rules.schema import Label, Model, Only, Options, Ref
from rules.text import Message

T = TypeVar("T")
MISSING: Any = object()
"""No value at all, which differs from None."""


@dataclass(frozen=True)
class Shape:
    annotation: Any
    hints: tuple[Any, ...] = ()
    nullable: bool = False
    default: Any = MISSING

    @classmethod
    def of(cls, annotation: Any, *hints: Any, nullable: bool = False) -> "Shape":
        """Peel `Annotated` and `| None` from a type."""
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            inner = [h for hint in arguments[1:] for h in (hint.metadata if isinstance(hint, FieldInfo) else [hint])]
            return cls.of(arguments[0], *hints, *inner, nullable=nullable)
        if origin in (Union, UnionType):
            first = next(argument for argument in arguments if argument is not NoneType)
            return cls.of(first, *hints, nullable=NoneType in arguments)
        return cls(annotation, hints, nullable)

    @property
    def origin(self) -> Any:
        return get_origin(self.annotation) or self.annotation

    @property
    def is_model(self) -> bool:
        return isinstance(self.origin, type) and issubclass(self.origin, Model)

    @property
    def is_required(self) -> bool:
        return self.default is MISSING and not self.nullable

    @property
    def label(self) -> str:
        label = self.hint(Label)
        return say(label.text) if label else ""

    @property
    def help(self) -> str:
        label = self.hint(Label)
        return say(label.help) if label and label.help else ""

    @property
    def words(self) -> dict[Any, Message]:
        options = self.hint(Options)
        return dict(options.labels) if options else {}

    @property
    def choices(self) -> dict[Any, str]:
        """The values of a closed choice, with their words."""
        words = {value: say(label) for value, label in self.words.items()}
        if self.origin is Literal:
            return {value: words.get(value, str(value)) for value in get_args(self.annotation)}
        return words

    def hint(self, kind: type[T]) -> T | None:
        return next((hint for hint in self.hints if isinstance(hint, kind)), None)

    def limit(self, name: str) -> Any:
        """A constraint such as `ge` or `max_length`, or None."""
        return next((value for hint in self.hints if (value := getattr(hint, name, None)) is not None), None)

    def fields(self) -> dict[str, "Shape"]:
        """The labelled fields of a model."""
        only = self.hint(Only)
        return {key: shape for name, key, shape in _labelled(self.origin) if not only or name in only.names}

    def item(self) -> "Shape":
        """A list's items or a map's keys, which is what its `Ref` or `Options` describes."""
        inherited = [hint for hint in self.hints if isinstance(hint, Ref | Options)]
        return Shape.of(get_args(self.annotation)[0], *inherited)

    def value(self) -> "Shape":
        """A map's values."""
        return Shape.of(get_args(self.annotation)[1])


@cache
def _labelled(model: type[Model]) -> list[tuple[str, str, Shape]]:
    """Each with its name and its key in a dump. The defaults are shared, so nobody may change one."""
    found = []
    for name, field in model.model_fields.items():
        shape = Shape.of(field.annotation, *field.metadata)
        if not field.is_required():
            shape = replace(shape, default=to_jsonable_python(field.get_default(call_default_factory=True)))
        found += [(name, field.alias or name, shape)] if shape.hint(Label) else []
    return found

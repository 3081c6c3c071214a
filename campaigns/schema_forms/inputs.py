"""The Django field for each kind of single value. They read what was typed; the model then judges it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils import formats
from django.utils.translation import gettext as _

from campaigns.fields import MINUSES, NumberField
from campaigns.schema_forms.shapes import Shape
from campaigns.words import say
from rules.library import Library, Numbered
from rules.schema import Ref
from rules.text import fold, named, sort_key

LONGEST_LINE = 1000


class FractionField(forms.FloatField):
    """Takes "1,5" and "1.5" alike, and shows the reader's own decimal mark."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "class": "number"})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, float):
            return value
        return formats.number_format(int(value) if value.is_integer() else value)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.translate(MINUSES).replace(",", ".").strip() if value else value)


class NumbersField(forms.Field):
    """Whole numbers on one line, such as "1 3 6 9"."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int | None]:
        return [NumberField().to_python(word) for word in re.split(r"[\s,;]+", value or "") if word]


class ProseField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class FreeNameField(forms.CharField):
    """A name from the library, shown in the reader's language, or any other name."""

    def __init__(self, names: dict[str, str], **options: Any) -> None:
        super().__init__(**options)
        self.names = names

    def prepare_value(self, value: Any) -> Any:
        return self.names.get(value, value)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return next((name for name, shown in self.names.items() if shown == typed), None) or next(
            (name for name, shown in self.names.items() if fold(shown) == fold(typed)), typed
        )


class NamedField(forms.CharField):
    """Any name. One of `names` is shown in the reader's language, and is stored as itself when typed as shown."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, names: Mapping[str, str], **options: Any) -> None:
        super().__init__(**options)
        self.names = names

    def prepare_value(self, value: Any) -> Any:
        return say(named(value)) if value and (value == self.initial or value in self.names) else value

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if self.initial and typed == self.prepare_value(self.initial):
            return str(self.initial)
        return next((name for name, shown in self.names.items() if shown == typed), typed)


class WordsField(NamedField):
    """Several of them, with commas between."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(self.names.get(word, word) for word in value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        stored = {fold(shown): name for name, shown in self.names.items() if shown != name}
        words = filter(None, map(str.strip, re.split("[,;]", value or "")))
        typed = [stored.get(fold(word), word) for word in words]
        return self.initial if value == self.prepare_value(self.initial) else typed


class TicksField(forms.MultipleChoiceField):
    """A blank value comes with the ticks, so that none at all is not the same as a field that was not sent."""

    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[str]:
        ticked = [each for each in value or () if each]
        return self.initial if set(ticked) == set(self.initial or ()) and self.initial else ticked


def names_within(value: Any) -> Iterator[str]:
    """The name of every item in a dumped model, however deep."""
    if isinstance(value, dict) and isinstance(name := value.get("name"), str):
        yield name
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from names_within(part)


def names_in(library: Library, ref: Ref) -> dict[str, str]:
    """How each entry of a table is spoken of, and its name for the reader, in the reader's order."""
    entries = [(row.id if ref.by_id else row.name, say(named(row.name))) for row in getattr(library, ref.table)]
    return dict(sorted(entries, key=lambda entry: sort_key(entry[1])))


def choice_field(shape: Shape, choices: dict[Any, str], initial: Any) -> forms.Field:
    if initial not in (None, "", *choices):
        choices = choices | {initial: str(initial)}  # Its entry has left the library, and it stays until changed.
    blank = [("", "—")] if shape.nullable or shape.is_required or shape.default == "" else []
    values = {str(value): value for value in choices}
    return forms.TypedChoiceField(choices=[*blank, *choices.items()], coerce=values.get)


def plain_field(shape: Shape) -> forms.Field:
    if shape.origin is bool and shape.nullable:
        return choice_field(shape, {True: _("Yes"), False: _("No")}, None)
    if shape.origin is bool:
        return forms.BooleanField()
    if shape.origin is int:
        return NumberField(min_value=shape.limit("ge"), max_value=shape.limit("le"))
    if shape.origin is float:
        return FractionField(min_value=shape.limit("ge"), max_value=shape.limit("le"))
    if shape.origin is list:
        return NumbersField(widget=forms.Textarea(attrs={"rows": 2}) if shape.hint(Numbered) else None)
    if (shape.limit("max_length") or 0) > LONGEST_LINE:
        return ProseField(strip=False)
    return forms.CharField(widget=forms.TextInput(attrs={"autocomplete": "off"}))

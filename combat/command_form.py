"""Turns what a card posts into a command. Its fields are made from the command's own model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.http import QueryDict

from campaigns.fields import FacesField, KeyField, NumberField, faces_field
from campaigns.schema_forms.inputs import FractionField
from rules.fight.commands import Command, Posted
from rules.games import vocabulary
from rules.schema import bare_type

LATER_BLOW = re.compile(r"blows\.(\d\d?)\.(\w+)")
PLAIN: dict[Any, type[forms.Field]] = {bool: forms.BooleanField, int: NumberField, float: FractionField}


@dataclass(frozen=True)
class PostedField:
    """One field of a command, and the name under which it is posted."""

    name: str
    posted_as: str
    shape: Literal["one", "list", "by_fighter", "dice"]
    holds: Any
    brings: bool = False

    @property
    def purposes(self) -> tuple[str, ...]:
        return get_args(self.holds)


@cache
def _posted_fields(model: type[Command]) -> list[PostedField]:
    expected = []
    for name, field in model.model_fields.items():
        posted = next((mark for mark in field.metadata if isinstance(mark, Posted)), Posted())
        kind = bare_type(field.annotation)
        inner = [bare_type(argument) for argument in get_args(kind)]
        if name == "dice":
            expected.append(PostedField(name, posted.name, "dice", inner[0]))
        elif get_origin(kind) is dict:
            expected.append(PostedField(name, posted.name or name, "by_fighter", inner[1]))
        elif name not in ("type", "blows"):
            shape: Any = "list" if get_origin(kind) is list else "one"
            expected.append(
                PostedField(field.alias or name, posted.name or field.alias or name, shape, kind, posted.brings)
            )
    return expected


class CommandForm(forms.Form):
    """One form reads every command. A button's value is its `type`, or `type:with`.

    The big button has no value, and does what the chosen `tab` says: that command, or the one picked as `other`.

    A choice can bring along the fields that it depends on, as in `burst?weapon=rifle`, and these win over the form's
    own. A field that still equals its `initial-` twin counts as not sent.
    """

    key = KeyField()
    do = forms.RegexField(r"^[a-z_]+(:\w+)?$")

    def __init__(self, data: QueryDict, action_sides: int) -> None:
        data = data.copy()
        data.setdefault("do", data.get("other" if data.get("tab") == "other" else "tab", ""))
        self.kind, _colon, self.how = data.get("do", "").partition("?")[0].partition(":")
        self.model = vocabulary().by_type.get(self.kind, Command)
        self.expected, self.action_sides = _posted_fields(self.model), action_sides
        self.posted = self._as_meant(data)
        super().__init__(self.posted)
        for each in self.expected:
            self.fields |= dict(self._fields_for(each))

    def _as_meant(self, posted: QueryDict) -> QueryDict:
        data = posted.copy()
        for name in (*(each.posted_as for each in self.expected if each.brings), "do"):
            data[name], _mark, brought = data.get(name, "").partition("?")
            for field, values in QueryDict(brought).lists():
                data.setlist(field, values)
        for name in posted:
            if posted[name] == posted.get(f"initial-{name}"):
                data.pop(name, None)
        if self.how:
            data["with"] = self.how
        return data

    def _fields_for(self, each: PostedField) -> Iterator[tuple[str, forms.Field]]:
        plain = PLAIN.get(each.holds, forms.CharField)
        if each.shape == "one":
            yield each.posted_as, plain(required=False)
        elif each.shape == "by_fighter":
            yield from ((name, plain(required=False)) for name in self.posted if name.startswith(f"{each.posted_as}."))
        elif each.shape == "dice":
            names = {each.posted_as + purpose: purpose for purpose in each.purposes}
            names |= {found[0]: found[2] for found in self._later_blows() if found[2] in each.purposes}
            for name, purpose in names.items():
                yield name, FacesField() if purpose.endswith("damage") else faces_field(self.action_sides)

    def _later_blows(self) -> list[re.Match[str]]:
        return list(filter(None, map(LATER_BLOW.fullmatch, self.posted))) if "blows" in self.model.model_fields else []

    def command(self) -> dict[str, Any]:
        typed = {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}
        fields = {each.name: value for each in self.expected if (value := self._value(each, typed)) is not None}
        if later := self._later_blows():
            blows = {0: fields.pop("dice")}
            for found in (found for found in later if found[0] in typed):
                blows.setdefault(int(found[1]), {})[found[2]] = typed[found[0]]
            fields["blows"] = [blows.get(number, {}) for number in range(max(blows) + 1)]
        return self.model.from_card({"type": self.kind} | fields, dict(self.posted.lists()))

    def _value(self, each: PostedField, typed: dict[str, Any]) -> Any:
        if each.shape == "list":
            return [value for value in self.posted.getlist(each.posted_as) if value] or None
        if each.shape == "dice":
            return {use: typed[each.posted_as + use] for use in each.purposes if each.posted_as + use in typed}
        if each.shape == "by_fighter":
            # A number that is left blank says nothing. A choice that is left blank says "none".
            names = (
                name for name in (typed if each.holds is int else self.fields) if name.startswith(f"{each.posted_as}.")
            )
            return {name.partition(".")[2]: typed.get(name) for name in names}
        return typed.get(each.posted_as)

    @property
    def changes_nothing(self) -> bool:
        return self.kind == "adjust" and self.command().keys() == {"type", "fighter"}

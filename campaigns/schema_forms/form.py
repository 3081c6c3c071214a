from collections.abc import Collection
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.schema_forms.nodes import Group, Keyed, Leaf, Node, NodeForm
from campaigns.schema_forms.rows import Pairs, Rows
from campaigns.schema_forms.shapes import MISSING, Shape
from campaigns.words import say
from rules.errors import Refusal
from rules.library import Library
from rules.schema import Inline, Model


class SchemaForm(NodeForm):
    """A form for a model of the rules, or for `only` some of its fields, in that order.

    It carries the `values` that it was opened with, so that saving it leaves alone whatever was not changed in it.
    """

    template_name = "parts/schema.html#form"
    use_required_attribute = False

    def __init__(
        self,
        model: type[Model],
        data: QueryDict | None = None,
        *,
        values: dict[str, Any] | None = None,
        library: Library | None = None,
        only: Collection[str] = (),
        folded: Collection[str] = (),
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix)
        self.library, self.folded = library, folded
        self._salt = f"{__name__} {model.__module__}.{model.__name__}"
        self.is_spoilt = False
        self.opened = self._reopen(values or {})
        shape = Shape(model)
        known = shape.fields()
        fields = {name: known[name] for name in only or known if name in known}
        self.root = Group(self, "", shape, self.opened, fields)

    def build(self, name: str, shape: Shape, opened: Any) -> Node:
        if shape.is_model:
            return Group(self, name, shape, opened, shape.fields())
        if shape.origin is dict:
            return (Keyed if shape.item().choices else Pairs)(self, name, shape, opened)
        if shape.origin is list and shape.item().origin is not int and not shape.hint(Inline):
            return Rows(self, name, shape, opened)
        return Leaf(self, name, shape, opened)

    def _reopen(self, values: dict[str, Any]) -> dict[str, Any]:
        if sealed := self.data.get(self.seal_name):
            try:
                return dict(signing.loads(sealed, salt=self._salt))
            except signing.BadSignature:
                self.is_spoilt = True
        return values

    @property
    def seal_name(self) -> str:
        return self.add_prefix("opened-with")

    @property
    def seal(self) -> str:
        return signing.dumps(self.opened, salt=self._salt, compress=True)

    def clean(self) -> None:
        if self.is_spoilt:
            raise forms.ValidationError(_("This form was out of date. Look it over, and save it again."))

    def result(self, current: dict[str, Any] | None = None) -> dict[str, Any]:
        """The whole of `current` (by default, what the form was opened with), with what was changed in the form."""
        return dict(self.root.apply(self.opened if current is None else current, ""))

    def changes(self, current: dict[str, Any] | None = None) -> dict[str, Any]:
        """What to merge into `current` in order to get `result`."""
        return _difference(self.opened if current is None else current, self.result(current))

    def replacements(self, current: dict[str, Any]) -> dict[str, Any]:
        """The fields of `result` that differ, each whole. Unlike `changes`, these can take a key out of a map."""
        return {key: value for key, value in self.result(current).items() if value != current.get(key)}

    def refuse(self, refusal: Refusal) -> None:
        """Put each cause beside its field, or else beside the nearest part that holds it."""
        for path, message in (refusal.fields or {"": refusal.message}).items():
            place = path
            while place and place not in self.places:
                place = place.rpartition(".")[0]
            if place:
                self.places[place].refuse(say(message))
            else:
                self.add_error(None, f"{path}: {say(message)}" if path else say(message))


def _difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A merge cannot drop a key, so a number that has left a map goes to 0, and anything else to null."""
    changes: dict[str, Any] = {
        key: 0 if isinstance(old, int) else None for key, old in before.items() if key not in after
    }
    for key, new in after.items():
        old = before.get(key, MISSING)
        if new != old:
            changes[key] = _difference(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
    return changes

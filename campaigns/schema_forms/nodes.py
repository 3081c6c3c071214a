"""A form as a tree that mirrors its model. Each node knows what it was opened with, and so what was changed in it."""

import json
import re
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.schema_forms import inputs
from campaigns.schema_forms.shapes import MISSING, Shape
from campaigns.words import say
from rules.errors import Refusal
from rules.schema import Ref
from rules.text import msg, named, sort_key

if TYPE_CHECKING:
    from campaigns.schema_forms.form import SchemaForm


def join(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)


class Node(ABC):
    template: str

    def __init__(self, form: "SchemaForm", name: str, shape: Shape, opened: Any) -> None:
        self.form, self.name, self.shape = form, name, shape
        self.opened = shape.default if opened is MISSING else opened
        self.label, self.help = shape.label, shape.help
        self.errors: list[str] = []

    @property
    def html_name(self) -> str:
        return self.form.add_prefix(self.name)

    @property
    @abstractmethod
    def changed(self) -> bool: ...

    @abstractmethod
    def rewrite(self, current: Any, path: str) -> Any: ...

    def apply(self, current: Any, path: str) -> Any:
        """`current` with what was changed in this node. `path` is where a refusal would point to it."""
        self.form.places[path] = self
        return self.rewrite(current, path)

    def refuse(self, sentence: str) -> None:
        self.errors.append(sentence)


class Leaf(Node):
    template = "parts/schema.html#leaf"

    def __init__(self, form: "SchemaForm", name: str, shape: Shape, opened: Any) -> None:
        super().__init__(form, name, shape, opened)
        initial = None if self.opened is MISSING else self.opened
        ref = shape.hint(Ref)
        if ref and ref.free:
            field: forms.Field = inputs.FreeNameField(form.names_in(ref))
            field.widget.attrs |= {"list": form.suggest(ref), "autocomplete": "off"}
        elif ref or shape.choices:
            field = inputs.choice_field(shape, form.names_in(ref) if ref else shape.choices, initial)
        else:
            field = inputs.plain_field(shape)
        field.label, field.help_text, field.initial, field.required = self.label, self.help, initial, False
        self.field = form.fields[name] = field

    @cached_property
    def bound(self) -> forms.BoundField:
        if self.html_name not in self.form.data:
            return Unsent(self.form, self.field, self.name)
        return self.form[self.name]

    @property
    def size(self) -> str:
        if isinstance(self.field, forms.BooleanField):
            return "tick"
        if isinstance(self.field, inputs.ProseField):
            return "prose"
        return "number" if isinstance(self.field, forms.IntegerField) else "line"

    @property
    def typed(self) -> Any:
        return self.form.cleaned_data[self.name] if self.html_name in self.form.data else self.field.initial

    @property
    def is_blank(self) -> bool:
        return self.typed in (None, "")

    @property
    def changed(self) -> bool:
        return self.field.initial not in (None, "") if self.is_blank else self.typed != self.field.initial

    def rewrite(self, current: Any, path: str) -> Any:
        if not self.changed:
            return current
        if not self.is_blank:
            return self.typed
        if self.shape.is_required:
            raise Refusal(msg("This is needed."), path)
        return None if self.shape.nullable else self.shape.default

    def refuse(self, sentence: str) -> None:
        self.form.add_error(self.name, sentence)


class Unsent(forms.BoundField):
    """A field that the browser did not send, as in the pattern of a new row: it shows what it began with."""

    def value(self) -> Any:
        return self.field.prepare_value(self.initial)


class Group(Node):
    """A nested model, or a map with a closed set of keys."""

    template = "parts/schema.html#group"

    def __init__(self, form: "SchemaForm", name: str, shape: Shape, opened: Any, fields: dict[str, Shape]) -> None:
        super().__init__(form, name, shape, opened)
        values = self.opened if isinstance(self.opened, dict) else {}
        self.nodes = {key: build(form, join(name, key), part, values.get(key, MISSING)) for key, part in fields.items()}

    @property
    def lines(self) -> list[Leaf]:
        return [node for node in self.nodes.values() if isinstance(node, Leaf) and node.size != "prose"]

    @property
    def blocks(self) -> list[Node]:
        """What takes more than a line: nested parts, then long texts."""
        return sorted((n for n in self.nodes.values() if n not in self.lines), key=lambda n: isinstance(n, Leaf))

    @property
    def is_tiles(self) -> bool:
        return all(isinstance(node, Leaf) and node.size == "number" for node in self.nodes.values())

    @property
    def changed(self) -> bool:
        return any(node.changed for node in self.nodes.values())

    def rewrite(self, current: Any, path: str) -> Any:
        needed = [leaf for leaf in self.lines if leaf.shape.is_required]
        if self.shape.nullable and self.changed and needed and all(leaf.is_blank for leaf in needed):
            return None
        values = dict(current) if isinstance(current, dict) else {}
        values |= {key: node.apply(values.get(key, MISSING), join(path, key)) for key, node in self.nodes.items()}
        return {key: value for key, value in values.items() if value is not MISSING} if self.changed else current


class Keyed(Group):
    """A map with a field for each key that it may have. A blank one is left out."""

    def __init__(self, form: "SchemaForm", name: str, shape: Shape, opened: Any) -> None:
        words, value = shape.item().choices, replace(shape.value(), nullable=True)
        super().__init__(form, name, shape, opened, dict.fromkeys(words, value))
        for key, node in self.nodes.items():
            node.label = words[key]
            if isinstance(node, Leaf):
                node.field.label = words[key]

    def rewrite(self, current: Any, path: str) -> Any:
        values = super().rewrite(current, path)
        return {key: value for key, value in values.items() if value is not None} if self.changed else current


class Rows(Node):
    """A list. A row's token is its place in the list that was opened, or anything else if the row is new."""

    template = "parts/schema.html#rows"

    def __init__(self, form: "SchemaForm", name: str, shape: Shape, opened: Any) -> None:
        super().__init__(form, name, shape, opened)
        items = self.as_list(self.opened)
        self.before = {str(index): item for index, item in enumerate(items)}
        tokens = form.data.getlist(self.html_name) if self.html_name in form.data else self.before  # type: ignore[attr-defined]
        self.rows = {
            token: self.row(token, self.before.get(token, MISSING)) for token in tokens if re.fullmatch(r"\w+", token)
        }
        self.placeholder = f"-new{name.count('.')}-"
        self.pattern = self.row(self.placeholder, MISSING)

    def as_list(self, value: Any) -> list[Any]:
        return value if isinstance(value, list) else []

    def row(self, token: str, opened: Any) -> Node:
        node = build(self.form, join(self.name, token), self.shape.item(), opened)
        if isinstance(node, Leaf):
            node.field.label = self.label
        return node

    def identity(self, item: Any) -> Any:
        return item.get("id", item.get("name", item)) if isinstance(item, dict) else item

    @property
    def offers(self) -> list[tuple[str, str]]:
        """The entries of the library's table of the same name, each with what it puts in the fields of a new row."""
        library, pattern = self.form.library, self.pattern
        table = dict(library.tables()).get(self.name, []) if library else []
        if not library or not isinstance(pattern, Group):
            return []
        leaves = {key: node for key, node in pattern.nodes.items() if isinstance(node, Leaf)}
        pointers = [key for key, leaf in leaves.items() if (ref := leaf.shape.hint(Ref)) and ref.table == self.name]
        offers = []
        for entry in table:
            values = dict.fromkeys(pointers, entry.name) or library.with_names(entry).dump()
            fill = {key: leaves[key].field.prepare_value(value) for key, value in values.items() if key in leaves}
            offers.append((say(named(entry.name)), json.dumps(fill)))
        return sorted(offers, key=lambda offer: sort_key(offer[0]))

    @property
    def changed(self) -> bool:
        return any(token not in self.rows for token in self.before) or any(row.changed for row in self.rows.values())

    def merged(self, current: Any) -> list[tuple[Node | None, Any]]:
        """Each row to keep, with its present value. Rows that others have added or removed meanwhile stay so."""
        unmatched = dict(self.before)
        rows: list[tuple[Node | None, Any]] = []
        for item in self.as_list(current):
            token = next((t for t, old in unmatched.items() if self.identity(old) == self.identity(item)), None)
            if token is None:
                rows.append((None, item))
                continue
            del unmatched[token]
            if token in self.rows:
                rows.append((self.rows[token], item))
        rows += [(self.rows[t], old) for t, old in unmatched.items() if t in self.rows and self.rows[t].changed]
        return rows + [(row, MISSING) for token, row in self.rows.items() if token not in self.before and row.changed]

    def rewrite(self, current: Any, path: str) -> Any:
        rows = enumerate(self.merged(self.opened if current is MISSING else current))
        items = [row.apply(item, join(path, index)) if row else item for index, (row, item) in rows]
        return items if self.changed else current


class Pairs(Rows):
    """A map whose keys are open, or point into the library: each row is a key and its value."""

    def as_list(self, value: Any) -> list[Any]:
        return [{"key": key, "value": item} for key, item in value.items()] if isinstance(value, dict) else []

    def row(self, token: str, opened: Any) -> Node:
        fields = {"key": self.shape.item(), "value": self.shape.value()}
        pair = Group(self.form, join(self.name, token), Shape(dict), opened, fields)
        for leaf in pair.lines:
            leaf.field.label = _("Name") if leaf is pair.nodes["key"] else _("Value")
        return pair

    def identity(self, item: Any) -> Any:
        return item["key"]

    def rewrite(self, current: Any, path: str) -> Any:
        if not self.changed:
            return current
        pairs: dict[Any, Any] = {}
        for index, (row, item) in enumerate(self.merged(self.opened if current is MISSING else current)):
            here = join(path, index)
            pair = row.apply(item, here) if row else item
            for part in ("key", "value"):
                if part not in pair:
                    raise Refusal(msg("This is needed."), join(here, part))
            if pair["key"] in pairs:
                raise Refusal(msg("“{name}” is in this list twice.", name=pair["key"]), join(here, "key"))
            pairs[pair["key"]] = pair["value"]
            self.form.places[join(path, pair["key"])] = self.form.places.get(join(here, "value"), self)
        return pairs


def build(form: "SchemaForm", name: str, shape: Shape, opened: Any) -> Node:
    if shape.is_model:
        return Group(form, name, shape, opened, shape.fields())
    if shape.origin is dict:
        return (Keyed if shape.item().choices else Pairs)(form, name, shape, opened)
    if shape.origin is list and shape.item().origin is not int:
        return Rows(form, name, shape, opened)
    return Leaf(form, name, shape, opened)

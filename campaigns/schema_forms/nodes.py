"""A form as a tree that mirrors its model. Each node knows what it was opened with, and so what was changed in it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.schema_forms import inputs
from campaigns.schema_forms.shapes import MISSING, Shape
from campaigns.words import say
from rules.errors import Refusal
from rules.library import Library
from rules.schema import Inline, Label, Named, Ref, Suggested
from rules.text import msg, named


def join(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)


class NodeForm(forms.Form):
    """What a node asks of the form that it is in."""

    library: Library | None
    folded: Collection[str]
    opened: dict[str, Any]

    def __init__(self, data: QueryDict | None, prefix: str | None) -> None:
        super().__init__(data, prefix=prefix)
        self.places: dict[str, Node] = {}
        self.suggestions: dict[str, list[str]] = {}
        self._names: dict[Ref, dict[str, str]] = {}

    def build(self, name: str, shape: Shape, opened: Any) -> "Node":
        raise NotImplementedError

    def names_in(self, ref: Ref) -> dict[str, str]:
        assert self.library, "A model with references needs the library."
        if ref not in self._names:
            self._names[ref] = inputs.names_in(self.library, ref)
        return self._names[ref]

    @cached_property
    def item_names(self) -> dict[str, str]:
        """The names that the form was opened with and those of the library, each as the reader sees it."""
        entries = (entry.name for _table, rows in self.library.tables() for entry in rows) if self.library else ()
        return {name: say(named(name)) for name in (*inputs.names_within(self.opened), *entries)}

    def suggest(self, ref: Ref) -> str:
        """The id of the list that suggests a table's names."""
        return self.suggest_words(ref.table, self.names_in(ref).values())

    def suggest_words(self, key: str, words: Iterable[str]) -> str:
        list_id = self.add_prefix(f"names-of-{key}")
        self.suggestions[list_id] = list(words)
        return list_id


class Node(ABC):
    template: str

    def __init__(self, form: NodeForm, name: str, shape: Shape, opened: Any) -> None:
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

    def __init__(self, form: NodeForm, name: str, shape: Shape, opened: Any) -> None:
        super().__init__(form, name, shape, opened)
        initial = None if self.opened is MISSING else self.opened
        ref = shape.hint(Ref)
        if ref and ref.free:
            field: forms.Field = inputs.FreeNameField(form.names_in(ref))
            field.widget.attrs |= {"list": form.suggest(ref), "autocomplete": "off"}
        elif suggested := shape.hint(Suggested):
            words = {word: say(named(word)) for word in getattr(form.library, suggested.figure)}
            field = inputs.WordsField(words) if shape.hint(Inline) else inputs.FreeNameField(words)
            field.widget.attrs |= {"list": form.suggest_words(suggested.figure, words.values()), "autocomplete": "off"}
        elif shape.hint(Inline):
            field = inputs.TicksField(choices=shape.item().choices)
        elif ref or shape.choices:
            field = inputs.choice_field(shape, form.names_in(ref) if ref else shape.choices, initial)
        elif shape.hint(Named):
            is_in_a_row = "." in name  # An entry's own name is whatever its author types.
            field = inputs.NamedField(form.item_names if is_in_a_row else {})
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
        if isinstance(self.field, inputs.TicksField):
            return "ticks"
        if isinstance(self.field, inputs.ProseField):
            return "prose"
        return "number" if isinstance(self.field, forms.IntegerField) else "line"

    @property
    def typed(self) -> Any:
        return self.form.cleaned_data[self.name] if self.html_name in self.form.data else self.field.initial

    @property
    def is_blank(self) -> bool:
        return self.typed in (None, "", [])

    @property
    def changed(self) -> bool:
        return self.field.initial not in (None, "", []) if self.is_blank else self.typed != self.field.initial

    def rewrite(self, current: Any, path: str) -> Any:
        if not self.changed:
            return current
        if not self.is_blank:
            return self.typed
        if self.shape.is_required:
            raise Refusal(msg("This is needed."), path)
        return [] if self.shape.hint(Inline) else None if self.shape.nullable else self.shape.default

    def refuse(self, sentence: str) -> None:
        self.form.add_error(self.name, sentence)


class Unsent(forms.BoundField):
    """A field that the browser did not send, as in the pattern of a new row: it shows what it began with."""

    def value(self) -> Any:
        return self.field.prepare_value(self.initial)


class Group(Node):
    """A nested model, or a map with a closed set of keys."""

    template = "parts/schema.html#group"

    def __init__(self, form: NodeForm, name: str, shape: Shape, opened: Any, fields: dict[str, Shape]) -> None:
        super().__init__(form, name, shape, opened)
        values = self.opened if isinstance(self.opened, dict) else {}
        self.nodes = {key: form.build(join(name, key), part, values.get(key, MISSING)) for key, part in fields.items()}

    @property
    def lines(self) -> list[Leaf]:
        return [node for node in self.nodes.values() if isinstance(node, Leaf) and node.size != "prose"]

    @cached_property
    def rare(self) -> list[Leaf]:
        marked = [leaf for leaf in self.lines if (label := leaf.shape.hint(Label)) and label.rare]
        return [leaf for leaf in self.lines if leaf in marked or leaf.name in self.form.folded]

    @cached_property
    def rare_parts(self) -> list[Node]:
        return [node for node in self.nodes.values() if node.name in self.form.folded and node not in self.lines]

    @property
    def is_unfolded(self) -> bool:
        has_rows = any(
            self.form.is_bound or (isinstance(part.opened, list) and part.opened) for part in self.rare_parts
        )
        has_rows = has_rows or any(isinstance(part.opened, dict) and part.shape.nullable for part in self.rare_parts)
        filled = (leaf for leaf in self.rare if leaf.bound.value() not in (leaf.shape.default, [""]))
        return has_rows or any(leaf.bound.value() for leaf in filled) or any(leaf.bound.errors for leaf in self.rare)

    @property
    def runs(self) -> list[tuple[bool, list[Node]]]:
        """The nodes in the model's order, long texts last, in runs that are all one-line fields or all larger parts."""
        usual = (node for node in self.nodes.values() if node not in (*self.rare, *self.rare_parts))
        nodes = sorted(usual, key=lambda node: isinstance(node, Leaf) and node.size == "prose")
        return [(are_lines, list(run)) for are_lines, run in groupby(nodes, self.lines.__contains__)]

    @property
    def is_flat(self) -> bool:
        """Whether it fits on one line of a wide screen."""
        return len(self.lines) == len(self.nodes) <= 8 + len(self.rare)

    @property
    def is_narrow(self) -> bool:
        return self.is_flat and len(self.nodes) <= 2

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
        name = self.nodes.get("name")
        if name and name.shape.hint(Ref) and name.changed:
            # It now stands for another entry, so whatever was rolled for the old one goes.
            values = {key: value for key, value in values.items() if key in self.nodes or key == "id"}
        values |= {key: node.apply(values.get(key, MISSING), join(path, key)) for key, node in self.nodes.items()}
        return {key: value for key, value in values.items() if value is not MISSING} if self.changed else current


class Keyed(Group):
    """A map with a field for each key that it may have. A blank one is left out."""

    def __init__(self, form: NodeForm, name: str, shape: Shape, opened: Any) -> None:
        words, value = shape.item().choices, replace(shape.value(), nullable=True)
        super().__init__(form, name, shape, opened, dict.fromkeys(words, value))
        for key, node in self.nodes.items():
            node.label = words[key]
            if isinstance(node, Leaf):
                node.field.label = words[key]

    def rewrite(self, current: Any, path: str) -> Any:
        values = super().rewrite(current, path)
        return {key: value for key, value in values.items() if value is not None} if self.changed else current

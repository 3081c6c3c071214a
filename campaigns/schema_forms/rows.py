"""The nodes whose rows can be added and removed."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns.schema_forms.nodes import Group, Leaf, Node, NodeForm, join
from campaigns.schema_forms.shapes import MISSING, Shape
from campaigns.words import say
from rules.errors import Refusal
from rules.schema import Ref
from rules.text import fold, msg, named, sort_key


class Rows(Node):
    """A list. A row's token is its place in the list that was opened, or anything else if the row is new."""

    template = "parts/schema.html#rows"

    def __init__(self, form: NodeForm, name: str, shape: Shape, opened: Any) -> None:
        super().__init__(form, name, shape, opened)
        self._table_name = name.rpartition(".")[2]
        self._table = dict(form.library.tables()).get(self._table_name, []) if form.library else []
        """The library's entries of the kind that these rows are."""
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
        node = self.form.build(join(self.name, token), self.shape.item(), opened)
        if isinstance(node, Leaf):
            node.field.label = self.label
        elif opened is MISSING and isinstance(node, Group) and self._table:
            name = node.nodes.get("name")
            if isinstance(name, Leaf) and not name.shape.hint(Ref):
                name.field.widget.attrs["list"] = self.form.suggest(Ref(self._table_name))
        return node

    def identity(self, item: Any) -> Any:
        return item.get("id", item.get("name", item)) if isinstance(item, dict) else item

    @property
    def offers(self) -> list[tuple[str, str]]:
        """The entries of the library's table of the same name, each with what it puts in the fields of a new row."""
        library, pattern, name = self.form.library, self.pattern, self._table_name
        if not library or not isinstance(pattern, Group):
            return []
        leaves = {key: node for key, node in pattern.nodes.items() if isinstance(node, Leaf)}
        pointers = [key for key, leaf in leaves.items() if (ref := leaf.shape.hint(Ref)) and ref.table == name]
        offers = []
        for entry in self._table:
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
        items = [self._written(row, item, join(path, index)) if row else item for index, (row, item) in rows]
        return items if self.changed else current

    def _written(self, row: Node, item: Any, path: str) -> Any:
        """A new row with nothing but the name of an entry is that entry, as if it had been taken from the offers."""
        written, library = row.apply(item, path), self.form.library
        if item is not MISSING or not library or not isinstance(row, Group) or written.keys() != {"name"}:
            return written
        typed = fold(written["name"])
        entry = next((each for each in self._table if typed in (fold(each.name), fold(say(named(each.name))))), None)
        is_a_pointer = row.nodes["name"].shape.hint(Ref) is not None
        if not entry or is_a_pointer:
            return written
        return {key: value for key, value in library.with_names(entry).dump().items() if key in row.nodes}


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

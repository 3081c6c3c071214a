"""A campaign's library: tables of named entries, each with a lasting id."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from rules.errors import Refusal
from rules.schema import Id, Label, M, Model, Name, Ref, map_refs, new_id
from rules.text import fold, msg


class Item(Model):
    """A named thing, in a library or on a sheet. Renaming it breaks nothing, since all else points to its id."""

    id: Id = Field(default_factory=new_id)
    name: Annotated[Name, Label(msg("Name"))]


class Library(Model):
    """Each field that is a list of items is a table."""

    format: int = 1

    def tables(self) -> Iterator[tuple[str, list[Any]]]:
        for name in type(self).model_fields:
            rows = getattr(self, name)
            if isinstance(rows, list) and all(isinstance(row, Item) for row in rows):
                yield name, rows

    @cached_property
    def _index(self) -> dict[str, dict[str, Any]]:
        return {table: {fold(r.name): r for r in rows} | {r.id: r for r in rows} for table, rows in self.tables()}

    def find(self, table: str, id_or_name: str) -> Any:
        """An entry of a table, or None."""
        entries = self._index[table]
        return entries.get(id_or_name) or entries.get(fold(id_or_name))

    def name_of(self, table: str, reference: str) -> str:
        entry = self.find(table, reference)
        return str(entry.name) if entry else reference

    def with_ids(self, model: M) -> M:
        """`model` as it is stored."""

        def to_id(ref: Ref, value: str, path: str) -> str:
            if entry := self.find(ref.table, value):
                return str(entry.id)
            if ref.free:
                return value
            raise Refusal(msg("The campaign's library has no “{name}”.", name=value), path)

        return map_refs(model, to_id)

    def with_names(self, model: M) -> M:
        """`model` as people and the API speak of it."""
        return map_refs(model, lambda ref, value, _path: value if ref.by_id else self.name_of(ref.table, value))

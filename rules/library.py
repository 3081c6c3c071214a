"""A campaign's library: tables of named entries, each with a lasting id."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import Field

from rules.errors import Refusal
from rules.schema import Id, Label, M, Model, Name, Named, Ref, map_refs, new_id
from rules.tally import Tally
from rules.text import Message, fold, msg, named

FOES = "foes"
"""The table, in every game, whose entries are a name and a `sheet`. Only a GM reads it."""
RANDOM_TABLES = "random_tables"


@dataclass(frozen=True)
class Numbered:
    """A list that holds one number for each level or score, from `first` up."""

    first: int


class Item(Model):
    """A named thing, in a library or on a sheet. Renaming it breaks nothing, since all else points to its id."""

    own_fields: ClassVar[tuple[str, ...]] = ("id",)
    """Those in which a copy on a sheet does not follow its entry."""
    later_fields: ClassVar[tuple[str, ...]] = ()
    """Those that the starter pack's entries have gained since release 1.0."""

    id: Id = Field(default_factory=new_id)
    name: Annotated[Name, Label(msg("Name")), Named()]


def references(model: Model) -> list[tuple[str, str]]:
    """The table and the id (or free name) of everything that `model` points to, in the order of its fields."""
    found = []

    def note(ref: Ref, value: str, _path: str) -> str:
        found.append((ref.table, value))
        return value

    map_refs(model, note)
    return found


class Library(Model):
    """Each field that is a list of items is a table. The other fields are its figures."""

    printed: ClassVar[frozenset[tuple[str, str]]] = frozenset()
    """The table and id of each starter entry whose figures are the game's own, whatever their labels say."""

    sheet_tables: ClassVar[dict[str, Literal["npc", "object"]]] = {FOES: "npc"}
    """`FOES` and the tables like it, each with the kind of its sheets. An entry may name a foe as its `crew`."""

    format: int = 1
    starter: int = 1
    """How many parts of the starter pack it has been offered."""

    @classmethod
    def entry_models(cls) -> dict[str, type[Item]]:
        """What each table holds."""
        lists = {name: f.annotation for name, f in cls.model_fields.items() if get_origin(f.annotation) is list}
        held = {name: get_args(annotation)[0] for name, annotation in lists.items()}
        return {name: model for name, model in held.items() if isinstance(model, type) and issubclass(model, Item)}

    @classmethod
    def is_secret(cls, table: str) -> bool:
        return table in cls.sheet_tables or table == RANDOM_TABLES

    def tables(self) -> Iterator[tuple[str, list[Any]]]:
        return ((name, getattr(self, name)) for name in self.entry_models())

    @cached_property
    def _index(self) -> dict[str, tuple[dict[str, Any], dict[str, Any]]]:
        return {table: ({r.id: r for r in rows}, {fold(r.name): r for r in rows}) for table, rows in self.tables()}

    def find(self, table: str, id_or_name: str) -> Any:
        """An entry of a table, or None."""
        by_id, by_name = self._index[table]
        return by_id.get(id_or_name) or by_name.get(folded := fold(id_or_name)) or by_id.get(folded)

    def answering_to(self, spellings: Callable[[Message], Iterable[str]]) -> Self:
        """One that also finds its entries by their names in other languages."""
        twin = self.model_copy()
        vars(twin)["_index"] = {
            table: (by_id, {fold(said): row for row in by_id.values() for said in spellings(named(row.name))} | by_name)
            for table, (by_id, by_name) in self._index.items()
        }
        vars(twin)["spellings"] = lambda word: [word, *spellings(named(word))]
        return twin

    def spellings(self, word: str) -> list[str]:
        """Those under which it knows a starter word, such as a category."""
        return [word]

    def unknown_words(self, entry: Item) -> list[str]:
        """Those that an entry has typed freely, and that match nothing here."""
        return []

    def sheet_entries(self) -> Iterator[tuple[str, Any]]:
        """Each entry of the `sheet_tables`, with its table."""
        return ((table, entry) for table in self.sheet_tables for entry in getattr(self, table))

    def outline(self) -> object:
        """The names and the links, without the figures. While it stays the same, no character can lose anything."""
        return [
            (table, row.id, row.name, references(row)) for table, rows in self.tables() for row in rows
        ], references(self)

    def needs(self, sheet: Any, tally: Tally) -> set[tuple[str, str]]:
        """The table and id of each entry that a character uses."""
        return set(references(sheet))

    def rekeyed(self, tally: Tally, ids: dict[tuple[str, str], str]) -> Tally:
        """A tally from another library, given the id here of each table and id there."""
        return tally

    def gives(self, sheet: Any, table: str, entry_id: str) -> bool:
        """Whether an entry is there for the character with this sheet."""
        return entry_id in self._index[table][0]

    def takes_away(self, before: Self, sheet: Any, tally: Tally) -> list[str]:
        """The names of the entries that a character uses, and would lose if this library replaced `before`."""
        lost = (need for need in before.needs(sheet, tally) if not self.gives(sheet, *need))
        return sorted(before.name_of(*need) for need in lost if before.gives(sheet, *need))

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

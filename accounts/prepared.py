"""Queries whose SQL is built once. Building it takes several times as long as running it, and a turn runs a dozen."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

from accounts.kept import boxes

Row = TypeVar("Row")
_kept = boxes(1000)


class Blank(Expression):
    """Stands for a value that is given when the query is run."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that gives a queryset. Its arguments, values or lists of them, only go into filters."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build

    def __call__(self, *arguments: Any) -> list[Row]:
        values = [value for each in arguments for value in (each if isinstance(each, list) else [each])]
        shape = tuple(tuple(map(type, each)) if isinstance(each, list) else type(each) for each in arguments)
        if () in shape or None in values:  # Django writes other SQL for these.
            return list(self.build(*arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        kept = _kept(self, connection, shape)  # Each thread has a connection of its own.
        if not kept:
            kept += self._compile(arguments, count())
        queryset, compiler, sql, blanks = kept
        params = [
            each.output_field.get_db_prep_value(values[each.place], connection) if isinstance(each, Blank) else each
            for each in blanks
        ]
        compiler.as_sql = lambda: (sql, params)
        return list(queryset._iterable_class(queryset))

    def first(self, *arguments: Any) -> Row | None:
        return next(iter(self(*arguments)), None)

    def _compile(self, arguments: tuple[Any, ...], places: Iterator[int]) -> list[Any]:
        def blank(value: Any) -> Any:
            return [blank(each) for each in value] if isinstance(value, list) else Blank(next(places), value)

        queryset: Any = self.build(*map(blank, arguments))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return [queryset, compiler, *compiler.as_sql()]

"""Queries whose SQL is built once, for the few that every move and poll makes.

Building a wide model's SELECT takes the ORM several times as long as running it. This follows
Django's own `ModelIterable`, and its tests compare the two.
"""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query

Row = TypeVar("Row", bound=Model)


class Blank(Expression):
    """Stands in a filter for a whole number or a string that is given when the query runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    def __init__(self, queryset: QuerySet[Row]) -> None:
        self.queryset = queryset

    @cached_property
    def _plan(self) -> tuple[Any, ...]:
        orm: Any = query  # What follows is not in Django's type stubs.
        compiler: Any = self.queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        own = compiler.klass_info["select_fields"]
        return (
            sql,
            params,
            compiler.get_converters(columns),
            [columns[index].target.attname for index in own],
            slice(own[0], own[-1] + 1),
            orm.get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS),
            compiler.annotation_col_map,
        )

    def all(self, **blanks: int | str) -> list[Row]:
        sql, params, converters, names, own, populators, annotations = self._plan
        connection = connections[DEFAULT_DB_ALIAS]
        if any(isinstance(value, int) and value.bit_length() > 63 for value in blanks.values()):
            return []  # No row has such a number, and SQLite would refuse to look.
        with connection.cursor() as cursor:
            cursor.execute(sql, [blanks[p.name] if isinstance(p, Blank) else p for p in params])
            rows = cursor.fetchall()
        found = []
        for values in map(list, rows):
            for index, (steps, column) in converters.items():
                for convert in steps:
                    values[index] = convert(values[index], column, connection)
            row = self.queryset.model.from_db(DEFAULT_DB_ALIAS, names, values[own])
            for populator in populators:
                populator.populate(values, row)
            for name, index in annotations.items():
                setattr(row, name, values[index])
            found.append(row)
        return found

    def first(self, **blanks: int | str) -> Row | None:
        return next(iter(self.all(**blanks)), None)

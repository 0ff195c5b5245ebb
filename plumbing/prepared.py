"""Queries whose SQL is built once, for the few that every move and poll makes.

The ORM takes several times as long to build a query as the database takes to run it. For a write,
that time is spent holding SQLite's one lock. Use the ORM everywhere else.
"""

from collections.abc import Collection
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query

Row = TypeVar("Row", bound=Model)
Given = int | str | datetime | Collection[int]


class Blank(Expression):
    """A filter's placeholder for a whole number, a string or a time, given when the query runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class BlankIds(Blank):
    """A placeholder in an `__in` filter for any number of whole numbers."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"(/* {self.name} */)", []


class PreparedValues:
    """A `values_list` query, run with a value for each of its blanks."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset

    @cached_property
    def _compiled(self) -> tuple[Any, ...]:
        compiler: Any = self.queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return compiler, sql, params, converters

    def values(self, **blanks: Given) -> list[list[Any]]:
        _, sql, params, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        given: dict[str, Any] = blanks
        for name, value in blanks.items():
            if isinstance(value, datetime):
                given[name] = connection.ops.adapt_datetimefield_value(value)
            elif isinstance(value, int):
                if value.bit_length() > 63:
                    return []  # No row has such a number, and SQLite would refuse to look.
            elif not isinstance(value, str):
                sql = sql.replace(f"/* {name} */", ", ".join(f"{pk:d}" for pk in value) or "NULL")
        with connection.cursor() as cursor:
            cursor.execute(sql, [given[p.name] if isinstance(p, Blank) else p for p in params])
            rows = [list(row) for row in cursor.fetchall()]
        for index, (steps, column) in converters.items():
            for row in rows:
                for convert in steps:
                    row[index] = convert(row[index], column, connection)
        return rows


class Prepared(PreparedValues, Generic[Row]):
    """A query for model instances, run with a value for each of its blanks."""

    def __init__(self, queryset: QuerySet[Row]) -> None:
        super().__init__(queryset)

    @cached_property
    def _layout(self) -> tuple[Any, ...]:
        """Which columns hold the row's own fields, its related rows and its annotations."""
        orm: Any = query  # What follows is not in Django's type stubs.
        compiler = self._compiled[0]
        own = compiler.klass_info["select_fields"]
        return (
            [compiler.select[index][0].target.attname for index in own],
            slice(own[0], own[-1] + 1),
            orm.get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS),
            compiler.annotation_col_map,
        )

    def all(self, **blanks: Given) -> list[Row]:
        names, own, populators, annotations = self._layout
        found = []
        for values in self.values(**blanks):
            row = self.queryset.model.from_db(DEFAULT_DB_ALIAS, names, values[own])
            for populator in populators:
                populator.populate(values, row)
            for name, index in annotations.items():
                setattr(row, name, values[index])
            found.append(row)
        return found

    def first(self, **blanks: Given) -> Row | None:
        return next(iter(self.all(**blanks)), None)


def _sql_names(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[str], list[Any]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    return quote(model._meta.db_table), [quote(field.column) for field in fields], fields


@lru_cache(maxsize=512)
def _update_plan(model: type[Model], names: tuple[str, ...], count: int) -> tuple[str, list[Any]]:
    table, columns, fields = _sql_names(model, names)
    pairs = [f"{column} = %s" for column in columns]
    sql = f"UPDATE {table} SET {', '.join(pairs[:count])} WHERE {' AND '.join(pairs[count:])}"
    return sql, fields


@cache
def _insert_plan(model: type[Model]) -> tuple[str, list[Any]]:
    names = tuple(field.attname for field in model._meta.fields if not field.primary_key)
    table, columns, fields = _sql_names(model, names)
    blanks = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", fields


def update(row: Model, values: dict[str, Any], **only_if: int) -> bool:
    """Save `values` to the row and set them on it, if its stored fields match `only_if`.

    Returns whether they matched.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_plan(type(row), (*values, "id", *only_if), len(values))
    given = [*(v.pk if isinstance(v, Model) else v for v in values.values()), row.pk]
    params = zip(fields, [*given, *only_if.values()], strict=True)
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, connection) for field, value in params])
        if not cursor.rowcount:
            return False
    for name, value in values.items():
        setattr(row, name, value)
    return True


def insert(row: Model) -> None:
    """Save a new row, as `row.save()` would, but without sending signals."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_plan(type(row))
    params = [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(sql, params)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", params)
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS

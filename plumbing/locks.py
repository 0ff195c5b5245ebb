"""Holding rows until the transaction ends.

So that no two transactions wait for each other, all take rows in one order: classes, accounts,
assignments, class games, games, and within each kind by ID.
SQLite needs none of this, as it has one writer.
"""

from typing import Any, TypeVar

from django.db.models import QuerySet

Rows = TypeVar("Rows", bound=QuerySet[Any])


def held(rows: Rows, *, to_delete: bool = False) -> Rows:
    """Return the same query, made to hold each row that it reads.

    Moves may go on pointing at a held row. Nothing new can point at one that is held `to_delete`.
    """
    return rows.select_for_update(of=["self"], no_key=not to_delete).order_by("pk")


def hold(rows: QuerySet[Any], *, to_delete: bool = False) -> list[int]:
    """Hold the rows now, and return the IDs of those that still match once they are ours."""
    return list(held(rows, to_delete=to_delete).values_list("pk", flat=True))

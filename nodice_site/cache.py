from collections.abc import Callable
from typing import Any

from django.core.cache.backends import db
from django.db import InterfaceError, OperationalError, connection, transaction


class DatabaseCache(db.DatabaseCache):
    """Django's own hides a busy or full database, which allauth then reports as too many tries."""

    def add(self, *args: Any, **kwargs: Any) -> bool:
        # SQLite's trouble shows as a transaction begins or commits, PostgreSQL's in a statement.
        with transaction.atomic(), connection.execute_wrapper(_unswallowable):
            return super().add(*args, **kwargs)


def _unswallowable(execute: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return execute(*arguments)
    except OperationalError as error:
        raise InterfaceError from error  # The one database error that is no DatabaseError.

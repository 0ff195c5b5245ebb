from collections.abc import Callable
from typing import Any

from django.core.cache.backends import db
from django.db import InterfaceError, OperationalError, connection, transaction


class DatabaseCache(db.DatabaseCache):
    """Django's database cache, except that `add` raises when the database is busy or full.

    Django's own just returns False, which allauth reports to the teacher as too many tries.
    """

    def add(self, *args: Any, **kwargs: Any) -> bool:
        # SQLite's trouble shows as a transaction begins or commits, PostgreSQL's in a statement.
        with transaction.atomic(), connection.execute_wrapper(_unswallowable):
            return super().add(*args, **kwargs)


def _unswallowable(execute: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return execute(*arguments)
    except OperationalError as error:
        raise InterfaceError from error  # Django catches every other kind of database error.

"""Stopping a command with a plain message, where Python would print a traceback."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db

from nodice_site.logs import causes

DAMAGED_DATABASE = (
    "The database is damaged, so stop the server and run `nodice restore --overwrite FILE` "
    "with your latest backup."
)


class CannotContinue(Exception):
    """Stops a command. The message is one plain sentence for whoever runs the server."""


def is_damage(error: BaseException) -> bool:
    """Whether SQLite or PostgreSQL raised this because its files are damaged."""
    return any(
        getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or getattr(cause, "sqlstate", None) in {"XX001", "XX002"}
        for cause in causes(error)
    )


@contextmanager
def plainly(failure: str) -> Iterator[None]:
    """Turn trouble with a file or the database into one sentence, which begins with `failure`."""
    try:
        yield
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        raise CannotContinue(f"{failure} ({error.strerror or error}{place}).") from error
    except (db.Error, sqlite3.Error) as error:
        # Keep only the first line, as later ones can quote a child's row.
        reason = " ".join(str(error).partition("\n")[0].split())
        advice = f" {DAMAGED_DATABASE}" if is_damage(error) else ""
        raise CannotContinue(f"{failure} (the database said: {reason}).{advice}") from error

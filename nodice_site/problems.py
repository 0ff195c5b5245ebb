import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db


class CannotContinue(Exception):
    """Stops a command. The message is one plain sentence for whoever runs the server."""


@contextmanager
def plainly(failure: str) -> Iterator[None]:
    """Tell of trouble with a file or the database in one sentence, which begins with `failure`."""
    try:
        yield
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        raise CannotContinue(f"{failure} ({error.strerror or error}{place}).") from error
    except (db.Error, sqlite3.Error) as error:
        # Later lines give hints, and can quote a row.
        reason = " ".join(str(error).partition("\n")[0].split())
        raise CannotContinue(f"{failure} (the database said: {reason}).") from error

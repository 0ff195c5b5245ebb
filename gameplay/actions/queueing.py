"""Moves take turns at SQLite's one write lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection, transaction

LONGEST_WAIT_SECONDS = 1
_next_to_write = Lock()


@contextmanager
def queued_transaction() -> Iterator[None]:
    """SQLite lets a waiting writer sleep for up to 100 ms between tries; a lock wakes it at once.

    The queue is only for speed. If it stalls, the database's own waiting and error take over.
    """
    queued = connection.vendor == "sqlite" and _next_to_write.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _next_to_write.release()

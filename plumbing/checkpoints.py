"""Copying SQLite's write-ahead log into the database file."""

import sqlite3
import time
from contextlib import closing, suppress

from django.db import connection

from plumbing.queueing import queued_transaction, turn_to_write

# Moves wait while emptying the log waits for readers, so it must not wait long.
LONGEST_WAIT_SECONDS = 0.1
TRIES = 10


def checkpoint() -> None:
    """Copy the log into the file, while holding the write lock.

    Without the lock, a commit could restart the log during the copying: SQLite's "WAL-reset bug".
    A second connection does the copying, as SQLite won't let one that is writing do it.
    """
    with closing(_another_connection()) as copier, queued_transaction():
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def forget_what_was_deleted() -> None:
    """Empty the log, so that deleted rows can no longer be read in it or in the file.

    A long reader, such as a backup, can make this give up. `serve`'s tidying tries again.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with suppress(sqlite3.OperationalError), closing(_another_connection()) as copier:
        for _ in range(TRIES):
            with turn_to_write():
                # This kind takes the write lock itself.
                was_busy, *_counts = copier.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not was_busy:
                return
            time.sleep(LONGEST_WAIT_SECONDS)


def _another_connection() -> sqlite3.Connection:
    described = connection.settings_dict
    other = sqlite3.connect(described["NAME"], timeout=LONGEST_WAIT_SECONDS)
    try:
        other.executescript(described["OPTIONS"]["init_command"])
    except sqlite3.Error:
        other.close()
        raise
    return other

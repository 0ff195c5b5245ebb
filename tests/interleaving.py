"""Races without luck: one action is stopped before a chosen statement, and another is let in."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

from django.db import connection

from tests.installations.servers import PATIENCE_SECONDS


class NoSuchMoment(Exception):
    """The first action ended before it."""


def interleave(first, second, moment):
    """Run `first`. Before its statement number `moment`, run `second` until it ends or must wait.

    SQLite lets no writer into a transaction, so there only the moments outside one are counted.
    """
    moments, running = 0, None

    def let_in(execute, *statement):
        nonlocal moments, running
        if not running and (connection.vendor == "postgresql" or not connection.in_atomic_block):
            if moments == moment:
                running = threads.submit(_on_its_own_connection, second)
                _wait_until_over_or_stuck(running, threads)
            moments += 1
        return execute(*statement)

    with ThreadPoolExecutor(2) as threads, connection.execute_wrapper(let_in):
        result = first()
    if not running:
        raise NoSuchMoment
    return result, running.result()


def _on_its_own_connection(action):
    try:
        return action()
    finally:
        connection.close()


def _wait_until_over_or_stuck(running, threads):
    if connection.vendor == "sqlite":
        running.exception(PATIENCE_SECONDS)
    else:
        threads.submit(_on_its_own_connection, lambda: _watch(running)).result()


def _watch(running):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not wait([running], 0.02).done:
        assert time.monotonic() < give_up_at
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity"
                " WHERE datname = current_database() AND wait_event_type = 'Lock'"
            )
            if cursor.fetchone():
                return

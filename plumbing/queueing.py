"""Moves take turns at SQLite's one write lock."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock

from django.conf import settings
from django.core.files import locks
from django.db import connection, transaction

LONGEST_WAIT_SECONDS = 1
_next_to_write = Lock()
# Waiting for a file lock has no timeout, so a thread waits for it, and we wait for the thread.
_waiter = ThreadPoolExecutor(1, "queueing")


@contextmanager
def queued_transaction() -> Iterator[None]:
    with turn_to_write(), transaction.atomic():
        yield


@contextmanager
def turn_to_write() -> Iterator[None]:
    """Wait in a queue for SQLite's write lock, and keep the turn until the block ends.

    SQLite lets a waiting writer sleep for up to 100 ms between tries, but our queue wakes it at
    once. The queue is only for speed. If it stalls, the database's own waiting and error take over.
    """
    # Inside a transaction we have SQLite's lock already, and the queue is waiting for us.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with ExitStack() as held:
        if queues and _next_to_write.acquire(timeout=LONGEST_WAIT_SECONDS):
            held.callback(_next_to_write.release)
            _wait_for_other_workers(held)
        yield


def _wait_for_other_workers(held: ExitStack) -> None:
    with suppress(OSError):  # Windows can't open a folder, and has only one worker.
        folder = os.open(settings.DATA_DIR, os.O_RDONLY)
        with ExitStack() as opened:
            opened.callback(os.close, folder)
            if locks.lock(folder, locks.LOCK_EX | locks.LOCK_NB):
                held.push(opened.pop_all())
                return
            waiting = _waiter.submit(locks.lock, folder, locks.LOCK_EX)
            opened.pop_all()
        # Closing the folder releases the lock. After a timeout, close it only once the thread has
        # the lock.
        held.callback(waiting.add_done_callback, lambda _: os.close(folder))
        held.callback(waiting.cancel)
        with suppress(TimeoutError):
            waiting.result(LONGEST_WAIT_SECONDS)

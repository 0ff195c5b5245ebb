"""Clearing out what has expired, in a thread of its own, so that no request waits for it."""

import logging
import os
import random
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from django.core.cache import cache
from django.core.management import call_command
from django.db import DatabaseError, connection, connections

from classroom.actions.leavers import give_notice
from gameplay.actions.class_game.leading import clear_old_class_games
from gameplay.actions.erasing_leavers import erase_leavers
from gameplay.actions.learning import keep_everyone
from gameplay.actions.series import stop_games_left_behind
from gameplay.actions.versus.lobbies import clear_forgotten_lobbies
from gameplay.actions.visitors import clear_abandoned_games
from lms.actions.arrivals import clear_old_launches
from nodice_site.backups.daily import back_up_daily
from plumbing.checkpoints import checkpoint, forget_what_was_deleted
from plumbing.sending_twice import clear_sent_forms

SECONDS_BETWEEN = 15 * 60
SECONDS_BETWEEN_CHECKPOINTS = 2
SECONDS_BETWEEN_CONNECTION_CHECKS = 30
logger = logging.getLogger(__name__)


def clear_expired_sessions() -> None:
    call_command("clearsessions")


def keep_models() -> None:
    """Bring the children's models up to date, unless another worker has lately begun to."""
    if cache.add("keeping-models", True, timeout=SECONDS_BETWEEN // 2):
        keep_everyone()


CHORES: list[Callable[[], object]] = [
    clear_expired_sessions,
    clear_abandoned_games,
    clear_forgotten_lobbies,
    clear_old_class_games,
    clear_old_launches,
    clear_sent_forms,
    stop_games_left_behind,
    keep_models,
    give_notice,
    erase_leavers,
    forget_what_was_deleted,
    back_up_daily,
]


def tidy() -> None:
    for chore in CHORES:
        try:
            chore()
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        finally:
            connections.close_all()


def keep_tidy() -> NoReturn:
    """Run the tidying chores for ever, at random intervals.

    Every worker does this, as the chores are safe to repeat. The randomness keeps them from all
    doing it at once.
    """
    _wait_connected(random.uniform(0, 2))
    while True:
        tidy()
        _wait_connected(SECONDS_BETWEEN * random.uniform(0.5, 1.5))


def _wait_connected(seconds: float) -> None:
    """Wait with a connection open, so that `restore` on another machine sees an idle server."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        if connection.vendor == "postgresql":
            with suppress(DatabaseError):
                if connection.connection and not connection.is_usable():
                    connection.close()
                connection.ensure_connection()
        time.sleep(min(left, SECONDS_BETWEEN_CONNECTION_CHECKS))


def keep_checkpointing() -> NoReturn:
    """Checkpoint SQLite's log for ever, whenever it has been written to.

    This is for versions of SQLite whose own checkpoints are unsafe, and so are turned off.
    """
    log, copied_at = f"{connection.settings_dict['NAME']}-wal", None
    while True:
        time.sleep(SECONDS_BETWEEN_CHECKPOINTS * random.uniform(0.5, 1.5))
        # A busy or full database is reported by the requests that meet it.
        with suppress(OSError, DatabaseError, sqlite3.Error):
            written_at = os.stat(log).st_mtime_ns
            if written_at != copied_at:
                checkpoint()
                copied_at = written_at

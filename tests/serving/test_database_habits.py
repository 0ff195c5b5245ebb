"""What we rely on SQLite and PostgreSQL for."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files import locks
from django.db import close_old_connections, connection

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions.erasing import erase_student
from nodice_site.backups import keeping, restoring
from nodice_site.settings.storage import has_wal_reset_bug
from plumbing import checkpoints, queueing
from tests.gameplay.playing import roll, solo_game
from tests.installations import school
from tests.installations.servers import Site, wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def bytes_on_disk():
    """Read by another process, as closing the file here would drop SQLite's locks on it."""
    database = connection.settings_dict["NAME"]
    return subprocess.check_output(["cat", database, f"{database}-wal"])


@pytest.mark.sqlite
def test_an_erased_childs_name_is_nowhere_in_the_files(classroom):
    child = add_student(classroom, "Zebedee", "Quillfeather")
    checkpoints.checkpoint()
    roll(solo_game(child))
    assert b"Quillfeather" in bytes_on_disk()
    erase_student(child)
    assert not [name for name in (b"zebedee", b"quillfeather") if name in bytes_on_disk().lower()]


@pytest.mark.sqlite
def test_nobody_can_commit_during_our_checkpoint(monkeypatch):
    refusals = []

    def try_to_write(_statement):
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as writer:
            try:
                writer.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append(error.sqlite_errorname)

    copier = checkpoints._another_connection()
    assert copier.execute("PRAGMA fullfsync").fetchone() == (1,)
    copier.set_trace_callback(try_to_write)
    monkeypatch.setattr(checkpoints, "_another_connection", lambda: copier)
    checkpoints.checkpoint()
    assert refusals == ["SQLITE_BUSY"]


def test_the_versions_with_the_wal_reset_bug():
    assert all(map(has_wal_reset_bug, [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]))
    assert not any(map(has_wal_reset_bug, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]))


def add_a_child():
    add_student(User.objects.get(first_name="Zoë").home_class, "Zebedee")


def test_serve_copies_the_log_into_the_file(sqlite_site):
    sqlite_site.call(school.open_school)
    own = {"DJANGO_SETTINGS_MODULE": "tests.serving.own_checkpoints_settings"}
    with Site.serve(sqlite_site, **own) as server:
        server.get("/health")  # With no connection left open, SQLite would copy it as we close.
        sqlite_site.call(add_a_child)
        wait_until(lambda: b"Zebedee" in (sqlite_site.folder / "nodice.sqlite3").read_bytes())


@pytest.mark.sqlite
def test_a_move_does_not_wait_for_ever_behind_a_stopped_worker(ada, monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_WAIT_SECONDS", 0.05)
    game, stopped = solo_game(ada), os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        locks.lock(stopped, locks.LOCK_EX)
        roll(game)
        roll(game)
        assert game.turns.get().rolls_made == 2
        locks.unlock(stopped)
        queueing._waiter.submit(int).result()
        assert locks.lock(stopped, locks.LOCK_EX | locks.LOCK_NB), "The late lock was kept."
    finally:
        os.close(stopped)


def files_open_as_the_damaged_one_is_moved(backup):
    """Windows would refuse to move any of them."""
    found, safety_path = [], keeping.new_safety_path

    def looking(name):
        files = [os.path.realpath(file) for file in Path("/proc/self/fd").iterdir()]
        found.append([file for file in files if "nodice.sqlite3" in file])
        return safety_path(name)

    keeping.new_safety_path = looking
    restoring.restore(Path(backup), overwrite=True)
    return found


@pytest.mark.skipif(not os.path.exists("/proc/self/fd"), reason="It lists the open files.")
def test_restore_closes_a_damaged_database_before_it_moves_it(sqlite_site, tmp_path):
    sqlite_site.run("backup", backup := tmp_path / "backup.zip")
    (sqlite_site.folder / "nodice.sqlite3").write_bytes(b"ruined" * 1000)
    assert sqlite_site.call(files_open_as_the_damaged_one_is_moved, str(backup)) == [[]]


@pytest.mark.postgresql
def test_a_connection_that_postgresql_has_ended_costs_no_request(ada):
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid]
        )
    close_old_connections()  # As each request starts.
    assert User.objects.filter(pk=ada.pk).exists()


@pytest.mark.postgresql
def test_waiting_for_a_lock_is_limited_without_the_options_that_pgbouncer_refuses():
    assert "options" not in connection.get_connection_params()
    with closing(connection.copy()) as fresh, fresh.cursor() as cursor:
        cursor.execute("SHOW lock_timeout")
        assert cursor.fetchone() == ("10s",)

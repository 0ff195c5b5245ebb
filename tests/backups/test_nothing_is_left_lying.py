"""No copy of the children's data is left where nobody looks, or where others can read it."""

import os
import signal
import sqlite3
import sys

import pytest
from django.db import DatabaseError

from nodice_site import errors
from nodice_site.backups import archive
from nodice_site.command import main
from tests.installations.servers import wait_until


def run_until_signalled(signal_number, *arguments):
    """Run a command, and signal it just as it has made a whole copy of the database."""
    archive.is_sound = lambda database: os.kill(os.getpid(), signal_number)
    sys.argv = ["nodice", *arguments]
    main()


def interrupt(site, signal_number, *arguments):
    given = (int(signal_number), *map(str, arguments))
    code = f"from {__name__} import run_until_signalled; run_until_signalled(*{given!r})"
    assert site.attempt("shell", "--no-imports", "-c", code).returncode != 0


def copies_in(site):
    return list(site.folder.glob(".*/*.sqlite3"))


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_stopped_command_leaves_no_copy_and_a_killed_ones_is_swept(
    sqlite_site, tmp_path, command
):
    site, backup = sqlite_site, tmp_path / "backup.zip"
    site.run("backup", backup)
    interrupt(site, signal.SIGTERM, command, backup)
    assert not copies_in(site)
    interrupt(site, signal.SIGKILL, command, backup)
    assert copies_in(site)
    with site.serve():
        wait_until(lambda: not copies_in(site))


def test_a_command_before_the_first_serve_says_so_and_leaves_nothing_readable(new_site):
    site = new_site(postgresql=False)
    site.folder.mkdir(mode=0o755)
    assert "run `nodice serve` first" in site.refusal("invite_teacher")
    assert (site.folder / "nodice.sqlite3").stat().st_mode & 0o077 == 0


def test_a_request_that_meets_damage_logs_how_to_restore(rf, tmp_path, caplog):
    (tmp_path / "ruined").write_bytes(b"ruined" * 1000)
    try:
        try:
            sqlite3.connect(tmp_path / "ruined").execute("SELECT * FROM sqlite_master")
        except sqlite3.Error as error:
            raise DatabaseError from error
    except DatabaseError:
        assert errors.server_error(rf.get("/")).status_code == 500
    assert "nodice restore --overwrite" in caplog.text

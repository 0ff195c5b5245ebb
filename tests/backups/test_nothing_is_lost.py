"""No backup replaces another, and nothing writes into data that is being restored."""

import shutil
import subprocess

from classroom.models import User
from tests.cast import make_teacher
from tests.installations.servers import wait_until


def sign_up(name):
    make_teacher(name)


def teachers():
    return sorted(User.objects.values_list("username", flat=True))


def serve_until_backed_up(site, second, count):
    with site.serve(NODICE_BACKUPS_KEPT="1", NODICE_BACKUP_DIR=str(second)) as server:
        wait_until(lambda: len(list(second.glob("daily-*"))) == count or "ERROR" in server.output)
        assert "ERROR" not in server.output
        return server.output


def test_a_school_that_starts_again_empty_leaves_the_good_backup_alone(new_site, tmp_path):
    (second := tmp_path / "second").mkdir()
    lost, empty = new_site(quick=True), new_site(quick=True)
    lost.call(sign_up, "ines")
    serve_until_backed_up(lost, second, 1)
    [good] = second.iterdir()
    content = good.read_bytes()
    empty.folder.mkdir(exist_ok=True)
    shutil.copy(lost.folder / "secret-key", empty.folder)  # As with NODICE_SECRET_KEY.
    shutil.rmtree(lost.folder)

    empty.call(sign_up, "newcomer")
    assert f"restore one, such as {good}" in serve_until_backed_up(empty, second, 2)
    assert good.read_bytes() == content


def test_serving_last_weeks_data_leaves_todays_backup_alone(site, tmp_path):
    (second := tmp_path / "second").mkdir()
    site.call(sign_up, "ines")
    site.run("backup", last_week := tmp_path / "last-week.zip")
    site.call(sign_up, "joined-today")
    serve_until_backed_up(site, second, 1)
    [today] = second.iterdir()
    content = today.read_bytes()

    site.run("restore", "--overwrite", last_week)
    assert "did not make" not in serve_until_backed_up(site, second, 2)
    assert (
        today.read_bytes() == (site.folder / "backups/daily" / today.name).read_bytes() == content
    )


def test_todays_data_outlasts_four_restores_in_a_row(sqlite_site, tmp_path):
    site = sqlite_site
    site.call(sign_up, "ines")
    site.run("backup", last_week := tmp_path / "last-week.zip")
    site.call(sign_up, "joined-today")
    for _ in range(4):
        site.run("restore", "--overwrite", last_week)
    [first] = site.folder.glob("backups/*-no1-before-restore.zip")
    site.run("restore", "--overwrite", first)
    assert site.call(teachers) == ["ines", "joined-today"]


def started(site, code):
    """A command that runs this code, and then waits until its input is closed."""
    process = subprocess.Popen(
        [
            *site.command,
            "shell",
            "--no-imports",
            "-c",
            f"{code}; print('ready', flush=True); input()",
        ],
        env=site.env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert process.stdout.readline() == "ready\n"
    return process


def test_restore_refuses_while_a_command_that_has_opened_the_database_lives(site, tmp_path):
    site.run("backup", backup := tmp_path / "backup.zip")
    with started(site, "from django.db import connection as c; c.connect(); c.close()"):
        assert "another command is using" in site.refusal("restore", backup)
    site.run("restore", backup)


def test_a_command_refuses_while_a_backup_is_being_restored(site):
    restoring = (
        "from nodice_site.data_folder import in_use; held = in_use(alone=True); held.__enter__()"
    )
    with started(site, restoring):
        assert "is being restored" in site.refusal("invite_teacher")

import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone

from classroom.models import User
from nodice_site import data_folder
from nodice_site.backups import archive, daily, keeping
from nodice_site.models import DailyBackup, DatabaseId
from tests.cast import make_admin, make_teacher, signed_in
from tests.installations.servers import wait_until


def migrate_and_sign_up():
    call_command("migrate", verbosity=0)
    make_teacher("ines")


def addresses():
    return list(User.objects.values_list("email", flat=True))


def records():
    return [[bool(backup.made_at), backup.problem] for backup in DailyBackup.objects.all()]


def test_the_server_makes_a_backup_that_restores(site, new_site, tmp_path):
    site.call(migrate_and_sign_up)
    second = tmp_path / "second"
    second.mkdir()
    with site.serve(NODICE_BACKUPS_KEPT="", NODICE_BACKUP_DIR=str(second)) as server:
        wait_until(lambda: list(second.glob("daily-*")) or "ERROR" in server.output)
    [copy] = second.iterdir()
    assert copy.read_bytes() == (site.folder / "backups/daily" / copy.name).read_bytes()
    assert (copy.stat().st_mode & 0o777, site.call(records)) == (0o600, [[True, ""]])
    elsewhere = new_site(quick=True)
    elsewhere.run("restore", copy)
    assert elsewhere.call(addresses) == ["ines@school.example"]
    assert elsewhere.call(records) == [], "Its own record would read as never finished."


@pytest.fixture
def server(db, settings, tmp_path, monkeypatch, clock):
    """With a tiny stand-in for the `backup` command, which can't see a test's transaction."""
    settings.DATA_DIR, settings.NODICE_BACKUPS_KEPT = tmp_path / "data", 3
    settings.DATA_DIR.mkdir()
    with closing(sqlite3.connect(tmp_path / "tiny")) as tiny:
        tiny.execute("CREATE TABLE django_migrations (id)")
    server = SimpleNamespace(runs=0, meanwhile=lambda path: None, office=signed_in(make_admin()))

    def back_up(path):
        server.runs += 1
        label = archive.Label(data_folder.database_id(), timezone.now())
        archive.pack(path, tmp_path / "tiny", settings.SECRET_KEY, label)
        server.meanwhile(path)

    monkeypatch.setattr(daily, "_back_up_in_a_child", back_up)
    server.back_up = back_up
    server.page = lambda: server.office.get("/school/server/").text
    return server


def days_in(folder):
    return sorted(file.name[6:16] for file in folder.glob("daily-*.zip"))


def last_days(count):
    today = timezone.localdate()
    return [str(today - timedelta(days=n)) for n in reversed(range(count))]


def test_one_is_made_a_day_and_only_the_stated_number_are_kept(server, settings, tmp_path, clock):
    settings.NODICE_BACKUP_DIR = tmp_path
    (tmp_path / "my-own.zip").touch()
    for _ in range(5):
        for hours in (21, 3):
            clock.wait(hours=hours)
            daily.back_up_daily()
    assert server.runs == 5
    assert days_in(keeping.daily_folder()) == days_in(tmp_path) == last_days(3)
    assert (tmp_path / "my-own.zip").exists()
    assert "Last made and read back" in server.page()
    assert 'role="alert"' not in server.page()


def test_a_second_server_leaves_a_backup_under_way_alone(server):
    server.meanwhile = lambda path: daily.back_up_daily()
    daily.back_up_daily()
    assert server.runs == 1


def test_a_server_deletes_its_old_backups_while_another_makes_the_new_ones(server, clock):
    daily.back_up_daily()
    for number in range(2, 5):
        assert days_in(keeping.daily_folder())
        clock.wait(days=1)
        now = timezone.now()
        DailyBackup.objects.create(
            day=now.date(), tried_at=now, made_at=now, server="other", number=number
        )
        daily.back_up_daily()
    assert (server.runs, days_in(keeping.daily_folder())) == (1, [])


def test_one_that_cannot_be_read_back_is_reported_and_costs_no_good_one(server, settings, clock):
    settings.NODICE_BACKUPS_KEPT = 1
    daily.back_up_daily()
    good = days_in(keeping.daily_folder())
    clock.wait(days=1)
    server.meanwhile = lambda path: path.write_bytes(path.read_bytes()[:-100])
    daily.back_up_daily()
    assert days_in(keeping.daily_folder()) == good
    assert "could not be read back" in server.page()
    for page in ("/", "/school/"):
        assert "The last backup failed." in server.office.get(page).text

    server.meanwhile = lambda path: None
    clock.wait(hours=2, minutes=1)
    daily.back_up_daily()
    assert days_in(keeping.daily_folder()) == last_days(1)
    assert "failed" not in server.page()


def test_a_missing_second_folder_is_reported_and_not_made(server, settings, tmp_path, clock):
    settings.NODICE_BACKUP_DIR = tmp_path / "unplugged"
    daily.back_up_daily()
    assert "could not be copied to its second folder" in server.page()
    assert days_in(keeping.daily_folder()) == last_days(1)
    assert not settings.NODICE_BACKUP_DIR.exists()

    settings.NODICE_BACKUP_DIR.mkdir()
    clock.wait(hours=3)
    daily.back_up_daily()
    assert (server.runs, days_in(settings.NODICE_BACKUP_DIR)) == (1, last_days(1))


def test_a_backup_never_fills_the_disk(server, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1000))
    daily.back_up_daily()
    assert server.runs == 0
    assert "lacks room" in server.page()
    assert "nearly full" in server.page()


def test_one_that_was_cut_short_is_reported_made_again_and_swept_up(server, settings, clock):
    DailyBackup.objects.create(day=timezone.localdate(), tried_at=timezone.now(), server="gone")
    draft = settings.DATA_DIR / ".backup-left"
    draft.mkdir()
    clock.wait(hours=3)
    assert "never finished" in server.page()
    daily.back_up_daily()
    assert (server.runs, draft.exists()) == (1, False)
    clock.wait(days=3)
    assert "no backup for more than two days" in server.page()


def test_keeping_none_switches_them_off(server, settings):
    settings.NODICE_BACKUPS_KEPT = 0
    daily.back_up_daily()
    assert server.runs == 0
    assert "switched off" in server.page()


def days_pass(clock, days):
    for _ in range(days):
        clock.wait(days=1)
        daily.back_up_daily()


def safety_copy(server, reason="before-restore"):
    server.back_up(path := keeping.new_safety_path(f"{reason}.zip"))
    return path


def test_a_day_of_many_restores_pushes_no_backup_out(server, clock):
    days_pass(clock, 3)
    before = {file: file.read_bytes() for file in keeping.daily_folder().iterdir()}
    for _ in range(4):
        DailyBackup.objects.all().delete()  # As in last week's data.
        daily.back_up_daily()
    assert len(days_in(keeping.daily_folder())) == 7
    assert {file: file.read_bytes() for file in before} == before


def test_a_clock_that_is_set_back_deletes_the_oldest_backup_and_not_the_newest(server, clock):
    days_pass(clock, 3)
    latest_two = last_days(2)
    clock.wait(days=-4000)
    daily.back_up_daily()
    assert days_in(keeping.daily_folder()) == last_days(1) + latest_two


@pytest.mark.parametrize("reason", ["before-restore", "before-upgrade"])
def test_safety_copies_expire_by_age_and_not_by_count(server, clock, reason):
    copies = [safety_copy(server, reason) for _ in range(5)]
    days_pass(clock, 3)
    clock.wait(days=26)
    days_pass(clock, 1)
    assert all(copy.exists() for copy in copies)
    days_pass(clock, 1)
    assert not any(copy.exists() for copy in copies)


def test_the_three_newest_backups_stay_whatever_the_clock_says(server, settings, clock):
    settings.NODICE_BACKUPS_KEPT = 0
    copies = []
    for _ in range(5):
        copies.append(safety_copy(server))
        clock.wait(days=-1)
    clock.wait(days=4000)
    daily.back_up_daily()
    assert [copy.exists() for copy in copies] == [False, False, True, True, True]


def test_another_databases_backups_stay_and_the_administrator_is_told(server, clock):
    days_pass(clock, 1)
    theirs = [*keeping.daily_folder().iterdir(), safety_copy(server)]
    assert "did not make" not in server.office.get("/").text
    DatabaseId.objects.update(code="new")
    clock.wait(days=400)
    days_pass(clock, 4)
    server.office = signed_in(User.objects.get())
    assert all(file.exists() and file.name in server.page() for file in theirs)
    assert "did not make" in server.office.get("/").text
    for file in theirs:
        file.unlink()
    assert "did not make" not in server.office.get("/").text


def test_an_earlier_releases_backups_expire_only_if_they_hold_our_key(server, settings, clock):
    DatabaseId.objects.create(pk=1, code=data_folder.id_from_key(settings.SECRET_KEY))
    days_pass(clock, 1)
    files = {
        keeping.daily_folder() / "daily-2025-01-01.zip": settings.SECRET_KEY,
        keeping.safety_folder()
        / "2025-01-01T090000.000001Z-before-upgrade.zip": settings.SECRET_KEY,
        keeping.daily_folder() / "daily-2025-01-02.zip": "another school's key",
    }
    for file, key in files.items():
        with zipfile.ZipFile(file, "w") as backup:
            backup.writestr("nodice.sqlite3", "")
            backup.writestr("secret-key", key)
    days_pass(clock, 2)
    assert [file.exists() for file in files] == [False, False, True]

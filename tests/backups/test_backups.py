import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.installations import school
from tests.installations.servers import free_port, wait_until


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.zip"


def assert_carries_on(site, before, cookies):
    assert site.call(school.all_that_a_restore_keeps) == before
    assert site.call(school.whose_reset_links_were_ended) == ["teacher"]
    assert len(before["cards"]) == 2
    assert len(before["gameplay_attempt"]) >= 4
    with site.serve() as server:
        assert "Zoë" in server.get("/", cookies=cookies).text
    assert site.call(school.play_on) == ["finished"] * 4


def test_a_restored_school_has_its_games_cards_and_sign_ins(site, new_site, backup):
    cookies = site.call(school.open_school)
    site.run("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    restored = new_site()
    restored.run("restore", backup)
    assert_carries_on(restored, site.call(school.all_that_a_restore_keeps), cookies)


@pytest.mark.postgresql
@pytest.mark.parametrize("to_postgresql", [True, False], ids=["to PostgreSQL", "back to SQLite"])
def test_a_school_moves_between_databases(new_site, backup, to_postgresql):
    old = new_site(postgresql=not to_postgresql, quick=True)
    new = new_site(postgresql=to_postgresql)
    cookies = old.call(school.open_school)
    old.run("backup", backup)
    new.run("restore", backup)
    assert_carries_on(new, old.call(school.all_that_a_restore_keeps), cookies)


def apart_from_tidying(site):
    """A running server writes these tables at a moment of its own choosing."""
    tidied = ("gameplay_keptknowledge", "plumbing_", "classroom_invitation")
    tables = site.call(school.all_that_a_restore_keeps)
    return {name: rows for name, rows in tables.items() if not name.startswith(tidied)}


def test_a_backup_from_an_older_version_is_brought_up_to_date(site, new_site, backup):
    site.call(school.open_school)
    site.run("migrate", "sessions", "zero")
    site.run("backup", backup)
    restored = new_site(quick=True)
    restored.run("restore", backup)
    with site.serve(), restored.serve():
        assert apart_from_tidying(restored) == apart_from_tidying(site)


@pytest.mark.postgresql
def test_a_database_that_another_server_is_using_is_not_restored_over(site, backup, tmp_path):
    site.call(school.open_school)
    site.run("backup", backup)
    with site.serve():
        # It is idle, so no request has made it connect.
        elsewhere = {"NODICE_DATA_DIR": str(tmp_path / "elsewhere")}
        assert "stop it first" in site.refusal("restore", "--overwrite", backup, **elsewhere)


def test_a_backup_is_of_one_moment_while_moves_are_written(site, new_site, tmp_path):
    site.call(school.open_school)
    stop, progress = tmp_path / "stop", tmp_path / "progress"
    backups = [tmp_path / f"{number}.zip" for number in range(2)]
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(site.call, school.play_until, str(stop), str(progress))
        try:
            wait_until(lambda: progress.exists() or playing.done())
            for backup in backups:
                site.run("backup", backup)
            assert not playing.done()
        finally:
            stop.touch()
        playing.result()

    games = []
    for backup in backups:
        restored = new_site(quick=True)
        restored.run("restore", backup)
        games.append(restored.call(school.audit))
    assert games[0] < games[1] <= site.call(school.audit)


def test_a_damaged_file_is_refused_and_changes_nothing(sqlite_site, backup):
    site = sqlite_site  # The file is refused before any database is opened.
    site.call(school.open_school)
    site.run("backup", backup)
    before, whole = site.call(school.everything), backup.read_bytes()
    with zipfile.ZipFile(backup) as archive:
        database, key = archive.read("nodice.sqlite3"), archive.read("secret-key")

    def uncompressed(database):
        """Once compressed, a file with a wrong bit may still unpack to the right bytes."""
        with zipfile.ZipFile(backup, "w") as archive:
            archive.writestr("nodice.sqlite3", database)
            archive.writestr("secret-key", key)
        return bytearray(backup.read_bytes())

    mostly_zeros = uncompressed(database[:8192] + bytes(len(database) - 8192))
    one_bit_wrong = uncompressed(database)
    one_bit_wrong[len(database) // 2] ^= 1

    for content in [mostly_zeros, one_bit_wrong, whole[: len(whole) // 2], b""]:
        backup.write_bytes(content)
        assert "is damaged or is not a backup" in site.refusal("restore", "--overwrite", backup)
    assert "No such file" in site.refusal("restore", backup.with_name("missing.zip"))
    assert site.call(school.everything) == before


def test_data_is_overwritten_only_on_request_and_then_kept(site, new_site, backup):
    site.call(school.open_school)
    site.run("backup", backup)
    other = new_site(quick=True)
    other.call(school.open_school)
    assert "add --overwrite" in other.refusal("restore", backup)
    with other.serve():
        assert "stop it first" in other.refusal("restore", "--overwrite", backup)
    replaced = other.call(school.all_that_a_restore_keeps)

    other.run("restore", "--overwrite", backup)
    assert other.call(school.all_that_a_restore_keeps) == site.call(school.all_that_a_restore_keeps)
    [kept] = (other.folder / "backups").iterdir()
    other.run("restore", "--overwrite", kept)
    # Serving made a set-up link, which no restore brings back.
    assert len(replaced["classroom_invitation"]) == 1
    assert other.call(school.all_that_a_restore_keeps) == replaced | {"classroom_invitation": []}


def test_a_folder_that_was_only_served_counts_as_empty(site, new_site, backup):
    site.call(school.open_school)
    site.run("backup", backup)
    with (fresh := new_site(quick=True)).serve():
        pass
    wrong_key = {"NODICE_SECRET_KEY": "abcdefghij" * 5}
    assert "not the key in this backup" in fresh.refusal("restore", backup, **wrong_key)
    fresh.run("restore", backup)
    assert fresh.call(school.all_that_a_restore_keeps) == site.call(school.all_that_a_restore_keeps)


def test_a_backup_from_before_a_change_of_key_is_restored_under_the_new_key(sqlite_site, backup):
    site = sqlite_site
    site.call(school.open_school)
    cards = site.call(school.everything)["cards"]
    site.run("backup", backup)
    site.env["NODICE_SECRET_KEY"] = "abcdefghij" * 5
    old_key = {"NODICE_OLD_SECRET_KEYS": (site.folder / "secret-key").read_text()}
    site.run("restore", "--overwrite", backup, **old_key)
    site.run("reseal_cards", **old_key)
    assert site.call(school.everything)["cards"] == cards


def test_a_backup_mends_a_ruined_database(sqlite_site, backup):
    sqlite_site.call(school.open_school)
    before = sqlite_site.call(school.all_that_a_restore_keeps)
    sqlite_site.run("backup", backup)
    (sqlite_site.folder / "nodice.sqlite3").write_bytes(b"ruined" * 1000)

    for command in (["backup", backup], ["serve", "--port", free_port()], ["invite_teacher"]):
        assert "nodice restore --overwrite" in sqlite_site.refusal(*command)
    assert "add --overwrite" in sqlite_site.refusal("restore", backup)
    sqlite_site.run("restore", "--overwrite", backup)
    assert sqlite_site.call(school.all_that_a_restore_keeps) == before
    [ruined] = sqlite_site.folder.glob("backups/*-damaged/nodice.sqlite3")
    assert ruined.read_bytes().startswith(b"ruined")


def test_backup_refuses_to_save_nothing(new_site, backup):
    assert "nothing to back up" in new_site().refusal("backup", backup)


def test_backup_writes_over_no_file_and_keeps_an_earlier_backup_of_that_name(sqlite_site, backup):
    site = sqlite_site  # The file is looked at before any database is opened.
    assert "is not a backup" in site.refusal("backup", site.folder / "secret-key")
    assert "no folder" in site.refusal("backup", backup / "inside.zip")
    site.run("backup", backup)
    earlier = backup.read_bytes()
    said = site.run("backup", backup)
    [kept] = (site.folder / "backups").iterdir()
    assert str(kept) in said
    assert kept.read_bytes() == earlier != backup.read_bytes()

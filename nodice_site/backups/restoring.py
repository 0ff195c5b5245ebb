"""Restoring a backup into whichever database the settings name."""

import gc
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection
from django.utils import timezone

from nodice_site import data_folder, secret_key
from nodice_site.backups import archive, copying, keeping, saving, since_the_backup, withdrawals
from nodice_site.backups.since_the_backup import Note, Present
from nodice_site.models import DailyBackup, DatabaseId
from nodice_site.problems import CannotContinue
from nodice_site.schema import Schema
from nodice_site.settings import environment


@dataclass
class Restored:
    # Where the data that was replaced is kept.
    old_data: Path | None = None
    # How many of each kind of thing stay withdrawn.
    withdrawn: Counter[str] = field(default_factory=Counter)
    # How many erased or merged children are back. None where there is no later data to tell by.
    children_back: int | None = None


def restore(path: Path, *, overwrite: bool, exactly: bool = False) -> Restored:
    """Replace the database with a backup's. All is made ready in a copy, and then moved at once."""
    outcome = Restored()
    with (
        data_folder.in_use(alone=True),
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch,
    ):
        snapshot = Path(scratch, "restored.sqlite3")
        key, label = _unpack(path, snapshot)
        outcome.old_data = _make_room(overwrite)
        was_sound = outcome.old_data and outcome.old_data.is_file()  # A damaged one gets a folder.
        present = _read_present(Path(scratch)) if was_sound else None
        with copying.attached(snapshot) as alias:
            call_command("migrate", database=alias, verbosity=0)
            DatabaseId.objects.using(alias).get_or_create(
                pk=1, defaults={"code": label.database_id}
            )
            # A daily backup holds its own record, unfinished, which would be reported as a fault.
            DailyBackup.objects.using(alias).filter(made_at=None, problem="").delete()
            withdrawals.end_links_and_notices(alias)
            newer, known = since_the_backup.learn(present, alias, label.made_at)
            outcome.children_back = withdrawals.children_missing_from(newer, alias)
            if not exactly:
                outcome.withdrawn = withdrawals.apply(newer, alias)
            restored = withdrawals.read(alias)
        (_fill_sqlite if connection.vendor == "sqlite" else _fill_postgresql)(snapshot)
        secret_key.save(settings.DATA_DIR, key, replace=True)
        if exactly:
            known = replace(known, access=known.access | restored)
        Note(known, restored, timezone.now().timestamp()).save()
    return outcome


def _unpack(path: Path, snapshot: Path) -> tuple[str, archive.Label]:
    key, label = archive.unpack(path, snapshot), archive.label_of(path)
    assert label is not None
    given = environment.text("NODICE_SECRET_KEY")
    if given and key not in {given, *settings.SECRET_KEY_FALLBACKS}:
        raise CannotContinue(
            "NODICE_SECRET_KEY is not the key in this backup, which the printed cards need. "
            "If you have changed the key since, put the zip's secret-key in "
            "NODICE_OLD_SECRET_KEYS. If not, unset NODICE_SECRET_KEY."
        )
    with copying.attached(snapshot) as alias:
        if Schema(alias).is_from_a_newer_version:
            raise CannotContinue(f"{path} is from a newer No Dice!, so upgrade first.")
    return key, label


def _read_present(scratch: Path) -> Present | None:
    """Read who may get in now. Return None if the present data cannot be read."""
    try:
        if not Schema().is_behind:
            return Present.read(DEFAULT_DB_ALIAS)
        saving.take_snapshot(snapshot := scratch / "present.sqlite3")
        with copying.attached(snapshot) as alias:
            call_command("migrate", database=alias, verbosity=0)
            return Present.read(alias)
    except Exception:  # Whatever is wrong with it may be the very reason for the restore.
        return None


def _make_room(overwrite: bool) -> Path | None:
    if connection.vendor == "postgresql":
        _require_nobody_else()
        if Schema().is_from_a_newer_version:
            raise CannotContinue("A newer No Dice! upgraded this database, so use an empty one.")
    try:
        if not _holds_data():
            return None
        _require_leave(overwrite)
        return saving.safety_copy("before-restore")
    except (DatabaseError, sqlite3.DatabaseError, saving.DamagedDatabase) as error:
        # "Operational" is a full disk or a lock, where the data itself is sound.
        sound = isinstance(error, OperationalError | sqlite3.OperationalError)
        if sound or connection.vendor != "sqlite":
            raise
    _require_leave(overwrite)
    return _set_damaged_file_aside()


def _require_leave(overwrite: bool) -> None:
    if not overwrite:
        raise CannotContinue("There is data here already, so add --overwrite to replace it.")


def _holds_data() -> bool:
    """Whether there is an account or a class. A server that has only been started has neither."""
    return any(
        model._base_manager.exists()
        for model in Schema().models()
        if model._meta.label in {"classroom.User", "classroom.Classroom"}
    )


def _require_nobody_else() -> None:
    """Refuse while PostgreSQL has another connection that may write, from any machine."""
    with connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT 1 FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid()
            AND coalesce(backend_type, 'client backend') = 'client backend'
            AND (
                usename = current_user
                OR has_table_privilege(usesysid, to_regclass('django_migrations'), 'INSERT')
            )
            """
        )
        if cursor.fetchone():
            raise CannotContinue("Something else is using the database, so stop it first.")


def _set_damaged_file_aside() -> Path:
    connection.close()
    # Django never closes a connection that failed as it opened, and Windows won't move an open
    # file. The error that held on to it has gone by now, so collecting closes it.
    gc.collect()
    database = Path(connection.settings_dict["NAME"])
    folder = keeping.new_safety_path("damaged")
    folder.mkdir()
    for file in database.parent.glob(f"{database.name}*"):
        file.rename(folder / file.name)
    return folder


def _fill_sqlite(snapshot: Path) -> None:
    # Through SQLite, as a file swapped in beside an old write-ahead log would be corrupted by it.
    connection.ensure_connection()
    with closing(sqlite3.connect(snapshot)) as source:
        source.backup(connection.connection)
    connection.close()


def _fill_postgresql(snapshot: Path) -> None:
    call_command("migrate", verbosity=0)
    _require_nobody_else()  # Again, as a server on another machine may have started meanwhile.
    with copying.attached(snapshot) as alias:
        copying.replace_rows(Schema(alias).models(), alias, DEFAULT_DB_ALIAS)

"""Taking a backup of one moment, while people go on playing."""

import secrets
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from nodice_site import data_folder
from nodice_site.backups import archive, copying, keeping
from nodice_site.problems import DAMAGED_DATABASE, CannotContinue
from nodice_site.schema import Schema


def back_up(path: Path) -> None:
    key = data_folder.current_key()
    label = archive.Label(data_folder.database_id(), timezone.now())
    data_folder.delete_abandoned_backups()
    with data_folder.scratch_for_backup() as scratch:
        snapshot = scratch / "snapshot.sqlite3"
        take_snapshot(snapshot)
        if not archive.is_sound(snapshot):
            raise DamagedDatabase(f"No backup was made. {DAMAGED_DATABASE}")
        archive.pack(path, snapshot, key, label)


def back_up_in_place_of(path: Path) -> Path:
    """Back up to a name that an earlier backup has. Return where the earlier one is now kept."""
    require_room(extra_bytes=path.stat().st_size)
    draft = path.with_name(archive.DRAFT_PREFIX + secrets.token_hex(4))
    try:
        back_up(draft)
        earlier = keeping.new_safety_path("replaced.zip")
        archive.copy(path, earlier)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return earlier


def safety_copy(reason: str) -> Path:
    """Back up into the data folder, ahead of a change that can't be undone."""
    path = keeping.new_safety_path(f"{reason}.zip")
    back_up(path)
    return path


def require_room(extra_bytes: int = 0) -> None:
    """Refuse a backup that could fill the disk, as that would stop every game."""
    if shutil.disk_usage(settings.DATA_DIR).free < 2 * database_bytes() + extra_bytes:
        raise CannotContinue("No backup was made, as the disk lacks room for twice the database.")


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def take_snapshot(snapshot: Path) -> None:
    """Copy the database, as it is at one moment, into a new SQLite file."""
    (_snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgresql)(snapshot)


class DamagedDatabase(CannotContinue):
    pass


def _snapshot_sqlite(snapshot: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(snapshot)) as copy:
        # All pages in one step, which is one read transaction: writers carry on meanwhile.
        connection.connection.backup(copy)


def _snapshot_postgresql(snapshot: Path) -> None:
    with copying.attached(snapshot) as alias, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        schema = Schema()
        if schema.is_from_a_newer_version:
            raise CannotContinue("A newer No Dice! upgraded this database, so back up with that.")
        schema.build_in(alias)
        copying.replace_rows(schema.models(), DEFAULT_DB_ALIAS, alias)

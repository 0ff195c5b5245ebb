"""Taking a backup of one moment, while people go on playing."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from nodice_site import data_folder
from nodice_site.backups import archive, copying
from nodice_site.problems import CannotContinue
from nodice_site.schema import Schema

# Few, as an old backup still holds children who have since been erased.
SAFETY_COPIES_KEPT = 3


def back_up(path: Path) -> None:
    key = data_folder.current_key()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".backup-") as folder:
        snapshot = Path(folder) / "snapshot.sqlite3"
        (_snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgresql)(snapshot)
        if not archive.is_sound(snapshot):
            raise DamagedDatabase("The database is damaged, so restore your latest backup.")
        archive.pack(path, snapshot, key)


def safety_copy(reason: str) -> Path:
    """Back up into the data folder, ahead of a change that can't be undone."""
    path = safety_path(f"{reason}.zip")
    back_up(path)
    for old in sorted(path.parent.glob(f"*Z-{reason}.zip"))[:-SAFETY_COPIES_KEPT]:
        old.unlink()
    return path


def safety_path(name: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%dT%H%M%S.%fZ}-{name}"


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

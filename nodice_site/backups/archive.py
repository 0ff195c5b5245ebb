"""The backup file: a zip of a SQLite database and the secret key that goes with it."""

import lzma
import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from nodice_site import data_folder
from nodice_site.problems import CannotContinue

DATABASE = "nodice.sqlite3"
KEY = "secret-key"
DRAFT_PREFIX = ".backup-"
# A draft that nothing has written to for this long was left by a process that was killed.
DRAFT_ABANDONED_AFTER_SECONDS = 60 * 60
UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class Label:
    """Which database a backup was taken from, and when. It is stored as the zip's comment."""

    database_id: str
    made_at: datetime


def pack(path: Path, database: Path, key: str, label: Label) -> None:
    with (
        new_file(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.comment = f"{label.database_id} {label.made_at.isoformat()}".encode()
        archive.write(database, DATABASE)
        archive.writestr(KEY, f"{key}\n")


def copy(source: Path, path: Path) -> None:
    with new_file(path) as target, source.open("rb") as original:
        shutil.copyfileobj(original, target)


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner can read. It appears whole, and never replaces another."""
    delete_abandoned_drafts(path.parent)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        # Claim the name, or raise if it is taken. A hard link would do both, but USB drives don't
        # have them.
        path.touch(exist_ok=False)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def delete_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(DRAFT_PREFIX + "?" * 8):
        with suppress(OSError):  # Another worker was quicker, or it is someone else's.
            if draft.stat().st_mtime < time.time() - DRAFT_ABANDONED_AFTER_SECONDS:
                draft.unlink()


def unpack(path: Path, database: Path) -> str:
    """Write out the database, check that it is sound, and return the key."""
    damaged = CannotContinue(f"{path} is damaged or is not a backup, so nothing was restored.")
    try:
        with zipfile.ZipFile(path) as archive, database.open("wb") as target:
            key = archive.read(KEY).decode().strip()
            with archive.open(DATABASE) as source:  # Reading to the end checks its CRC.
                shutil.copyfileobj(source, target)
    except UNREADABLE as error:
        raise damaged from error
    if not (key and is_sound(database)):
        raise damaged
    return key


def label_of(path: Path) -> Label | None:
    """Read a backup's label. Return None if the file cannot be read as a backup."""
    with suppress(OSError, *UNREADABLE), zipfile.ZipFile(path) as archive:
        if not {DATABASE, KEY} <= set(archive.namelist()):
            return None
        with suppress(ValueError):
            database_id, made_at = archive.comment.decode().split()
            return Label(database_id, datetime.fromisoformat(made_at))
        # The first two releases wrote no label.
        key = archive.read(KEY).decode().strip()
        written_at = datetime(*archive.getinfo(KEY).date_time, tzinfo=UTC)
        return Label(data_folder.id_from_key(key), written_at)
    return None


def is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("SELECT 1 FROM django_migrations").fetchall()
            return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False

"""The backup file: a zip of a SQLite database and the secret key that goes with it."""

import lzma
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from nodice_site.problems import CannotContinue

DATABASE = "nodice.sqlite3"
KEY = "secret-key"
UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
)


def pack(path: Path, database: Path, key: str) -> None:
    """Write a file that only its owner can read. It appears whole, or not at all."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with open(descriptor, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(database, DATABASE)
                archive.writestr(KEY, f"{key}\n")
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def unpack(path: Path, database: Path) -> str:
    """Write out the database, once it has proved sound, and return the key."""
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


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return set(archive.namelist()) == {DATABASE, KEY}
    except UNREADABLE:
        return False


def is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("SELECT 1 FROM django_migrations").fetchall()
            return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False

"""Where things are kept: the data folder, the secret key and the database."""

import sqlite3
import warnings
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from nodice_site import secret_key

from . import environment

# Less than the 15 seconds after which a page gives a request up.
DATABASE_WAIT_SECONDS = 10


def _secret_key(folder: Path) -> str:
    given = environment.text("NODICE_SECRET_KEY")
    if given and (len(given) < 50 or len(set(given)) < 5):
        raise ImproperlyConfigured("NODICE_SECRET_KEY must be 50 or more random characters.")
    return given or secret_key.load_or_create(folder)


def has_wal_reset_bug(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    """Whether a checkpoint that races a commit can corrupt the file: sqlite.org/wal.html."""
    mended_in = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < mended_in.get((version[0], version[1]), (3, 51, 3))


def _sqlite(path: Path) -> dict[str, Any]:
    pragmas = [
        "journal_mode=WAL",
        "synchronous=FULL",  # A move that was answered survives a power cut.
        "fullfsync=ON",  # On macOS, a plain fsync stops at the disk's own cache.
        "secure_delete=ON",  # An erased child leaves nothing in the file's free pages.
        "journal_size_limit=67108864",
    ]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_WAIT_SECONDS,
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Its warnings quote the password.
            database = environ.Env.db_url_config(url)
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, "
            "or be unset to use SQLite."
        )
    options = {"connect_timeout": 5} | database.get("OPTIONS", {})
    # The check finds a connection that a restart has ended before a child's request does.
    return {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database, "OPTIONS": options}


_folder = environment.text("NODICE_DATA_DIR") or platformdirs.user_data_dir("nodice", False)
DATA_DIR = Path(_folder).expanduser().absolute()
SECRET_KEY = _secret_key(DATA_DIR)

# How many daily backups `serve` keeps. With 0 it makes none.
NODICE_BACKUPS_KEPT = environment.whole_number("NODICE_BACKUPS_KEPT", 14, 0, 3650)
_second = environment.text("NODICE_BACKUP_DIR")
NODICE_BACKUP_DIR = Path(_second).expanduser().absolute() if _second else None

_url = environment.text("DATABASE_URL")
DATABASES = {"default": _postgresql(_url) if _url else _sqlite(DATA_DIR / "nodice.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

"""The data folder, its lock, and the secret key that ties it to a database."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils.crypto import salted_hmac

from nodice_site import secret_key
from nodice_site.models import DatabaseId, KeyFingerprint
from nodice_site.problems import CannotContinue

ID_LENGTH = 8
_held_until_exit = ExitStack()
_is_restoring = False


def require_writable() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
            probe.write(b"?")
    except OSError as error:
        raise CannotContinue(
            f"The data folder {settings.DATA_DIR} cannot be written to ({error.strerror}), "
            "so mend that or set NODICE_DATA_DIR to another folder."
        ) from error


@contextmanager
def in_use(*, alone: bool = False) -> Iterator[None]:
    """Lock the folder, or refuse. Servers and commands share it, and a restore needs it alone.

    The system releases the lock when the process ends, however it ends.
    """
    global _is_restoring
    with open(settings.DATA_DIR / "in-use.lock", "ab") as file:
        if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
            raise CannotContinue(
                f"A server or another command is using {settings.DATA_DIR}, so stop it first."
                if alone
                else f"A backup is being restored into {settings.DATA_DIR}, so wait for it."
            )
        os.set_inheritable(file.fileno(), True)  # `serve` keeps it as it becomes the supervisor.
        _delete_scratch(".restore-")  # Nobody else is restoring, so a killed restore left these.
        _is_restoring = alone
        try:
            yield
        finally:
            _is_restoring = False


@cache
def use_until_exit() -> None:
    """Keep restores out for as long as this process lives, as it has opened the database."""
    if not _is_restoring:
        with suppress(OSError):  # A command that uses PostgreSQL needs no data folder.
            _held_until_exit.enter_context(in_use())


@contextmanager
def scratch_for_backup() -> Iterator[Path]:
    """Make a private folder for a copy of the database, and delete it afterwards."""
    with open(settings.DATA_DIR / "backing-up.lock", "ab") as file:
        locks.lock(file, locks.LOCK_SH)
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".backup-") as folder:
            yield Path(folder)


def delete_abandoned_backups() -> None:
    """Delete the scratch folders of backups that were killed, unless a backup is under way."""
    with open(settings.DATA_DIR / "backing-up.lock", "ab") as file:
        if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            _delete_scratch(".backup-")


def _delete_scratch(prefix: str) -> None:
    for folder in settings.DATA_DIR.glob(f"{prefix}*"):
        shutil.rmtree(folder, ignore_errors=True)


def current_key() -> str:
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured as error:
        raise CannotContinue(
            f"No secret key could be read from {settings.DATA_DIR / secret_key.FILE_NAME}, "
            "so mend that file or set NODICE_SECRET_KEY."
        ) from error


def require_matching_key() -> None:
    """Refuse a key that is not the database's: all would seem to work, but no card would."""
    if KeyFingerprint._meta.db_table not in connection.introspection.table_names():
        return
    accepted = map(_fingerprint, [current_key(), *settings.SECRET_KEY_FALLBACKS])
    if KeyFingerprint.objects.exclude(digest__in=list(accepted)).exists():
        raise CannotContinue(
            "This database goes with another secret key, so set NODICE_SECRET_KEY to that key "
            "or, if it is lost for good, run serve with --new-key and print new cards."
        )


def remember_key() -> None:
    database_id()
    digest = _fingerprint(current_key())
    if not KeyFingerprint.objects.filter(digest=digest).exists():
        KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": digest})


def database_id(alias: str = DEFAULT_DB_ALIAS) -> str:
    """Return what tells this database's backups from any other's. A new database draws one."""
    if DatabaseId._meta.db_table not in connections[alias].introspection.table_names():
        return id_from_key(current_key())
    drawn = {"code": secrets.token_hex(ID_LENGTH // 2)}
    return DatabaseId.objects.using(alias).get_or_create(pk=1, defaults=drawn)[0].code


def id_from_key(key: str) -> str:
    """Return the ID of a database, or a backup, from before databases had IDs."""
    return _fingerprint(key)[:ID_LENGTH]


def _fingerprint(key: str) -> str:
    return salted_hmac("nodice.fingerprint", "", key, algorithm="sha256").hexdigest()

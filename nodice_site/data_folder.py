"""The data folder, and the secret key that ties it to a database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import connection
from django.utils.crypto import salted_hmac

from nodice_site import secret_key
from nodice_site.models import KeyFingerprint
from nodice_site.problems import CannotContinue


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
    """Servers share the folder, and a restore needs it alone. A lock ends with its process."""
    with open(settings.DATA_DIR / "in-use.lock", "ab") as file:
        if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
            raise CannotContinue(
                f"A server is using {settings.DATA_DIR}, so stop it first."
                if alone
                else f"A backup is being restored into {settings.DATA_DIR}, so wait for it."
            )
        os.set_inheritable(file.fileno(), True)  # `serve` keeps it as it becomes the supervisor.
        yield


def current_key() -> str:
    try:
        return settings.SECRET_KEY
    except ImproperlyConfigured as error:
        raise CannotContinue(
            f"No secret key could be read from {settings.DATA_DIR / secret_key.FILE_NAME}, "
            "so mend that file or set NODICE_SECRET_KEY."
        ) from error


def require_matching_key() -> None:
    """With another key everything would seem to work, but no printed card would."""
    if KeyFingerprint._meta.db_table not in connection.introspection.table_names():
        return
    accepted = map(_fingerprint, [current_key(), *settings.SECRET_KEY_FALLBACKS])
    if KeyFingerprint.objects.exclude(digest__in=list(accepted)).exists():
        raise CannotContinue(
            "This database goes with another secret key, so set NODICE_SECRET_KEY to that key "
            "or, if it is lost for good, run serve with --new-key and print new cards."
        )


def remember_key() -> None:
    digest = _fingerprint(current_key())
    if not KeyFingerprint.objects.filter(digest=digest).exists():
        KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": digest})


def _fingerprint(key: str) -> str:
    return salted_hmac("nodice.fingerprint", "", key, algorithm="sha256").hexdigest()

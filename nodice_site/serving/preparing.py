"""Bringing the database and the static files up to this version."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from nodice_site import data_folder
from nodice_site.backups import keeping
from nodice_site.backups.saving import safety_copy
from nodice_site.problems import CannotContinue
from nodice_site.schema import Schema

# Libraries ship these, no page loads them, and compressing them takes seconds.
UNUSED_FILES = ["htmx-2.js", "htmx-4*", "htmax-*", "ext"]
POSTGRESQL_LOCK = int.from_bytes(b"nodice", "big")


def prepare(say: Callable[[str], None], *, new_key: bool) -> None:
    data_folder.current_key()
    with _one_server_at_a_time():
        schema = Schema()
        if schema.is_from_a_newer_version:
            raise CannotContinue(
                "The database was upgraded by a newer No Dice!, "
                "so install that version or restore a backup from before the upgrade."
            )
        if not new_key:
            data_folder.require_matching_key()
        if schema.is_behind:
            if schema.applied and connection.vendor == "sqlite":
                say(f"Backed up to {safety_copy('before-upgrade')}.")
            say("Upgrading the database..." if schema.applied else "Making the database...")
            call_command("migrate", verbosity=0)
        data_folder.remember_key()
        if others := keeping.of_other_databases():
            say(
                f"{others[-1].parent} holds backups that this database did not make. If the "
                f"school's data is missing, stop the server and restore one, such as {others[-1]}."
            )
        call_command("collectstatic", interactive=False, ignore_patterns=UNUSED_FILES, verbosity=0)


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Wait for any other server that is preparing this data folder or PostgreSQL database."""
    with open(settings.DATA_DIR / "starting.lock", "ab") as file, ExitStack() as held:
        locks.lock(file, locks.LOCK_EX)
        held.callback(connection.close)
        if connection.vendor == "postgresql":
            # A transaction's lock, as a connection pooler would keep a session's lock for ever.
            holder = held.enter_context(closing(connection.copy()))
            holder.set_autocommit(False)
            with holder.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = 0")
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [POSTGRESQL_LOCK])
        yield

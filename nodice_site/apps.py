import os
from contextlib import suppress
from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS
from django.db.backends.signals import connection_created

from nodice_site.problems import CannotContinue
from nodice_site.settings.storage import DATABASE_WAIT_SECONDS


class SiteConfig(AppConfig):
    name = "nodice_site"

    def ready(self) -> None:
        connection_created.connect(keep_sqlite_private)
        connection_created.connect(keep_restores_out)
        connection_created.connect(limit_waiting_for_locks)


def keep_sqlite_private(connection: Any, **signal: Any) -> None:
    """Let only its owner read the database, whichever command happened to create it."""
    if connection.vendor == "sqlite":
        for ending in ("", "-wal", "-shm"):
            file = f"{connection.settings_dict['NAME']}{ending}"
            with suppress(OSError):
                if os.stat(file).st_mode & 0o007:
                    os.chmod(file, 0o600)


def keep_restores_out(connection: Any, **signal: Any) -> None:
    """Lock the data folder in every process that opens the database, whatever started it."""
    from nodice_site import data_folder  # It needs the models, which are not loaded yet above.

    if connection.alias == DEFAULT_DB_ALIAS:
        try:
            data_folder.use_until_exit()
        except CannotContinue:
            connection.close()
            raise


def limit_waiting_for_locks(connection: Any, **signal: Any) -> None:
    """Set PostgreSQL's lock timeout. A statement does it, as PgBouncer refuses `options`."""
    given = connection.settings_dict["OPTIONS"].get("options", "")
    if connection.vendor == "postgresql" and "lock_timeout" not in given:
        with connection.wrap_database_errors:
            connection.connection.execute(f"SET lock_timeout = '{DATABASE_WAIT_SECONDS}s'")

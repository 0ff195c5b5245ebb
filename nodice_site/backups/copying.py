"""Moving rows between SQLite and PostgreSQL, exactly as they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

ROWS_AT_A_TIME = 2000


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """Give a SQLite file a database alias for a while."""
    alias = path.stem
    # The file is only ever a scratch copy, so it need not survive a power cut.
    options = {"init_command": "PRAGMA synchronous=OFF;PRAGMA secure_delete=ON"}
    described = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    }
    connections.settings[alias] = connections.configure_settings(described)["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def replace_rows(models: list[type[Model]], source: str, target: str) -> None:
    """Make the target's tables hold what the source's do, in one transaction."""
    connection, style = connections[target], no_style()
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the order of the tables doesn't matter.
    with transaction.atomic(target), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(style, tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in connection.ops.sequence_reset_sql(style, models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, as bulk_create would stamp today's date over every auto_now field.
    connection = connections[target]
    quoted = connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    table = model._base_manager.using(source).order_by()
    rows = table.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_A_TIME)
    prepared = (
        [field.get_db_prep_save(cell, connection) for field, cell in zip(fields, row, strict=True)]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, ROWS_AT_A_TIME)):
            cursor.executemany(insert, batch)

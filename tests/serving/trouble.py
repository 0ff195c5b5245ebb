"""Making the test database really busy, or really full."""

from contextlib import contextmanager

from django.db import connection, connections


@contextmanager
def busy_database(*tables):
    """Someone else holds the lock that a write to these tables needs."""
    other = connections.create_connection("default")
    try:
        with other.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("BEGIN IMMEDIATE")
            else:
                cursor.execute(f"BEGIN; LOCK {', '.join(tables)} IN EXCLUSIVE MODE")
        yield
    finally:
        other.close()


@contextmanager
def impatient():
    """This thread's connection gives up on a lock at once."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 20" if sqlite else "SET lock_timeout = 20")
    try:
        yield
    finally:
        connection.close()


@contextmanager
def full_database():
    """This thread's connection can add no page to SQLite, or no session to PostgreSQL."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")  # Which it raises to the present size.
        else:
            cursor.execute(
                "CREATE FUNCTION pg_temp.no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON django_session"
                " EXECUTE FUNCTION pg_temp.no_room()"
            )
    try:
        yield
    finally:
        if connection.vendor == "postgresql":
            connection.cursor().execute("DROP TRIGGER no_room ON django_session")
        connection.close()

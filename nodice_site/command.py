"""The `nodice` command, which is also `manage.py`."""

import gc
import io
import os
import signal
import sys

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from nodice_site.problems import CannotContinue, plainly
from nodice_site.schema import Schema

# Collect garbage less often. That saves an eighth of the time to migrate, against Python's 700.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    serving = sys.argv[1:2] == ["serve"]
    module = "nodice_site.settings.serving" if serving else "nodice_site.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", module)
    # On Windows a pipe or a file would get a code page that lacks the game's signs.
    if os.name == "nt" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if not serving:  # Leave through every `finally`, so that no copy of the data stays behind.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        # Load the settings now, before Django can bury a bad one in a traceback.
        _ = settings.DEBUG
        _run_command()
    except (CannotContinue, ImproperlyConfigured) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def _run_command() -> None:
    """Run the command, and explain a database that is missing, old, damaged or out of reach."""
    try:
        execute_from_command_line(sys.argv)
    except db.Error as error:
        if sys.argv[1:2] == ["migrate"]:  # Whoever mends a failed migration needs the traceback.
            raise
        with plainly("The command failed"):
            if Schema().is_behind:
                raise CannotContinue(
                    f"The database {db.connection.settings_dict['NAME']} is not set up for this "
                    "version, so run `nodice serve` first, or check NODICE_DATA_DIR."
                ) from error
            raise

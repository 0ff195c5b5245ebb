"""What the daily backup's own process runs. It must be importable before Django is set up."""

from multiprocessing.connection import Connection
from pathlib import Path

import django

from nodice_site.problems import CannotContinue, plainly


def back_up(path: Path, parent: Connection) -> None:
    """Write a backup, and send the parent the reason for a failure, or an empty string."""
    django.setup()
    from nodice_site import data_folder
    from nodice_site.backups import saving

    try:
        with plainly("No backup was made"):
            data_folder.require_matching_key()
            saving.back_up(path)
    except CannotContinue as problem:
        parent.send(str(problem))
    except Exception:  # Its traceback is kept out of the log, as it could quote a child's row.
        parent.send("No backup was made. Run `nodice backup` to see why.")
    else:
        parent.send("")

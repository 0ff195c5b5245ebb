"""The line of heavy jobs, which all of a server's workers share.

A place is an empty file in the data folder, named for when it was taken and by whom. Its holder
keeps touching it, so the place of a worker that was killed or stopped soon lapses.
"""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

# At least half of the cores are left to the children.
AT_ONCE = max(1, (os.cpu_count() or 1) // 2)
LAPSES_AFTER_SECONDS = 10


class PlaceInLine:
    def __init__(self, owner: int) -> None:
        self.name = f"{time.time_ns():020}-{secrets.token_hex(4)}-{owner}"

    def keep(self) -> None:
        """Take the place, or renew it so that it does not lapse."""
        with suppress(OSError):  # With a full disk there is no line, but jobs still run.
            _folder().mkdir(exist_ok=True)
            (_folder() / self.name).touch()

    @property
    def has_its_turn(self) -> bool:
        return sum(name < self.name for name in _places()) < AT_ONCE


@contextmanager
def place_in_line(owner: int) -> Iterator[PlaceInLine]:
    place = PlaceInLine(owner)
    place.keep()
    try:
        yield place
    finally:
        with suppress(OSError):
            (_folder() / place.name).unlink()


def jobs_to_wait_for(owner: int) -> int | None:
    """How many jobs must end before this person's next one starts. None if they have none."""
    for number, name in enumerate(_places()):
        if name.endswith(f"-{owner}"):
            return max(0, number + 1 - AT_ONCE)
    return None


def _folder() -> Path:
    return settings.DATA_DIR / "line"


def _places() -> list[str]:
    kept = []
    with suppress(OSError), os.scandir(_folder()) as files:
        for file in files:
            with suppress(OSError):  # Its job has just ended.
                if abs(time.time() - file.stat().st_mtime) < LAPSES_AFTER_SECONDS:
                    kept.append(file.name)
                else:
                    os.unlink(file)
    return sorted(kept)

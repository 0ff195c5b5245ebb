"""The generated secret key, kept as a private file in the data folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

FILE_NAME = "secret-key"


def load_or_create(folder: Path) -> str:
    """The folder's key, or "" where the folder can't be used.

    Django refuses an empty key only when something needs it, so commands that store nothing
    still run, and nothing is ever encrypted with a key that would be forgotten.
    """
    try:
        if not (folder / FILE_NAME).exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):  # Another process got there first.
                save(folder, secrets.token_urlsafe(48))
        return (folder / FILE_NAME).read_text("utf-8").strip()
    except (OSError, UnicodeError):
        return ""


def save(folder: Path, key: str, *, replace: bool = False) -> None:
    """Put the whole key in place in one step, so that no reader sees half of it."""
    descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".key-")
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{key}\n")
            file.flush()
            os.fsync(descriptor)
        create = os.rename if os.name == "nt" else os.link  # Each refuses an existing file.
        (os.replace if replace else create)(draft, folder / FILE_NAME)
    finally:
        Path(draft).unlink(missing_ok=True)

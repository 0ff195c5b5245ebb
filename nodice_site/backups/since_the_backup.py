"""Working out what has been withdrawn since a backup was made.

Usually the present data is simply the backup, some days on. But people try several backups in a
row, and then the present data may be older than the backup that replaces it. So each restore leaves
a note of the latest that was known about who may get in, and the next restore reads it.
"""

import json
import math
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Self

from nodice_site.backups import archive, keeping, withdrawals
from nodice_site.backups.withdrawals import Access

# The moment of what was read from a school's working data, which no backup can be newer than.
UP_TO_DATE = math.inf


@dataclass(frozen=True)
class KnownAccess:
    """Who could get in at one moment."""

    access: Access
    timestamp: float


@dataclass(frozen=True)
class Present:
    """The data that a restore is about to replace."""

    access: Access
    last_sign_ins: dict[str, float]

    @classmethod
    def read(cls, alias: str) -> Self:
        return cls(withdrawals.read(alias), withdrawals.last_sign_ins(alias))


@dataclass(frozen=True)
class Note:
    """What a restore knew, and what it left in the database."""

    known: KnownAccess
    restored: Access
    timestamp: float

    def save(self) -> None:
        keeping.last_restore_file().unlink(missing_ok=True)
        with archive.new_file(keeping.last_restore_file()) as file:
            file.write(json.dumps(asdict(self)).encode())

    @classmethod
    def load(cls) -> Self | None:
        try:
            fields = json.loads(keeping.last_restore_file().read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return cls(KnownAccess(**fields["known"]), fields["restored"], fields["timestamp"])


def learn(present: Present | None, backup: str, made_at: datetime) -> tuple[Access, KnownAccess]:
    """Compare the present data with the backup that is attached under the alias `backup`.

    Returns the entries that are newer than the backup, and the latest that is known of them all.
    """
    note, made, backed_up = Note.load(), made_at.timestamp(), withdrawals.read(backup)
    access = present.access if present else {}
    restored = note.restored if note else {}
    changed = {name: value for name, value in access.items() if restored.get(name) != value}

    if note and made < note.timestamp:
        if made <= note.known.timestamp and _same_school(note.known.access, backed_up):
            latest = note.known.access | changed
            return latest, KnownAccess(latest, note.known.timestamp)
        # Only what has changed since the last restore is sure to be newer than this backup.
        return changed, KnownAccess(backed_up | changed, made)

    if present and _same_school(access, backed_up) and not _is_behind(present, backup):
        # If a secret is as the last restore left it, the backup's is the same or a later one.
        latest = access | {
            name: value
            for name, value in backed_up.items()
            if name.startswith(withdrawals.SECRETS) and name in access and name not in changed
        }
        return latest, KnownAccess(latest, UP_TO_DATE)
    return {}, KnownAccess(backed_up, made)


def _same_school(one: Access, other: Access) -> bool:
    return not one.keys().isdisjoint(other)


def _is_behind(present: Present, backup: str) -> bool:
    """Whether the backup has sign-ins that the present data lacks.

    So it is when a school comes back from PostgreSQL, to the SQLite file that it left.
    """
    return any(
        present.last_sign_ins.get(account, 0) < signed_in
        for account, signed_in in withdrawals.last_sign_ins(backup).items()
        if f"password of {account}" in present.access
    )

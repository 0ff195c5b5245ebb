"""Where the backups that No Dice! makes by itself are kept, and when they are deleted.

A *daily* backup is kept for a number of days with a backup. A *safety copy* is made before an
upgrade or a restore, and is kept for `SAFETY_COPY_DAYS`. Each backup's name holds a number that is
higher than any before it, so that a wrong clock cannot make the newest look old.
"""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from nodice_site import data_folder
from nodice_site.backups import archive
from nodice_site.models import DailyBackup

SAFETY_COPY_DAYS = 30
NEWEST_ALWAYS_KEPT = 3
# The first two releases wrote no number.
DAILY_NAME = re.compile(r"daily-(?P<day>\d{4}-\d\d-\d\d)(-no(?P<number>\d+)-\w+)?\.zip")
SAFETY_NAME = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)T[\d.]+Z(-no(?P<number>\d+))?"
    r"-(before-upgrade\.zip|before-restore\.zip|replaced\.zip|damaged)"
)


@dataclass(frozen=True, order=True)
class Kept:
    """One backup on the disk. They sort from the oldest to the newest."""

    number: int
    day: date
    path: Path
    is_daily: bool

    @property
    def is_damaged_database(self) -> bool:
        """Whether it is the folder into which `restore` moved a database that would not open."""
        return self.path.name.endswith("-damaged")


def safety_folder() -> Path:
    return settings.DATA_DIR / "backups"


def daily_folder() -> Path:
    return safety_folder() / "daily"


def last_restore_file() -> Path:
    return settings.DATA_DIR / "last-restore.json"


def daily_path(day: date, number: int) -> Path:
    """The database's ID is in the name, as two schools may share the second folder."""
    return daily_folder() / f"daily-{day}-no{number}-{data_folder.database_id()}.zip"


def new_safety_path(ending: str) -> Path:
    safety_folder().mkdir(mode=0o700, exist_ok=True)
    return safety_folder() / f"{timezone.now():%Y-%m-%dT%H%M%SZ}-no{next_number()}-{ending}"


def next_number() -> int:
    return 1 + max((backup.number for backup in _all_kept()), default=0)


def of_other_databases() -> list[Path]:
    """List the backups that this database cannot be shown to have made. We never delete them."""
    return [backup.path for backup in _ours_and_others()[1]]


def delete_expired() -> None:
    ours, _others = _ours_and_others()
    for backup in [*_expired_daily_backups(ours), *_expired_safety_copies(ours)]:
        with suppress(FileNotFoundError):  # Another worker was quicker.
            shutil.rmtree(backup.path) if backup.is_damaged_database else backup.path.unlink()
    with suppress(FileNotFoundError):
        age_seconds = timezone.now().timestamp() - last_restore_file().stat().st_mtime
        if timedelta(seconds=age_seconds).days > SAFETY_COPY_DAYS:
            last_restore_file().unlink()
    data_folder.delete_abandoned_backups()
    for folder in _folders():
        archive.delete_abandoned_drafts(folder)


def _expired_daily_backups(ours: list[Kept]) -> list[Kept]:
    """Count days and not files, so that a day of several restores pushes no earlier day out.

    Days on which another server made the backup count too, so that no server keeps an erased
    child for longer than the others.
    """
    if not settings.NODICE_BACKUPS_KEPT:
        return []
    daily = [backup for backup in ours if backup.is_daily]
    recorded = DailyBackup.objects.exclude(made_at=None).values_list("number", "day")
    newest_first = sorted([*recorded, *((each.number, each.day) for each in daily)], reverse=True)
    days = list(dict.fromkeys(day for _number, day in newest_first))
    return [backup for backup in daily if backup.day not in days[: settings.NODICE_BACKUPS_KEPT]]


def _expired_safety_copies(ours: list[Kept]) -> list[Kept]:
    # By name, as a daily backup and its copy in the second folder count once.
    names = list(dict.fromkeys(each.path.name for each in ours if not each.is_damaged_database))
    newest = names[-NEWEST_ALWAYS_KEPT:]
    first_day_kept = timezone.now().date() - timedelta(days=SAFETY_COPY_DAYS)
    return [
        backup
        for backup in ours
        if not backup.is_daily and backup.day < first_day_kept and backup.path.name not in newest
    ]


def _ours_and_others() -> tuple[list[Kept], list[Kept]]:
    ours: list[Kept] = []
    others: list[Kept] = []
    everything = _all_kept()
    our_id = data_folder.database_id() if everything else ""
    for backup in everything:
        label = archive.label_of(backup.path)
        is_ours = backup.is_damaged_database or (label and label.database_id == our_id)
        (ours if is_ours else others).append(backup)
    return ours, others


def _all_kept() -> list[Kept]:
    found = []
    for folder in _folders():
        for path in folder.glob("*"):
            daily = DAILY_NAME.fullmatch(path.name)
            if name := daily or (folder == safety_folder() and SAFETY_NAME.fullmatch(path.name)):
                # Its name has an impossible date, so we did not make it.
                with suppress(ValueError):
                    day = date.fromisoformat(name["day"])
                    found.append(Kept(int(name["number"] or 0), day, path, bool(daily)))
    return sorted(found)


def _folders() -> set[Path]:
    return set(filter(None, [safety_folder(), daily_folder(), settings.NODICE_BACKUP_DIR]))

"""The backup that `serve` makes each day. Every worker of every server asks, and one does it."""

import filecmp
import logging
import multiprocessing
import socket
from datetime import date, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Max, Q
from django.utils import timezone

from classroom.models import School, User
from nodice_site import data_folder
from nodice_site.backups import archive, child, keeping, saving
from nodice_site.child_processes import start_child
from nodice_site.models import DailyBackup
from nodice_site.problems import CannotContinue, plainly

# One that failed, or whose server stopped halfway, is tried again after this long.
TRY_AGAIN_AFTER = timedelta(hours=2)
logger = logging.getLogger(__name__)


def back_up_daily() -> None:
    if settings.NODICE_BACKUPS_KEPT and User.objects.exists():
        today = timezone.localdate(timezone=ZoneInfo(School.current().time_zone or "UTC"))
        if _claim(today):
            _back_up(today)
    keeping.delete_expired()


def _claim(day: date) -> bool:
    now = timezone.now()
    mine = {"tried_at": now, "server": socket.gethostname()[:255]}
    backup, is_new = DailyBackup.objects.get_or_create(day=day, defaults=mine)
    if is_new or backup.tried_at > now - TRY_AGAIN_AFTER:
        return is_new
    unfinished = Q(made_at=None) | ~Q(problem="")
    untouched = DailyBackup.objects.filter(unfinished, day=day, tried_at=backup.tried_at)
    return bool(untouched.update(**mine))


def _back_up(day: date) -> None:
    record = DailyBackup.objects.filter(day=day)
    path = keeping.daily_path(day, record.get().number)
    try:
        if not path.exists():  # It does exist when only its second copy failed.
            with plainly("No backup was made"):
                number = _next_number()
                path = keeping.daily_path(day, number)
                _make_and_check(path)
                record.update(made_at=timezone.now(), number=number, size=path.stat().st_size)
        if second := settings.NODICE_BACKUP_DIR:
            with plainly("The backup was made, but not copied to NODICE_BACKUP_DIR"):
                _copy(path, second)
    except CannotContinue as problem:
        logger.error("%s", problem)
        record.update(problem=str(problem))
    else:
        record.update(problem="")


def _next_number() -> int:
    """Count past other servers' backups too, which may be in folders that we cannot see."""
    recorded = DailyBackup.objects.aggregate(highest=Max("number", default=0))["highest"]
    return max(keeping.next_number(), int(recorded) + 1)


def _make_and_check(path: Path) -> None:
    """Make a backup, and give it its name once it has been read back as a restore would read it."""
    for folder in (keeping.safety_folder(), keeping.daily_folder()):
        folder.mkdir(mode=0o700, exist_ok=True)
    saving.require_room()
    with data_folder.scratch_for_backup() as scratch:
        draft, unpacked = scratch / path.name, scratch / archive.DATABASE
        _back_up_in_a_child(draft)
        try:
            key = archive.unpack(draft, unpacked)
        except CannotContinue:
            key = ""
        if key != data_folder.current_key():
            raise CannotContinue("The backup could not be read back, so it was not kept.")
        unpacked.unlink()
        archive.copy(draft, path)  # Not a rename, as the backups may be on another disk.


def _back_up_in_a_child(path: Path) -> None:
    """Use another process, as copying from PostgreSQL would slow this worker for minutes."""
    from_child, to_parent = multiprocessing.Pipe(duplex=False)
    with to_parent:
        process = start_child(child.back_up, path, to_parent)
    try:
        if not from_child.poll(TRY_AGAIN_AFTER.total_seconds()):
            raise CannotContinue("No backup was made, as it took too long.")
        if problem := from_child.recv():
            raise CannotContinue(problem)
    except EOFError as error:
        raise CannotContinue("No backup was made, as its process was stopped.") from error
    finally:
        from_child.close()
        process.kill()
        process.join()


def _copy(path: Path, second: Path) -> None:
    # The folder is never made here: if its drive is missing, that would hide it.
    if not second.is_dir():
        raise CannotContinue(f"The backup was made, but there is no folder {second} for its copy.")
    copy = second / path.name
    is_new = not copy.exists()
    if is_new:
        archive.copy(path, copy)
    if not filecmp.cmp(path, copy, shallow=False):
        if is_new:
            copy.unlink()
        raise CannotContinue(f"The backup was made, but its copy in {second} read back wrong.")

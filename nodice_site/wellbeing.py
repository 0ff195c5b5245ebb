"""Whether the server is well, for the administrator."""

import shutil
import tomllib
from datetime import timedelta
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.access import administrator_required
from classroom.models import School
from nodice_site.backups import daily, keeping, saving
from nodice_site.models import DailyBackup

LITTLE_ROOM_BYTES = 500 * 1024 * 1024
OVERDUE_AFTER = timedelta(days=2)


@cache
def version() -> str:
    checkout = Path(__file__).parents[1] / "pyproject.toml"
    if checkout.is_file():
        return str(tomllib.loads(checkout.read_text("utf-8"))["project"]["version"])
    return metadata.version("nodice")


class Wellbeing:
    @cached_property
    def free_bytes(self) -> int:
        return shutil.disk_usage(settings.DATA_DIR).free if settings.DATA_DIR.is_dir() else 0

    @cached_property
    def last_backup(self) -> DailyBackup | None:
        return DailyBackup.objects.exclude(made_at=None).order_by("day").last()

    @cached_property
    def last_try(self) -> DailyBackup | None:
        return DailyBackup.objects.order_by("day").last()

    @cached_property
    def other_backups(self) -> list[Path]:
        return keeping.of_other_databases()

    @cached_property
    def troubles(self) -> list[str]:
        troubles = [self._trouble_with_backups()] if settings.NODICE_BACKUPS_KEPT else []
        if self.other_backups:
            troubles.append(_("The server holds backups that this school’s database did not make."))
        if self.free_bytes < LITTLE_ROOM_BYTES:
            troubles.append(
                _("The server’s disk is nearly full. When it is, nothing can be saved.")
            )
        return list(filter(None, troubles))

    def _trouble_with_backups(self) -> str:
        tried, made, now = self.last_try, self.last_backup, timezone.now()
        if tried is None:
            return ""
        if tried.problem and tried.made_at:
            return _("The last backup could not be copied to its second folder.")
        if tried.problem:
            return _("The last backup failed.")
        is_under_way = not tried.made_at and now - tried.tried_at < daily.TRY_AGAIN_AFTER
        if not tried.made_at and not is_under_way:
            return _("The last backup was never finished.")
        if made and made.made_at and now - made.made_at > OVERDUE_AFTER and not is_under_way:
            return _("There has been no backup for more than two days.")
        return ""


@administrator_required
@require_safe
def server_page(request: HttpRequest, school: School) -> HttpResponse:
    context = {
        "school": school,
        "tab": "server",
        "server": Wellbeing(),
        "version": version(),
        "database": connection.display_name,
        "database_bytes": saving.database_bytes(),
        "sends_mail": settings.NODICE_SENDS_MAIL,
        "has_https": settings.NODICE_URL.startswith("https://"),
        "kept": settings.NODICE_BACKUPS_KEPT,
        "folder": keeping.daily_folder(),
        "safety_days": keeping.SAFETY_COPY_DAYS,
        "second_folder": settings.NODICE_BACKUP_DIR,
    }
    return render(request, "school/server.html", context)

"""The date at a school, which is not always the date at the server."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from classroom.models import Classroom
from plumbing.prepared import Blank, PreparedValues

_TIME_ZONE = PreparedValues(Classroom.objects.filter(pk=Blank("pk")).values_list("time_zone"))


def today_in(classroom: Classroom | None) -> date:
    """Return the class's date. Play in no class goes by UTC."""
    return timezone.localdate(timezone=classroom.zone if classroom else ZoneInfo("UTC"))


def today_in_class(class_id: int | None) -> date:
    """Do the same for a move, which has not loaded its class."""
    found = _TIME_ZONE.values(pk=class_id) if class_id else []
    return timezone.localdate(timezone=ZoneInfo(found[0][0] if found else "UTC"))

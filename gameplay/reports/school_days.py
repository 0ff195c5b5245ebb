"""The date at a school, which is not always the date at the server."""

from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from classroom.models import Classroom
from plumbing.prepared import Blank, PreparedValues

_TIME_ZONE = PreparedValues(Classroom.objects.filter(pk=Blank("pk")).values_list("time_zone"))


def today_in(classroom: Classroom | None) -> date:
    """Return the class's date. Play in no class goes by UTC."""
    return today_in_zone(classroom.time_zone if classroom else None)


def today_in_class(class_id: int | None) -> date:
    """Return the class's date from its ID, for a move that has not loaded the class."""
    found = _TIME_ZONE.values(pk=class_id) if class_id else []
    return today_in_zone(found[0][0] if found else None)


def today_in_zone(time_zone: str | None) -> date:
    return timezone.localdate(timezone=ZoneInfo(time_zone or "UTC"))

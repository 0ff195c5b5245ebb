"""What becomes of a class's planned sessions when it is archived, and when it is brought back."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.utils import timezone

from classroom.models import Classroom
from gameplay.models import Assignment

from .series import take_turns


def call_off_plans(classes: Collection[Classroom], ended_at: datetime) -> None:
    """Call off the sessions still to come, and keep each repeat at the date that it had reached.

    Sessions open and give way by the clock, so an ended class's reports would go on changing.
    """
    sessions = Assignment.objects.filter(classroom__in=classes)
    sessions.filter(opens_at__gt=ended_at, closed_at=None).update(closed_at=ended_at)
    sessions.filter(gives_way_at__gt=ended_at).update(gives_way_at=None)


def when_archived(classroom: Classroom, archived_at: datetime, **signal: Any) -> None:
    call_off_plans([classroom], archived_at)


def when_brought_back(classroom: Classroom, archived_at: datetime, **signal: Any) -> None:
    """Plan again what is still to come. The dates that passed meanwhile stay called off."""
    sessions = classroom.assignments
    sessions.filter(closed_at=archived_at, opens_at__gt=timezone.now()).update(closed_at=None)
    for series_id in set(sessions.values_list("series", flat=True)):
        take_turns(series_id)

"""The visit to the Trail that a child left earlier today, which Play takes them back to."""

from django.db.models import F, Q

from classroom.models import Classroom, User
from gameplay.engine.learning import STOP_BY_KEY, Stop
from gameplay.models import Visit

from .trail import start_of_today, visits_of


def stop_left_unfinished(student: User, classroom: Classroom | None) -> Stop | None:
    """Return the stop of today's visit in this class, if that visit is still under way.

    It need not be the child's own stop any more, as the answers in a match can move them on before
    it ends. Returns None if their teacher has moved them since the visit began.
    """
    under_way = visits_of(student).filter(
        kind=Visit.Kind.STOP,
        seat__playing=True,
        seat__game__classroom=classroom,
        seat__game__moved_at__gte=start_of_today(classroom),
    )
    moved_since = Q(seat__player__trailmove__moved_at__gt=F("seat__game__created_at"))
    key = under_way.exclude(moved_since).values_list("stop", flat=True).first()
    return STOP_BY_KEY[key] if key else None

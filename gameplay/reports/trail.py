"""Where children are on the Trail."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef

from classroom.models import User
from gameplay.engine.learning import STOP_BY_KEY, Knowledge, Stop
from gameplay.models import Game, Visit

from .school_days import today_in_class


@dataclass(frozen=True)
class Start:
    """What decides a child's stop, beside what they know."""

    has_finished_a_visit: bool
    # Where a teacher last put them, and whether they have still to visit it.
    moved_to: Stop | None = None
    awaits_a_visit: bool = False
    # The key of the way that the teacher showed them for that stop, if any.
    way: str = ""

    def current_stop(self, knowledge: Knowledge, today: date) -> Stop | None:
        """Return None until their first visit has found their place, or a teacher has set it."""
        if not (self.has_finished_a_visit or self.moved_to):
            return None
        return knowledge.current_stop(today.toordinal(), self.moved_to, held=self.awaits_a_visit)


def starts_of(student_ids: Iterable[int]) -> dict[int, Start]:
    finished = Visit.objects.exclude(kind=Visit.Kind.HAND_OF_THE_DAY).filter(
        seat__player=OuterRef("pk"), seat__counted=True, seat__game__status=Game.Status.FINISHED
    )
    since_the_move = finished.filter(
        kind=Visit.Kind.STOP,
        stop=OuterRef("trailmove__stop"),
        seat__game__finished_at__gt=OuterRef("trailmove__moved_at"),
    )
    rows = User.objects.filter(pk__in=list(student_ids)).values_list(
        "pk", Exists(finished), "trailmove__stop", Exists(since_the_move), "trailmove__way"
    )
    return {
        student_id: Start(has_finished, STOP_BY_KEY.get(moved_to), not has_visited_it, way or "")
        for student_id, has_finished, moved_to, has_visited_it, way in rows
    }


def stop_of(student: User, knowledge: Knowledge) -> Stop | None:
    start = starts_of([student.pk])[student.pk]
    return start.current_stop(knowledge, today_in_class(student.home_class_id))

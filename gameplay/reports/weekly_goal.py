"""The weekly goal: on how many days each child has finished a visit to the Trail."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from classroom.models import Classroom
from gameplay.models import ClassSettings, Game, Visit
from gameplay.models.plans import monday_of

# It is under 100, so that a child who is ill never costs the class its week.
PERCENT_FOR_THE_CLASS = 80


@dataclass(frozen=True)
class Week:
    monday: date
    # None where the class has no goal.
    goal: int | None
    days_by_student: dict[int, set[date]]

    def days_of(self, student_id: int) -> int:
        return len(self.days_by_student.get(student_id, ()))

    @property
    def children_at_the_goal(self) -> int:
        return sum(len(days) >= self.goal for days in self.days_by_student.values() if self.goal)

    @property
    def class_days(self) -> int:
        """The days that count towards the class's goal.

        Days past a child's own goal add nothing, so nobody is pressed to make up for another.
        """
        return sum(min(len(days), self.goal or 0) for days in self.days_by_student.values())

    @property
    def class_target(self) -> int:
        return ceil(len(self.days_by_student) * (self.goal or 0) * PERCENT_FOR_THE_CLASS / 100)

    @property
    def class_got_there(self) -> bool:
        return 0 < self.class_target <= self.class_days


def finished_visits() -> QuerySet[Visit]:
    """The visits that count as a day on the Trail."""
    return Visit.objects.exclude(kind=Visit.Kind.HAND_OF_THE_DAY).filter(
        seat__counted=True, seat__game__status=Game.Status.FINISHED
    )


def this_week(classroom: Classroom, student_ids: Collection[int]) -> Week:
    zone = classroom.zone
    monday = monday_of(timezone.localdate(timezone=zone))
    began = datetime.combine(monday, time.min, zone)
    visits = finished_visits().filter(
        seat__player__in=student_ids,
        seat__game__finished_at__gte=began,
        # A visit made while the server's clock was ahead must not count in every week until then.
        seat__game__finished_at__lt=began + timedelta(weeks=1),
    )
    days: dict[int, set[date]] = defaultdict(set)
    for student_id, finished_at in visits.values_list("seat__player", "seat__game__finished_at"):
        assert finished_at is not None
        days[student_id].add(finished_at.astimezone(zone).date())
    goal = ClassSettings.of(classroom).days_a_week
    return Week(monday, goal, {student_id: days[student_id] for student_id in student_ids})

"""Which play a report covers."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from classroom.history import earlier_classes
from classroom.models import Classroom, User
from gameplay.models import Assignment, Attempt, ScoreCheck, Turn


@dataclass(frozen=True)
class Scope:
    """The play that a report covers: a class's, a student's, or a student's in one class."""

    classroom: Classroom | None = None
    student: User | None = None
    assignment: Assignment | None = None
    mode: str = ""
    # Whole days in the class's time zone, both included. A turn belongs to the day it began.
    first_day: date | None = None
    last_day: date | None = None
    # For one student: the classes that they moved from. See `classroom.history.earlier_classes`.
    earlier: tuple[Classroom | None, ...] = ()
    # When that student left this class. Their later play in those classes is not covered.
    left_at: datetime | None = None

    def __post_init__(self) -> None:
        if self.classroom is None and self.student is None:
            raise ValueError("A report is about a class or a student.")

    @property
    def zone(self) -> tzinfo:
        classroom = self.classroom or (self.student.home_class if self.student else None)
        return classroom.zone if classroom else UTC

    @property
    def is_narrowed(self) -> bool:
        return bool(self.mode or self.first_day or self.last_day)

    @property
    def ended_at(self) -> datetime | None:
        """When its assignment closed, or else its last day ended. None if that is still to come."""
        if self.assignment:
            return self.assignment.closed_since
        if self.last_day is None:
            return None
        end = self.start_of(self.last_day + timedelta(days=1))
        return end if end <= timezone.now() else None

    @property
    def has_ended(self) -> bool:
        return bool(self.ended_at or (self.classroom and self.classroom.archived_at))

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def covers(self, path: str = "", *, in_any_class: bool = False) -> Q:
        """Return the condition that a turn or a score check is in scope, counted or not."""
        wanted = {
            # An assignment belongs to one class, so filter by it alone, as its index is narrower.
            "classroom": None
            if self.assignment or self.earlier or in_any_class
            else self.classroom,
            "student": self.student,
            "assignment": self.assignment,
            "mode": self.mode,
            "created_at__gte": self.first_day and self.start_of(self.first_day),
            "created_at__lt": self.last_day and self.start_of(self.last_day + timedelta(days=1)),
        }
        covered = Q(**{path + field: value for field, value in wanted.items() if value})
        return covered & self.in_its_classes(path) if self.earlier and not in_any_class else covered

    def in_its_classes(self, path: str = "") -> Q:
        """The condition on a game or a turn: played in the class, or in an earlier one."""
        earlier = Q(*((path + "classroom", one) for one in self.earlier), _connector=Q.OR)
        if earlier and self.left_at:
            earlier &= Q((path + "created_at__lte", self.left_at))
        return Q((path + "classroom", self.classroom)) | earlier

    def with_history(self) -> "Scope":
        """Return this scope, widened to the classes that its student moved from."""
        if self.classroom is None or self.student is None:
            return self
        earlier, left_at = earlier_classes(self.student, self.classroom)
        return replace(self, earlier=tuple(earlier), left_at=left_at)

    def turns(self) -> QuerySet[Turn]:
        return Turn.objects.filter(self.covers(), counted=True)

    def days_played(self) -> tuple[date, date] | None:
        """Return the days of the first turn and the last, or None if there are no turns."""
        times = self.turns().order_by("created_at").values_list("created_at", flat=True)
        first, last = times.first(), times.last()
        return (self.day_of(first), self.day_of(last)) if first and last else None

    def attempts(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(self.covers("turn__"), turn__counted=True)

    def score_checks(self) -> QuerySet[ScoreCheck]:
        return ScoreCheck.objects.filter(self.covers(), counted=True)

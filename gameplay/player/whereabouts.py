"""Where a child should be now, and whether their teacher has paused play."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, cast

from django.db.models import Case, F, OuterRef, Q, Subquery, When
from django.urls import reverse
from django.utils import timezone

from classroom.access import classes_of
from classroom.models import User
from classroom.news import class_news
from gameplay.models import Assignment, ClassGame, Seat
from gameplay.models.formats import WITH_OPPONENTS
from gameplay.models.games import IN_THIS_LESSON, active_since
from plumbing.news import Topic
from plumbing.prepared import Blank, Prepared

# A child who made a move in their home class's session this lately is still in its lesson.
AT_WORK_FOR = timedelta(minutes=5)


@cache
def _classes() -> Prepared[Any]:
    """Build the query for a child's classes.

    It can't be a constant, as the formats are not all loaded when this module is imported.
    """
    to_come = Assignment.objects.filter(classroom=OuterRef("pk"), opens_at__gt=Blank("now"))
    is_live = Q(playing=True) & active_since(Blank("lesson_start"), "game__")
    # Only the newest seat calls, so the end of one game never sends a child back to an older one.
    table_given = (
        Seat.objects.filter(
            player=Blank("student"),
            assignment__classroom=OuterRef("pk"),
            assignment__mode__in=WITH_OPPONENTS,
        )
        .order_by("-pk")
        .values(table=Case(When(is_live, then="game")))
    )
    class_game = ClassGame.objects.on_devices(OuterRef("pk"), Blank("now"))
    return Prepared(
        classes_of(cast(User, Blank("student")))
        .only("news_stamp")
        .annotate(
            paused_until=F("game_settings__paused_until"),
            next_opening=Subquery(to_come.order_by("opens_at").values("opens_at")[:1]),
            class_game_on=Subquery(class_game.values("pk")),
            table_given=Subquery(table_given[:1]),
        )
    )


def _leading(classes: list[Any], student: User, now: datetime) -> list[Any]:
    """Return the classes that may call or pause the child now.

    A second class never takes a child out of their home class's lesson.
    """
    asking = [
        each
        for each in classes
        if each.class_game_on or each.table_given or (each.paused_until or now) > now
    ]
    if home := [each for each in asking if each.pk == student.home_class_id]:
        return home
    if not (asking and student.home_class_id):
        return asking
    at_home = student.seats.filter(playing=True, assignment__classroom=student.home_class_id)
    return [] if at_home.filter(game__moved_at__gt=now - AT_WORK_FOR).exists() else asking


@dataclass(frozen=True)
class TeachersCall:
    """A page where the teacher wants the child."""

    url: str
    # Whether it fetches the child back each time that they leave. Other calls fetch them once.
    insists: bool = False


@dataclass(frozen=True)
class Whereabouts:
    # The child's classes, each with what `_classes` adds.
    classes: list[Any]
    # Those of the classes that are calling or pausing the child, and are allowed to.
    leading: list[Any]

    @classmethod
    def of(cls, user: User | None) -> "Whereabouts":
        """Look a student up in one query. A visitor or a teacher is never called or paused."""
        if user is None or not user.is_student:
            return cls([], [])
        now = timezone.now()
        classes = _classes().all(student=user.pk, now=now, lesson_start=now - IN_THIS_LESSON)
        return cls(classes, _leading(classes, user, now))

    @property
    def call(self) -> TeachersCall | None:
        if games := [each.class_game_on for each in self.leading if each.class_game_on]:
            return TeachersCall(reverse("gameplay:class_game", args=[max(games)]), insists=True)
        if tables := [each.table_given for each in self.leading if each.table_given]:
            return TeachersCall(reverse("gameplay:table", args=[max(tables)]))
        return None

    @property
    def paused_until(self) -> datetime | None:
        return max((each.paused_until for each in self.leading if each.paused_until), default=None)

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > timezone.now()

    @property
    def topics(self) -> list[Topic]:
        """What a poll waits for, to hear of a new call or a pause."""
        return [class_news(each.pk, each.news_stamp) for each in self.classes]

"""A class's usual rhythm, and what comes next in it.

The class is on the Trail from its first day, until it has met its weekly goal. It plays a class
game once a week. It sits a check in its second week, and then once each half-term, unless
the teacher puts it off.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from django.db.models import Min
from django.utils import timezone

from classroom.models import Classroom
from gameplay.models import ClassSettings, Game
from gameplay.models.plans import monday_of
from gameplay.reports.checks import Comparison
from gameplay.reports.school_days import today_in
from gameplay.reports.weekly_goal import Week, finished_visits

from .activity import LESSON_LENGTH
from .assignment_progress import AssignmentProgress

HALF_A_TERM = timedelta(weeks=6)


class Step(StrEnum):
    FIRST_VISIT = "first_visit"
    CHECK = "check"
    TRAIL = "trail"
    CLASS_GAME = "class_game"


@dataclass(frozen=True)
class Rhythm:
    today: date
    week: Week
    # Each of these is None until it has happened.
    first_visit_on: date | None
    last_check_on: date | None
    last_class_game_on: date | None
    check_put_off_until: date | None

    @property
    def check_due_on(self) -> date:
        """The Monday from which the next check is due."""
        if self.last_check_on:
            usual = monday_of(self.last_check_on) + HALF_A_TERM
        else:
            usual = monday_of(self.first_visit_on or self.today) + timedelta(weeks=1)
        return max(usual, self.check_put_off_until or usual)

    @property
    def has_had_a_class_game(self) -> bool:
        """Whether the class has played this week's."""
        day = self.last_class_game_on
        return day is not None and monday_of(day) == self.week.monday

    @property
    def next_step(self) -> Step | None:
        """The one thing to do next, or None if nothing more is due today."""
        if not self.first_visit_on:
            return Step.FIRST_VISIT
        if self.today >= self.check_due_on:
            return Step.CHECK
        if self.week.goal and not (self.week.class_got_there or self._half_have_visited_today):
            return Step.TRAIL
        return None if self.has_had_a_class_game else Step.CLASS_GAME

    @property
    def _half_have_visited_today(self) -> bool:
        everyones_days = self.week.days_by_student.values()
        return 2 * sum(self.today in days for days in everyones_days) >= len(everyones_days)


def rhythm_of(classroom: Classroom, week: Week, checks: Comparison | None) -> Rhythm:
    """Find where the class is in its rhythm. `checks` holds its latest check that has a mark."""
    visits = finished_visits().filter(seat__game__classroom=classroom)
    first_visit = visits.aggregate(at=Min("seat__game__finished_at"))["at"]
    settings = ClassSettings.of(classroom)
    return Rhythm(
        today_in(classroom),
        week,
        first_visit_on=first_visit and timezone.localdate(first_visit, classroom.zone),
        last_check_on=checks.check.day if checks else None,
        last_class_game_on=settings.last_class_game_on,
        check_put_off_until=settings.check_put_off_until,
    )


def session_under_way(
    classroom: Classroom, sessions: Sequence[AssignmentProgress]
) -> AssignmentProgress | None:
    """Return the first unfinished session that opened today, or is being played now.

    Other sessions are passed over, so that old homework or a check that one child missed does not
    hide the next step for good.
    """
    unfinished = [it for it in sessions if it.assignment.is_open and it.finished < it.given]
    played_now = Game.objects.filter(
        assignment__in=[it.assignment for it in unfinished],
        moved_at__gte=timezone.now() - LESSON_LENGTH,
    )
    in_play, today = set(played_now.values_list("assignment", flat=True)), today_in(classroom)
    current = (it for it in unfinished if it.assignment.pk in in_play or it.assignment.day == today)
    return next(current, None)

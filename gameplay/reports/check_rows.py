"""A row for each child on a check's report, and a cell for each on the class's page."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext, pgettext

from classroom.history import register_of, told_apart
from classroom.models import User
from gameplay.models import Assignment, FirstAnswer

from .checks import Change, Comparison
from .marks import Mark
from .standing import Standing, class_standings

# England's check has no pass mark. This is our own line: under three answers in five.
NEEDS_HELP_UNDER = 15


@dataclass(frozen=True)
class Result:
    """How one child did in one check, or in the check of their old class that stands in for it."""

    check: Assignment
    # None if it was never theirs to sit.
    standing: Standing | None
    mark: Mark | None

    def __str__(self) -> str:
        if self.mark:
            return str(self.mark.value)
        if self.standing is None:
            return "–"
        if self.standing.started:
            return gettext("not finished")
        if self.check.takes_no_more_play:
            return pgettext("a check", "did not sit")
        return pgettext("has not sat a check", "not yet")

    @property
    def game_id(self) -> int | None:
        """The game that holds their answers, if they have begun."""
        if self.mark:
            return self.mark.game_id
        return self.standing.game_id if self.standing else None

    @property
    def conditions(self) -> list[str]:
        return self.mark.sitting.conditions if self.mark else []

    @property
    def other_day(self) -> date | None:
        """The day of the sitting, if it was not the check's own day."""
        day = self.mark.day_in(self.check.classroom.zone) if self.mark else None
        return day if day != self.check.day else None


@dataclass
class Practice:
    days: set[date] = field(default_factory=set)
    answers: int = 0


@dataclass(frozen=True)
class CheckRow:
    # From the class's register.
    student: Any
    # None if no child has anything to compare with.
    before: Result | None
    after: Result
    change: Change | None

    @property
    def has_a_before_to_show(self) -> bool:
        """False for a child with neither mark, for whom the latest result says enough."""
        return bool(self.before and (self.before.mark or self.after.mark))

    @property
    def needs_help(self) -> bool:
        is_low = self.after.mark and self.after.mark.value < NEEDS_HELP_UNDER
        has_fallen = self.change and self.change.size < 0 and self.change.is_beyond_chance
        return bool(is_low or has_fallen)

    @property
    def can_still_sit(self) -> bool:
        return bool(self.after.standing and not (self.after.mark or self.student.has_left))


def rows_for(comparison: Comparison, students: Collection[Any]) -> list[CheckRow]:
    """Make a row for each of these children, who come from the class's register."""
    check, earlier = comparison.check, comparison.earlier
    standings = class_standings([check, earlier] if earlier else [check], students)

    def row(student: User) -> CheckRow:
        pk = student.pk
        standing_before = standings[earlier.pk].get(pk) if earlier else None
        before = Result(earlier or check, standing_before, comparison.earlier_marks.get(pk))
        after = Result(check, standings[check.pk].get(pk), comparison.marks.get(pk))
        return CheckRow(
            student, before if comparison.has_a_before else None, after, comparison.change_of(pk)
        )

    return [row(student) for student in students]


def rows_of_the_check(comparison: Comparison) -> list[CheckRow]:
    """Make a row for everyone who had the check or has a mark in it, in order of name."""
    rows = rows_for(comparison, register_of(comparison.check.classroom))
    theirs = {row.student: row for row in rows if row.after.standing or row.after.mark}
    return [theirs[student] for student in told_apart(theirs)]


def practice_between(comparison: Comparison) -> dict[int, Practice]:
    """Count the answers in the games that each child began between their two sittings.

    The result is keyed by student ID, and has only the children who sat both.
    """
    before, after = comparison.earlier_marks, comparison.marks
    found = {student: Practice() for student in comparison.pairs}
    if not found:
        return found
    # An answer's day is on its own class's clock, which may be behind.
    first_day = min(before[student].sat_at for student in found).date() - timedelta(days=1)
    answers = (
        FirstAnswer.objects.counted()
        .without_checks()
        .filter(student__in=found, skill="", day__gte=first_day)
    )
    games = answers.values_list("student", "seat__game__created_at", "day").annotate(Count("pk"))
    for student, began, day, count in games:
        if before[student].sat_at <= began < after[student].sat_at:
            found[student].days.add(day)
            found[student].answers += count
    return found

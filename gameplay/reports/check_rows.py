"""A row for each child on a check's report, and a cell for each on the class's page."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from classroom.history import register_of, told_apart
from classroom.models import User
from gameplay.models import Assignment, FirstAnswer, Sitting

from .checks import Change, Comparison
from .standing import Standing, class_standings

# England's check has no pass mark. This is our own line: under three answers in five.
NEEDS_HELP_UNDER = 15


@dataclass(frozen=True)
class Result:
    """How one child did in one check."""

    check: Assignment
    # None if it was never theirs to sit.
    standing: Standing | None
    # None unless they have a mark.
    sitting: Sitting | None

    def __str__(self) -> str:
        if self.sitting:
            return str(self.sitting.mark)
        if self.standing is None:
            return "–"
        if self.standing.started:
            return gettext("not finished")
        if self.check.is_closed:
            return pgettext("a check", "did not sit")
        return pgettext("has not sat a check", "not yet")

    @property
    def sat_later_on(self) -> date | None:
        """Return the day of the sitting, if it was not the check's own day.

        The day of a sitting on paper is not known.
        """
        if not self.sitting or self.sitting.on_paper:
            return None
        day = timezone.localdate(self.sitting.answered_at, self.check.classroom.zone)
        return day if day > self.check.day else None


@dataclass
class Practice:
    days: set[date] = field(default_factory=set)
    answers: int = 0


@dataclass(frozen=True)
class CheckRow:
    # From the class's register.
    student: Any
    before: Result | None
    after: Result
    change: Change | None

    @property
    def conditions(self) -> list[str]:
        """List the conditions of both sittings, for a page with no room to tell them apart."""
        sittings = (result.sitting for result in (self.before, self.after) if result)
        return list(dict.fromkeys(note for it in sittings if it for note in it.conditions))

    @property
    def has_a_low_mark(self) -> bool:
        return bool(self.after.sitting and (self.after.sitting.mark or 0) < NEEDS_HELP_UNDER)

    @property
    def needs_help(self) -> bool:
        has_fallen = self.change and self.change.size < 0 and self.change.is_beyond_chance
        return self.has_a_low_mark or bool(has_fallen)

    @property
    def can_still_sit(self) -> bool:
        return bool(self.after.standing and not (self.after.sitting or self.student.has_left))


def rows_for(comparison: Comparison, students: Collection[Any]) -> list[CheckRow]:
    """Make a row for each of these children, who come from the class's register."""
    check, earlier = comparison.check, comparison.earlier
    standings = class_standings([check, earlier] if earlier else [check], students)

    def result(of: Assignment, marks: dict[int, Sitting], student: User) -> Result:
        return Result(of, standings[of.pk].get(student.pk), marks.get(student.pk))

    return [
        CheckRow(
            student,
            result(earlier, comparison.earlier_marks, student) if earlier else None,
            result(check, comparison.marks, student),
            comparison.change_of(student.pk),
        )
        for student in students
    ]


def rows_of_the_check(comparison: Comparison) -> list[CheckRow]:
    """Make a row for everyone who had the check or has a mark in it, in order of name."""
    rows = rows_for(comparison, register_of(comparison.check.classroom))
    theirs = {row.student: row for row in rows if row.after.standing or row.after.sitting}
    return [theirs[student] for student in told_apart(theirs)]


def practice_between(comparison: Comparison) -> dict[int, Practice]:
    """By student ID, their answers in the games that they began between their two sittings."""
    found: dict[int, Practice] = {student: Practice() for student in comparison.pairs}
    if comparison.earlier is None or not found:
        return found
    times = defaultdict(list)
    for student in found:
        # A mark from paper may be typed in long after, so it goes by the check's own time.
        for check, marks in (
            (comparison.earlier, comparison.earlier_marks),
            (comparison.check, comparison.marks),
        ):
            sitting = marks[student]
            times[student].append(check.opens_at if sitting.on_paper else sitting.answered_at)
    answers = (
        FirstAnswer.objects.counted()
        .without_checks()
        .filter(student__in=found, skill="", day__gte=comparison.earlier.day)
    )
    games = answers.values_list("student", "seat__game__created_at", "day").annotate(Count("pk"))
    for student, began, day, count in games:
        first, second = times[student]
        if first and second and first <= began < second:
            found[student].days.add(day)
            found[student].answers += count
    return found

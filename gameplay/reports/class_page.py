"""The class's page: groups to teach, and then a row for each child."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from classroom.models import Classroom, User

from .accuracy import answers_by_student, equations_by_student
from .check_rows import CheckRow, rows_for
from .checks import Comparison, latest_comparisons
from .children import Child, children_of
from .figures import Share
from .marks import Mark, Wanted, marks_brought
from .practice import similar_practice_to_do
from .school_days import today_in
from .scope import Scope
from .summary import RECENT_DAYS
from .teaching_groups import TeachingGroup, evidence_for, teaching_groups
from .weekly_goal import Week, this_week


@dataclass(frozen=True)
class Row:
    student: User
    accuracy: Share
    # A child who has moved up has neither: what they know today belongs to their new class.
    child: Child | None = None
    days_on_the_trail: int = 0
    marks: CheckRow | None = None
    # Until the class has had a check, their last mark in the class that they came from.
    mark_brought: Mark | None = None


@dataclass(frozen=True)
class GroupCard:
    group: TeachingGroup
    evidence: str
    # Those who do not have the group's practice to do already.
    to_assign: list[User]


@dataclass(frozen=True)
class ClassPage:
    rows: list[Row]
    cards: Sequence[GroupCard] = ()
    week: Week | None = None
    played_this_week: int = 0
    checks: Comparison | None = None
    # In a class that was brought back after a new year: what last year's children did in it.
    moved_up: "ClassPage | None" = None

    @property
    def accuracy(self) -> Share:
        shares = [row.accuracy for row in self.rows]
        return Share(sum(share.count for share in shares), sum(share.of for share in shares))

    @cached_property
    def checks_brought(self) -> list[str]:
        """The titles of the checks whose marks the children brought from their old classes."""
        return sorted({row.mark_brought.title for row in self.rows if row.mark_brought})

    @property
    def has_answers(self) -> bool:
        return any(row.accuracy or (row.child and row.child.last_played) for row in self.rows)


def class_page(
    classroom: Classroom,
    students: Sequence[Any],
    *,
    only_equations: bool = False,
    all_time: bool = False,
) -> ClassPage:
    """Build the class's page. `students` are its list, with any who have moved up."""
    count = equations_by_student if only_equations else answers_by_student
    checks = latest_comparisons([classroom]).get(classroom.pk)
    marks = {row.student: row for row in rows_for(checks, students)} if checks else {}

    def of_their_time_here(children: Sequence[Any]) -> ClassPage:
        accuracy = count(Scope(classroom), children)
        rows = [Row(one, accuracy[one.pk], marks=marks.get(one)) for one in children]
        return ClassPage(rows, checks=checks)

    if classroom.archived_at:
        return of_their_time_here(students)
    moved_up = [student for student in students if student.has_left]
    students = [student for student in students if not student.has_left]
    today = today_in(classroom)
    first_day = None if all_time else today - timedelta(days=RECENT_DAYS - 1)
    accuracy = count(Scope(classroom, first_day=first_day), students)
    children = children_of(students, today)
    week = this_week(classroom, [student.pk for student in students])
    brought = {} if checks else marks_brought({classroom.pk: Wanted()})[classroom.pk]
    return ClassPage(
        rows=[
            Row(
                it.student,
                accuracy[it.student.pk],
                it,
                week.days_of(it.student.pk),
                marks.get(it.student),
                brought.get(it.student.pk),
            )
            for it in sorted(children, key=_most_in_need_first)
        ],
        cards=[card_for(classroom, group) for group in teaching_groups(children)],
        week=week,
        checks=checks,
        played_this_week=sum(it.knowledge.day >= week.monday.toordinal() for it in children),
        moved_up=of_their_time_here(moved_up) if moved_up else None,
    )


def _most_in_need_first(child: Child) -> tuple[bool, bool, int]:
    """Flagged children come first, starting with whoever knows least. New children come last."""
    return not child.last_played, not child.flags, child.counts.known


def card_for(classroom: Classroom, group: TeachingGroup) -> GroupCard:
    practising = similar_practice_to_do(classroom, group.practice, group.students)
    to_assign = [student for student in group.students if student not in practising]
    return GroupCard(group, evidence_for(group), to_assign)

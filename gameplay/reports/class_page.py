"""The class's page: groups to teach, and then a row for each child."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from classroom.models import Classroom, User

from .accuracy import answers_by_student, equations_by_student
from .check_rows import CheckRow, rows_for
from .checks import Comparison, latest_comparisons
from .children import Child, children_of
from .figures import Share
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
    # An archived class has neither: what a child knows today belongs to their new class.
    child: Child | None = None
    days_on_the_trail: int = 0
    marks: CheckRow | None = None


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

    @property
    def accuracy(self) -> Share:
        shares = [row.accuracy for row in self.rows]
        return Share(sum(share.count for share in shares), sum(share.of for share in shares))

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
    """`students` are the class's list. An archived class's accuracy covers all of its own play."""
    today = today_in(classroom)
    is_recent = not (all_time or classroom.archived_at)
    first_day = today - timedelta(days=RECENT_DAYS - 1) if is_recent else None
    count = equations_by_student if only_equations else answers_by_student
    accuracy = count(Scope(classroom, first_day=first_day), students)
    checks = latest_comparisons([classroom]).get(classroom.pk)
    marks = {row.student: row for row in rows_for(checks, students)} if checks else {}
    if classroom.archived_at:
        rows = [Row(one, accuracy[one.pk], marks=marks.get(one)) for one in students]
        return ClassPage(rows, checks=checks)
    children = children_of(students, today)
    week = this_week(classroom, [student.pk for student in students])
    return ClassPage(
        rows=[
            Row(
                it.student,
                accuracy[it.student.pk],
                it,
                week.days_of(it.student.pk),
                marks.get(it.student),
            )
            for it in sorted(children, key=_most_in_need_first)
        ],
        cards=[_card(classroom, group) for group in teaching_groups(children)],
        week=week,
        checks=checks,
        played_this_week=sum(it.knowledge.day >= week.monday.toordinal() for it in children),
    )


def _most_in_need_first(child: Child) -> tuple[bool, bool, int]:
    """Flagged children come first, starting with whoever knows least. New children come last."""
    return not child.last_played, not child.flags, child.counts.known


def _card(classroom: Classroom, group: TeachingGroup) -> GroupCard:
    practising = similar_practice_to_do(classroom, group.practice, group.students)
    to_assign = [student for student in group.students if student not in practising]
    return GroupCard(group, evidence_for(group), to_assign)

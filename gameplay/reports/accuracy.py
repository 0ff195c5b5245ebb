"""Right first time, counted over every first answer, however it was asked."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, TypeVar

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from gameplay.engine.faces import Sign
from gameplay.models import FirstAnswer, Turn
from gameplay.models.answers import BETWEEN_STEPS

from .figures import ACCURACY, Share
from .scope import Scope

Rows = TypeVar("Rows", bound=QuerySet[Any])


def answers_by_student(scope: Scope, students: Collection[Any]) -> dict[int, Share]:
    """Count these students' first answers, by student ID. They come from the class's register."""
    rows = _answers(scope, students).values_list("student")
    return _shares(rows.annotate(rights=Count("pk", filter=Q(right=True)), of=Count("pk")))


def equations_by_student(scope: Scope, students: Collection[Any]) -> dict[int, Share]:
    """Count their whole equations in the same way."""
    turns = scope.turns()
    if _follows_the_children(scope, students):
        turns = Turn.objects.filter(scope.covers(in_any_class=True), counted=True)
    if scope.first_day:
        first = scope.start_of(scope.first_day)
        turns = _without_misdated(turns, "created_at", first, timezone.now())
    rows = turns.filter(student__in=students).values_list("student")
    return _shares(rows.annotate(rights=ACCURACY["right"], of=ACCURACY["checked"]))


def answers_by_sign(scope: Scope, student: Any) -> dict[Sign, Share]:
    """Count one student's answers by sign. A miss that can't be traced to one step has no sign."""
    steps = _answers(scope, [student]).exclude(step__contains=BETWEEN_STEPS)
    counts = {}
    for sign in Sign:
        with_it = Q(step__contains=f" {sign} ")
        counts[f"right_{sign.name}"] = Count("pk", filter=with_it & Q(right=True))
        counts[sign.name] = Count("pk", filter=with_it)
    found = steps.aggregate(**counts)
    return {sign: Share(found[f"right_{sign.name}"], found[sign.name]) for sign in Sign}


def _follows_the_children(scope: Scope, students: Collection[Any]) -> bool:
    """Say whether the report counts what its children answered in other classes too.

    A report that runs up to today does. One that has ended keeps to its own class, so that nothing
    that happens later can change it.
    """
    return not (scope.has_ended or scope.assignment or all(one.has_left for one in students))


def _answers(scope: Scope, students: Collection[Any]) -> QuerySet[FirstAnswer]:
    wanted = {
        "day__gte": scope.first_day,
        "day__lte": scope.last_day,
        "seat__game__mode": scope.mode,
        "seat__game__assignment": scope.assignment,
    }
    answers: QuerySet[FirstAnswer] = FirstAnswer.objects.counted().first_tries()
    answers = answers.filter(student__in=students)
    answers = answers.filter(**{field: value for field, value in wanted.items() if value})
    if scope.first_day:
        answers = _without_misdated(answers, "day", scope.first_day, scope.day_of(timezone.now()))
    if _follows_the_children(scope, students):
        return answers
    return answers.filter(scope.in_its_classes("seat__game__" if scope.earlier else ""))


def _without_misdated(rows: Rows, dated_by: str, first: date, now: date) -> Rows:
    """Drop rows that a wrong clock put in the future, once they are known to be too old.

    A row can be no newer than the child's next one. Until that is before `first`, the row counts.
    """
    later = rows.model.objects.filter(student=OuterRef("student"), pk__gt=OuterRef("pk"))
    is_too_old = Exists(later.filter(**{f"{dated_by}__lt": first}))
    return rows.filter(Q(**{f"{dated_by}__lte": now}) | ~is_too_old)


def _shares(rows: Iterable[Any]) -> dict[int, Share]:
    return defaultdict(Share, {student: Share(right, of) for student, right, of in rows})

"""Assigning to several classes at once, and planning and changing a session that repeats."""

from collections.abc import Collection, Sequence
from copy import copy
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import held_class
from classroom.models import Classroom, User
from classroom.news import announce
from gameplay.models import Assignment, Series
from gameplay.reports.school_days import today_in
from plumbing.refusals import Refusal

from .assignments import MOST_ASSIGNMENTS, assign, check_room, choose_students, edit
from .series import take_turns


@transaction.atomic
def plan(
    model: Assignment,
    students: Collection[User] = (),
    series: Series | None = None,
    also_in: Sequence[Classroom] = (),
) -> Assignment:
    """Assign the unsaved `model` in its own class and in `also_in`.

    Returns the first session in its own class. Each class gets its own dice, and the same times of
    day in its own time zone.
    """
    classes = sorted([model.classroom, *also_in], key=lambda classroom: classroom.pk)
    if series and len(classes) * len(series.days_from(series.first_day)) > MOST_ASSIGNMENTS:
        raise Refusal(
            gettext_noop("That is over %(most)s sessions at once. Pick fewer classes or days."),
            most=MOST_ASSIGNMENTS,
        )
    first = {}
    for classroom in classes:
        if series:
            first[classroom] = _repeat(model, students, series, classroom)
        else:
            first[classroom] = assign(_once_in(classroom, model), students)
        announce(classroom.pk)
    return first[model.classroom]


def _once_in(classroom: Classroom, model: Assignment) -> Assignment:
    if classroom == model.classroom:
        return model

    def on_its_clock(moment: datetime) -> datetime:
        return moment.astimezone(model.classroom.zone).replace(tzinfo=classroom.zone)

    assignment = Assignment(classroom=classroom, **model.choices())
    assignment.opens_at = model.opens_at if model.is_open else on_its_clock(model.opens_at)
    assignment.due_at = model.due_at and on_its_clock(model.due_at)
    return assignment


def _repeat(
    model: Assignment, students: Collection[User], pattern: Series, classroom: Classroom
) -> Assignment:
    series = copy(pattern)
    series.classroom = held_class(classroom.pk)
    days = series.days_from(today_in(classroom))
    if not days:
        raise Refusal(gettext_noop("Those dates, weekdays and weeks leave no day to play on."))
    series.save()
    assignments = _add_days(series, days, model)
    choose_students(assignments, students)
    take_turns(series.pk)
    return assignments[0]


def _add_days(series: Series, days: Collection[date], model: Assignment) -> list[Assignment]:
    check_room(series.classroom, len(days))
    return Assignment.objects.bulk_create(
        Assignment(
            classroom=series.classroom,
            series=series,
            opens_at=series.opens_on(day),
            due_at=series.due_for(day),
            **model.choices(),
        )
        for day in days
    )


@transaction.atomic
def edit_the_rest(assignment: Assignment, students: Collection[User], series: Series) -> None:
    """Save `assignment`, and make the later sessions of its series like it, as a calendar does.

    `series` holds the days and times that are wanted from this one on. Earlier sessions never
    change, and nor do later ones that are already over. A session keeps its ID, and so its link.
    """
    held_class(assignment.classroom_id)
    before, opens_at = Series.objects.get(pk=series.pk), assignment.opens_at
    series.save()
    after_it = series.classroom.assignments.filter(series=series, opens_at__gt=opens_at)
    later = [each for each in after_it if not each.is_over]
    same_again = series.assignments.filter(pk__in=[each.pk for each in later])
    if same_again.exclude(mode=assignment.mode).exclude(games=None).exists():
        raise Refusal(gettext_noop("A later date has been played, so its kind can’t change."))
    is_first = not series.assignments.filter(opens_at__lt=opens_at).exists()
    start = series.first_day if is_first else assignment.day
    dropped = _no_longer_wanted(before, series, [assignment, *later])
    for each in [assignment, *later]:
        _keep_to_new_times(before, series, each)
    Assignment.objects.bulk_update(later, ["opens_at", "due_at"], batch_size=100)
    same_again.update(**assignment.choices())
    edit(assignment, students)
    choose_students(later + _add_new_days(before, series, assignment, start), students)
    _call_off(series, dropped)


def _has_opened(assignment: Assignment) -> bool:
    return assignment.opens_at <= timezone.now()


def _add_new_days(
    before: Series, series: Series, model: Assignment, start: date
) -> list[Assignment]:
    start = max(start, today_in(series.classroom))
    taken = {assignment.day for assignment in series.assignments.select_related("classroom")}
    new_days = set(series.days_from(start)) - set(before.days_from(start)) - taken
    return _add_days(series, sorted(new_days), model)


def _keep_to_new_times(before: Series, series: Series, assignment: Assignment) -> None:
    """Apply only the times that the teacher changed, so that other edits keep an extension."""
    day = assignment.day
    if before.opens_on(day) != series.opens_on(day) and not _has_opened(assignment):
        assignment.opens_at = series.opens_on(day)
    due_too_soon = assignment.due_at and assignment.due_at <= assignment.opens_at
    if before.due_for(day) != series.due_for(day) or due_too_soon:
        assignment.due_at = series.due_for(day)


def _no_longer_wanted(before: Series, series: Series, assignments: list[Assignment]) -> list[int]:
    """Return the IDs of those, still to open, whose day the series no longer has.

    A session that the teacher moved to a day of its own stays, unless it is past the end.
    """
    today = today_in(series.classroom)
    dropped = set(before.days_from(today)) - set(series.days_from(today))
    return [
        each.pk
        for each in assignments
        if not _has_opened(each) and (each.day in dropped or each.day > series.last_day)
    ]


@transaction.atomic
def stop_repeating(series: Series) -> int:
    """Drop a series' sessions still to come, and return how many. One that is open stays open."""
    held_class(series.classroom_id)
    to_come = list(series.assignments.to_come().values_list("pk", flat=True))
    series.last_day = min(series.last_day, today_in(series.classroom))
    series.save(update_fields=["last_day"])
    _call_off(series, to_come)
    return len(to_come)


def _call_off(series: Series, assignment_ids: list[int]) -> None:
    assignments = series.assignments.filter(pk__in=assignment_ids)
    assignments.filter(games=None).delete()
    # A session that was played and then put off to a later day is closed, so its work is kept.
    assignments.update(closed_at=timezone.now())
    take_turns(series.pk)
    if not series.assignments.exists():
        series.delete()

"""Every report that is about the past, as plain values that can be compared later."""

from datetime import timedelta

from django.utils import timezone

from classroom.models import Classroom, Place
from gameplay.models import Assignment, Game
from gameplay.reports.figures import figures_of
from gameplay.reports.grid import grid_of
from gameplay.reports.scope import Scope


def _grid(scope):
    grid = grid_of(scope)
    rows = {row.student.pk: (row.standing, row.figures.counts) for row in grid.rows}
    return rows, grid.total.counts


def of_closed_sessions():
    """A repeat's date lets a child finish a game that they have begun, so that is not past."""
    sessions = Assignment.objects.not_called_off().select_related("classroom")
    sessions = sessions.exclude(games__status=Game.Status.PLAYING)
    return {
        ("session", session.pk): _grid(Scope(session.classroom, assignment=session))
        for session in sessions
        if session.is_closed
    }


def of_classes(first_day):
    """Each class's report on the first day, once that is over, and the whole of an ended one."""
    found = {}
    for classroom in Classroom.objects.all():
        if first_day + timedelta(days=1) <= timezone.localdate():
            found["day", classroom.pk] = _grid(Scope(classroom, last_day=first_day))
        if classroom.archived_at:
            found["class", classroom.pk] = _grid(Scope(classroom))
    return found


def of_children_who_left():
    return {
        ("child", place.student_id, place.classroom_id): figures_of(
            Scope(place.classroom, place.student).with_history()
        ).counts
        for place in Place.objects.left().select_related("classroom", "student")
    }

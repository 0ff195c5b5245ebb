"""The teacher's view of a versus assignment: seating, every table, moving a student."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from classroom.access import class_teacher_required
from classroom.models import Classroom
from gameplay.actions.games import stop_games
from gameplay.actions.versus import seating as actions
from gameplay.forms.seating import MoveStudentForm, SeatingForm
from gameplay.lesson.tables import Room, room_of
from gameplay.models import Assignment
from gameplay.models.formats import WITH_OPPONENTS
from gameplay.models.news import whole_class
from gameplay.reports.figures import accuracy_by_student
from gameplay.reports.scope import Scope
from plumbing.form_pages import form_page, posted
from plumbing.htmx import digest, is_htmx, unchanged
from plumbing.telling import refusals_shown


def _assignment_in(classroom: Classroom, assignment_id: int) -> Assignment:
    return get_object_or_404(classroom.assignments, pk=assignment_id, mode__in=WITH_OPPONENTS)


def _back_to(assignment: Assignment) -> HttpResponse:
    return redirect("gameplay:seating", assignment.classroom_id, assignment.pk)


@form_page
@class_teacher_required
def seating(request: HttpRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = _assignment_in(classroom, assignment_id)
    room = room_of(assignment)
    seen = _seen(room)
    context = {"classroom": classroom, "assignment": assignment, "room": room, "seen": seen}
    if is_htmx(request):
        until = [table.game.held_up_at for table in (*room.tables, *room.students_own)]
        quiet = unchanged(request, seen, whole_class(classroom.pk), until)
        return quiet or render(request, "gameplay/versus/_room.html", context)
    # Whoever was absent for the last game most likely still is.
    here = [s for s in room.students if s not in room.unseated] or room.students
    form = SeatingForm(
        room.students,
        posted(request),
        initial={"present": [student.pk for student in here]},
    )
    if form.is_valid():
        with refusals_shown(request):
            _seat(request, assignment, form)
        return _back_to(assignment)
    context |= {"form": form, "tab": "assignments"}
    return render(request, "gameplay/versus/seating.html", context)


def _seen(room: Room) -> str:
    games = [table.game for table in (*room.tables, *room.students_own)]
    return digest([[(g.pk, g.version, g.is_held_up) for g in games], [s.pk for s in room.unseated]])


def _seat(request: HttpRequest, assignment: Assignment, form: SeatingForm) -> None:
    chosen, accuracy = form.cleaned_data, {}
    if chosen["order"] == "accuracy":
        shares = accuracy_by_student(Scope(assignment.classroom))
        accuracy = {pk: share.fraction or 0 for pk, share in shares.items() if share}
    tables = actions.seat_class(
        assignment, chosen["present"], chosen["size"], accuracy, chosen["odd"] == "computer"
    )
    if not tables:
        messages.info(request, gettext("Everyone you ticked is at a table already."))
        return
    done = ngettext(
        "%(count)s table is ready. Students who are signed in are taken to it.",
        "%(count)s tables are ready. Students who are signed in are taken to theirs.",
        len(tables),
    )
    messages.success(request, done % {"count": len(tables)})


@form_page
@class_teacher_required
def move_student(
    request: HttpRequest, classroom: Classroom, assignment_id: int, student_id: int
) -> HttpResponse:
    assignment = _assignment_in(classroom, assignment_id)
    student = get_object_or_404(assignment.students(), pk=student_id)
    if request.method == "POST":
        form = MoveStudentForm(request.POST)
        if not form.is_valid():
            raise BadRequest
        chosen = form.cleaned_data
        with refusals_shown(request):
            if chosen["to"] == "table":
                game = get_object_or_404(assignment.games, pk=chosen["table"])
                actions.move_to_table(assignment, student, game)
            elif chosen["to"] == "partner":
                others = assignment.students().exclude(pk=student.pk)
                partner = get_object_or_404(others, pk=chosen["partner"])
                actions.move_to_new_table(assignment, student, partner)
            elif chosen["to"] == "computer":
                actions.move_to_new_table(assignment, student, None)
            else:
                actions.unseat(assignment, student)
            return _back_to(assignment)
    room = room_of(assignment)
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "assignment": assignment,
        "student": student,
        "seated": student not in room.free,
        "tables": [
            table
            for table in room.under_way
            if table.people_playing < actions.LARGEST_TABLE and not table.has(student)
        ],
        "free": [other for other in room.free if other != student],
        "busy": [other for other in room.students if other not in (student, *room.free)],
    }
    return render(request, "gameplay/versus/move_student.html", context)


@require_POST
@class_teacher_required
def end_tables(
    request: HttpRequest, classroom: Classroom, assignment_id: int, game_id: int | None = None
) -> HttpResponse:
    """Stop one of the class's versus games or, with no `game_id`, all of this assignment's."""
    assignment = _assignment_in(classroom, assignment_id)
    if game_id is None:
        stop_games(assignment.games.all())
    else:
        game = get_object_or_404(classroom.games, pk=game_id, mode__in=WITH_OPPONENTS)
        stop_games(classroom.games.filter(pk=game.pk))
    return _back_to(assignment)

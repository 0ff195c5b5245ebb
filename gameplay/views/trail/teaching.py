"""The lesson for one of the class's groups, and giving them the same work on the Trail."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, card_holders, class_teacher_required, until_archived
from classroom.history import class_list
from classroom.models import Classroom
from gameplay.actions.learning import catch_up
from gameplay.actions.trail import move_to_stop
from gameplay.forms.trail import GiveWayForm
from gameplay.reports.children import children_of
from gameplay.reports.class_page import card_for
from gameplay.reports.group_lesson import group_lesson
from gameplay.reports.school_days import today_in
from gameplay.reports.teaching_groups import teaching_groups
from gameplay.trail_names import stop_name


@class_teacher_required
@require_safe
@until_archived
def teach_group(request: SignedInRequest, classroom: Classroom, group_key: str) -> HttpResponse:
    students = [student for student in class_list(classroom) if not student.has_left]
    catch_up(request, [student.pk for student in students])
    groups = teaching_groups(children_of(students, today_in(classroom)))
    group = next((it for it in groups if it.key == group_key and it.facts), None)
    context: dict[str, object] = {"classroom": classroom, "tab": "home"}
    if group:
        lesson = group_lesson(group)
        own = {student.pk for student in card_holders(classroom, request.user)}
        reached = (child.student for child in group.shown_by if lesson.has_reached_it(child))
        to_move = [student for student in reached if student.pk in own]
        context |= {
            "lesson": lesson,
            "card": card_for(classroom, group),
            "stop_name": stop_name(lesson.stop),
            "to_move": to_move,
            "staying": [student for student in group.students if student not in to_move],
        }
    return render(request, "gameplay/ways/lesson.html", context)


@class_teacher_required
@require_POST
@until_archived
def give_way(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = GiveWayForm(request.POST, classroom=classroom, teacher=request.user)
    if form.is_valid():
        students, stop = form.cleaned_data["students"], form.cleaned_data["stop"]
        move_to_stop(students, stop, form.cleaned_data["way"])
        given = ngettext(
            "%(count)d child will practise “%(stop)s” this way from their next visit.",
            "%(count)d children will practise “%(stop)s” this way from their next visit.",
            len(students),
        )
        messages.success(request, given % {"count": len(students), "stop": stop_name(stop)})
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("gameplay:class_home", classroom.pk)

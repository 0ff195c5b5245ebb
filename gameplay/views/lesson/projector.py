"""Pages for the whole room to read. They are given no student's name.

Nor do they show a session's title, as a teacher may have called it "Catch-up for Ada".
"""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required
from classroom.languages import in_the_class_language
from classroom.models import Classroom
from gameplay.lesson.discussion import mistakes_to_discuss, shared_hands
from gameplay.reports.mistakes import rule_slips
from gameplay.reports.scope import Scope
from gameplay.views.access import assignment_in
from plumbing.ids import read_id


@class_teacher_required
@require_safe
@in_the_class_language
def projector(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    played = classroom.assignments.filter(archived_at=None, seats__turns_played__gt=0)
    came_from = read_id(request.GET.get("session", ""))
    shown = came_from and classroom.assignments.filter(pk=came_from)
    context = {
        "classroom": classroom,
        "slide": "join",
        "assignment": (shown or played).order_by("-opens_at", "-pk").first(),
    }
    return render(request, "gameplay/lesson/projector_join.html", context)


@class_teacher_required
@require_safe
@in_the_class_language
def mistakes(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    scope = Scope(classroom, assignment=assignment)
    context = {
        "classroom": classroom,
        "slide": "mistakes",
        "assignment": assignment,
        "mistakes": mistakes_to_discuss(assignment),
        "rule_slips": rule_slips(scope),
        "anyone_answered": scope.attempts().exists(),
    }
    return render(request, "gameplay/lesson/projector_mistakes.html", context)


@class_teacher_required
@require_safe
@in_the_class_language
def hands(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    page = Paginator(shared_hands(assignment), 1).get_page(request.GET.get("page"))
    shared = next(iter(page), None)
    ways = shared.ways if shared else []
    context = {
        "classroom": classroom,
        "slide": "hands",
        "assignment": assignment,
        "page": page,
        "shared": shared,
        "kept": [way for way in ways if not way.rolled_again],
        "rolled_again": [way for way in ways if way.rolled_again],
    }
    return render(request, "gameplay/lesson/projector_hands.html", context)

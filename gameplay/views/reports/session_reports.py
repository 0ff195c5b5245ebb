"""A session's report, and assigning practice to the children who need it."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required
from classroom.models import Classroom
from gameplay.actions import assignments
from gameplay.actions.learning import step_aside_for_many
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.forms.reports import NarrowingForm, PracticeForm
from gameplay.models.formats import FORMATS
from gameplay.names import SKILL_NAMES
from gameplay.reports.flags import GOOD_FROM
from gameplay.reports.grid import SORT_KEYS, grid_of, sort_rows
from gameplay.reports.scope import Scope
from gameplay.views.access import assignment_in
from plumbing.telling import refusals_shown

from .exports import export_links

STUDENTS_A_PAGE = 50


@class_teacher_required
@require_safe
def assignment_report(
    request: SignedInRequest, classroom: Classroom, assignment_id: int
) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    if assignment.format.gives_a_mark:
        return redirect("gameplay:check_report", classroom.pk, assignment.pk)
    step_aside_for_many(request, classroom.students().count())
    form = NarrowingForm(request.GET, assignment=assignment)
    scope = form.scope(classroom)
    grid = grid_of(scope)
    order = request.GET.get("sort", "accuracy")
    column, reverse = order.removeprefix("-"), order.startswith("-")
    rows = sort_rows(grid.rows, column, reverse)
    narrowed = urlencode({name: value for name, value in form.cleaned_data.items() if value})
    context = {
        **narrowing_context(form, scope),
        "assignment": assignment,
        "tab": "assignments",
        "grid": grid,
        "page": Paginator(rows, STUDENTS_A_PAGE).get_page(request.GET.get("page")),
        "sorted_by": column if column in SORT_KEYS else "name",
        "reversed": reverse,
        "student_query": f"?{narrowed}" if narrowed else "",
        "good_from": GOOD_FROM,
        "signs": [(sign, skill, SKILL_NAMES[skill]) for sign, skill in SKILL_OF_SIGN.items()],
    }
    return render(request, "gameplay/reports/session_report.html", context)


@class_teacher_required
@require_POST
def assign_practice(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = PracticeForm(request.POST, classroom=classroom)
    if not form.is_valid():
        messages.error(request, _("That advice is out of date. Nothing has been assigned."))
        return redirect("gameplay:class_home", classroom.pk)
    with refusals_shown(request):
        practice = assignments.assign_practice(classroom, **form.cleaned_data)
        count = practice.students().count()
        done = ngettext(
            "Assigned. It is on %(count)d student’s home page now.",
            "Assigned. It is on %(count)d students’ home pages now.",
            count,
        )
        messages.success(request, done % {"count": count})
        return redirect("gameplay:assignment_report", classroom.pk, practice.pk)
    return redirect("gameplay:class_home", classroom.pk)


def narrowing_context(form: NarrowingForm, scope: Scope) -> dict[str, Any]:
    """Return the context that the head of every report needs."""
    today = timezone.localdate()
    return {
        "classroom": scope.classroom,
        "scope": scope,
        "narrowing": form,
        "week_ago": (today - timedelta(days=6)).isoformat(),
        "four_weeks_ago": (today - timedelta(days=27)).isoformat(),
        "mode_name": FORMATS[scope.mode].name if scope.mode else _("all games"),
        "exports": export_links(scope),
    }

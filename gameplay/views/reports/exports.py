"""A class's, an assignment's or a student's figures as a spreadsheet."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_ever_in
from classroom.models import Classroom
from gameplay.actions.learning import catch_up
from gameplay.forms.reports import NarrowingForm, SinceForm
from gameplay.reports.exports import attempt_rows, summary_rows
from gameplay.reports.facts_export import fact_rows
from gameplay.reports.scope import Scope
from gameplay.views.access import assignment_in
from plumbing.downloads import as_download
from plumbing.heavy import step_aside
from plumbing.slow_work import slow_work
from plumbing.spreadsheets import FILE_TYPES, Rows


@class_teacher_required
@require_safe
@slow_work("downloads")
def export(
    request: SignedInRequest,
    classroom: Classroom,
    kind: str,
    extension: str,
    assignment_id: int | None = None,
    student_id: int | None = None,
) -> HttpResponse:
    since = SinceForm(request.GET, classroom=classroom)
    kinds: dict[str, tuple[Callable[[Scope], Rows], str]] = {
        "summary": (summary_rows, _("Summary")),
        "attempts": (attempt_rows, _("Attempts")),
        "facts": (partial(fact_rows, since=since.day), _("Facts")),
    }
    if kind not in kinds or extension not in FILE_TYPES:
        raise Http404
    (rows, title), file_type = kinds[kind], FILE_TYPES[extension]
    assignment = None if assignment_id is None else assignment_in(classroom, assignment_id)
    student = None if student_id is None else student_ever_in(classroom, student_id)
    form = NarrowingForm(request.GET, assignment=assignment)
    scope = form.scope(classroom, student).with_history()

    subject, ids = _subject(scope)
    page = "class_home" if subject == "class" else f"{subject}_report"
    report = reverse(f"gameplay:{page}", args=ids)
    if form.errors or since.errors:
        messages.error(request, _("Nothing was exported: check the dates and the kind of game."))
        return redirect(report)
    if kind == "attempts" and (count := scope.attempts().count()) > file_type.most_rows:
        too_many = _(
            "There are %(count)d attempts, and the limit for this kind of file is %(most)d. "
            "Choose fewer dates. CSV holds more than Excel."
        )
        messages.error(request, too_many % {"count": count, "most": file_type.most_rows})
        return redirect(report)

    step_aside(request)
    if kind != "attempts" and not assignment:
        catch_up(request, [each.pk for each in ([student] if student else classroom.students())])
    response = HttpResponse(file_type.write(rows(scope), title), file_type.content_type)
    name = [str(classroom), str(assignment or student or ""), title, str(timezone.localdate())]
    return as_download(response, name, extension)


def export_links(scope: Scope) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each kind of export, with a name and a URL for each kind of file."""
    return [
        (_("Summary"), _files(scope, "summary")),
        (_("Every attempt"), _files(scope, "attempts")),
    ]


def fact_export_links(scope: Scope) -> list[tuple[str, list[tuple[str, str]]]]:
    return [(_("Facts"), _files(scope, "facts"))]


def _files(scope: Scope, kind: str) -> list[tuple[str, str]]:
    subject, ids = _subject(scope)
    return [
        (program, reverse(f"gameplay:{subject}_export", args=[*ids, kind, extension]))
        for extension, program in [("xlsx", "Excel"), ("csv", "CSV")]
    ]


def _subject(scope: Scope) -> tuple[str, list[int]]:
    """Return the start of the names of this report's routes, and the IDs that they take."""
    assert scope.classroom is not None
    if scope.assignment:
        return "assignment", [scope.classroom.pk, scope.assignment.pk]
    if scope.student:
        return "student", [scope.classroom.pk, scope.student.pk]
    return "class", [scope.classroom.pk]

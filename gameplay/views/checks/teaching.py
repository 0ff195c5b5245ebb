"""The teacher's pages for checks: running one, putting it off, its report and its paper."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required, until_archived
from classroom.models import Classroom
from gameplay.actions import checks as actions
from gameplay.engine.checks import (
    MOST_BY_CHANCE,
    PRACTICE_QUESTIONS,
    QUESTIONS,
    TABLES_CHECK,
    paper_named,
)
from gameplay.forms.checks import PaperMarksForm, RunCheckForm
from gameplay.lesson.assignment_progress import progress_of
from gameplay.lesson.rhythm import HALF_A_TERM
from gameplay.models import Assignment, ClassSettings, Mode, Seat
from gameplay.reports.check_rows import NEEDS_HELP_UNDER, practice_between, rows_of_the_check
from gameplay.reports.checks import (
    checks_with_marks,
    comparable,
    compare,
    is_replaced,
    usual_baseline,
)
from gameplay.year_names import year_name
from plumbing.form_pages import form_page, posted
from plumbing.telling import refusals_shown_on

CHECKS_LISTED = 8


@class_teacher_required
@form_page
@until_archived
def run_check(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    year = ClassSettings.of(classroom).school_year
    so_far = classroom.assignments.filter(mode=Mode.CHECK, archived_at=None).not_called_off()
    earlier = list(so_far.order_by("-opens_at", "-pk")[:CHECKS_LISTED])
    # Only sittings of the same paper can be compared, so the last choice is offered again.
    last_paper = earlier[0].skill if earlier else ""
    initial = {"kind": TABLES_CHECK} if last_paper == TABLES_CHECK else {"year": last_paper}
    form = RunCheckForm(posted(request), year=year, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            check = actions.run_check(classroom, form.paper)
            opened = _("“%(title)s” is on every child’s home page now.")
            messages.success(request, opened % {"title": check})
            board = reverse("gameplay:live_board", args=[classroom.pk])
            return redirect(f"{board}?assignment={check.pk}")
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "form": form,
        "year": year and year_name(year),
        "earlier": progress_of(classroom, earlier),
        "one_is_open": any(check.is_open for check in earlier),
    }
    return render(request, "gameplay/checks/run.html", context)


@class_teacher_required
@require_POST
@until_archived
def put_off_check(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    by = HALF_A_TERM if "skip" in request.POST else timedelta(weeks=1)
    day = date_format(actions.put_off_check(classroom, by), "MONTH_DAY_FORMAT")
    put_off = _("The check is put off until %(day)s. You can still run one sooner.")
    messages.success(request, put_off % {"day": day})
    return redirect("gameplay:class_home", classroom.pk)


@class_teacher_required
@require_safe
def check_report(
    request: SignedInRequest, classroom: Classroom, assignment_id: int
) -> HttpResponse:
    check = _check_in(classroom, assignment_id)
    marked = checks_with_marks([classroom])
    earlier = comparable(check, marked)
    chosen = (each for each in earlier if str(each.pk) == request.GET.get("since"))
    comparison = compare(check, next(chosen, usual_baseline(check, marked)))
    rows, practice = rows_of_the_check(comparison), practice_between(comparison)
    still_to_sit = [row.student for row in rows if row.can_still_sit]
    reported = [row.after.game_id for row in rows if row.after.game_id]
    begun = Seat.objects.filter(game__assignment=check, sitting__answered__gt=0)
    left_out = begun.filter(player__in=[row.student for row in rows]).exclude(game__in=reported)
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "check": check,
        "earlier": earlier,
        "comparison": comparison,
        "rows": [(row, practice.get(row.student.pk)) for row in rows],
        "need_help": [row.student for row in rows if row.needs_help],
        "still_to_sit": [] if is_replaced(check) else still_to_sit,
        "left_out": left_out.select_related("player").order_by("pk"),
        "questions": QUESTIONS,
        "most_by_chance": MOST_BY_CHANCE,
        "low_mark": NEEDS_HELP_UNDER,
    }
    return render(request, "gameplay/checks/report.html", context)


@class_teacher_required
@form_page
@until_archived
def check_on_paper(
    request: SignedInRequest, classroom: Classroom, assignment_id: int
) -> HttpResponse:
    check = _check_in(classroom, assignment_id)
    form = PaperMarksForm(posted(request), rows=rows_of_the_check(compare(check, None)))
    if form.is_valid():
        with refusals_shown_on(form):
            actions.type_in_marks(check, form.changed_marks)
            messages.success(request, _("The marks are saved."))
            return redirect("gameplay:check_report", classroom.pk, check.pk)
    questions = actions.printed_questions(check)
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "check": check,
        "form": form,
        "practice": questions[:PRACTICE_QUESTIONS],
        "marked": questions[PRACTICE_QUESTIONS:],
        "seconds": paper_named(check.skill).seconds,
    }
    return render(request, "gameplay/checks/paper.html", context)


def _check_in(classroom: Classroom, assignment_id: int) -> Assignment:
    return get_object_or_404(classroom.assignments, pk=assignment_id, mode=Mode.CHECK)

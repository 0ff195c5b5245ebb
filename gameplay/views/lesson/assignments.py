"""A class's assignments: the list, and what one click does to each."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required
from classroom.models import Classroom
from gameplay.actions import assignments as actions
from gameplay.actions.trials import try_assignment
from gameplay.lesson.assignment_progress import progress_of
from gameplay.models import Assignment
from gameplay.views.access import assignment_in
from plumbing.links import absolute_url
from plumbing.telling import refusals_shown

PAGE_SIZE = 15
SHARE_TO_GOOGLE_CLASSROOM = "https://classroom.google.com/share"


@class_teacher_required
@require_safe
def assignments(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    archived = "archived" in request.GET
    every = classroom.assignments.select_related("group", "series")
    listed = every.exclude(archived_at=None) if archived else every.listed()
    if classroom.archived_at:
        listed = listed.not_called_off()
    listed = listed.order_by(Case(When(closed_at=None, then=0), default=1), "-opens_at", "-pk")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "archived": archived,
        "has_archive": classroom.assignments.exclude(archived_at=None).exists(),
        "page": page,
        "assignments": progress_of(classroom, page),
    }
    return render(request, "gameplay/lesson/assignments.html", context)


@class_teacher_required
@require_safe
def dates(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    """List every session of a series, starting at the page that holds this one."""
    assignment = assignment_in(classroom, assignment_id)
    if assignment.series_id is None:
        return redirect("gameplay:assignments", classroom.pk)
    repeats = classroom.assignments.filter(series=assignment.series_id).order_by("opens_at", "pk")
    if classroom.archived_at:
        repeats = repeats.not_called_off()
    its_page = repeats.filter(opens_at__lt=assignment.opens_at).count() // PAGE_SIZE + 1
    pages = Paginator(repeats.select_related("group", "series"), PAGE_SIZE)
    page = pages.get_page(request.GET.get("page", its_page))
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "series": assignment.series,
        "page": page,
        "assignments": progress_of(classroom, page),
    }
    return render(request, "gameplay/lesson/assignments.html", context)


@class_teacher_required
@require_safe
def share(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    link = absolute_url(request, assignment.link_path)
    for_google = urlencode({"url": link, "title": assignment})
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "assignment": assignment,
        "link": link,
        "google_classroom": f"{SHARE_TO_GOOGLE_CLASSROOM}?{for_google}",
    }
    return render(request, "gameplay/lesson/share.html", context)


def after_assigning(request: SignedInRequest, assignment: Assignment) -> HttpResponse:
    messages.success(request, _("“%(title)s” is assigned.") % {"title": assignment})
    if assignment.format.has_opponents and assignment.is_open:
        return redirect("gameplay:seating", assignment.classroom_id, assignment.pk)
    return redirect("gameplay:assignments", assignment.classroom_id)


def done(
    request: SignedInRequest, assignment: Assignment, message: str, level: int = messages.SUCCESS
) -> HttpResponse:
    def on_the_clock(moment: datetime | None) -> str:
        return date_format(timezone.localtime(moment), "SHORT_DATETIME_FORMAT") if moment else ""

    times = {
        "opens": on_the_clock(assignment.opens_at),
        "due": on_the_clock(assignment.due_at),
        "ends": on_the_clock(assignment.gives_way_at),
    }
    messages.add_message(request, level, message % {"title": assignment, **times})
    return redirect("gameplay:assignments", assignment.classroom_id)


@class_teacher_required
@require_POST
def again(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    earlier = assignment_in(classroom, assignment_id)
    if earlier.format.gives_a_mark:
        return redirect("gameplay:run_check", classroom.pk)
    with refusals_shown(request):
        return after_assigning(request, actions.assign_again(earlier))
    return redirect("gameplay:assignments", classroom.pk)


@class_teacher_required
@require_POST
def extend(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    due, drawn_with = assignment.due_at, _moment(request.POST.get("due", ""))
    if due is None:
        no_time = _("“%(title)s” no longer has a due time, so it was not extended.")
        return done(request, assignment, no_time, messages.WARNING)
    due = due.replace(microsecond=0)
    # The button sends the due time that its page showed, so a double click adds only one week.
    if drawn_with == due.astimezone(UTC):
        with refusals_shown(request):
            was_over = assignment.is_over
            actions.extend(assignment)
            if was_over:
                return done(request, assignment, _("“%(title)s” is open again, and due %(due)s."))
            return done(request, assignment, _("“%(title)s” is extended to %(due)s."))
        return redirect("gameplay:assignments", classroom.pk)
    if not assignment.closed_at and _is_a_week_on(due, drawn_with, classroom):
        return done(request, assignment, _("“%(title)s” was already extended to %(due)s."))
    changed = _("“%(title)s” was not extended, as it had changed meanwhile. It is due %(due)s.")
    return done(request, assignment, changed, messages.WARNING)


def _moment(timestamp: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(timestamp), UTC)
    except (ValueError, OverflowError, OSError):
        return None


def _is_a_week_on(due: datetime, earlier: datetime | None, classroom: Classroom) -> bool:
    if earlier is None or earlier >= due:
        return False
    return actions.a_week_on(earlier, classroom).timestamp() == due.timestamp()


@class_teacher_required
@require_POST
def close(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    actions.close(assignment := assignment_in(classroom, assignment_id))
    to_come = classroom.assignments.to_come().filter(closed_at=None)
    if assignment.series_id and to_come.filter(series=assignment.series_id).exists():
        only_this_date = _("“%(title)s” is closed for this date. Its other dates still open.")
        return done(request, assignment, only_this_date)
    return done(request, assignment, _("“%(title)s” is closed. All work so far is kept."))


@class_teacher_required
@require_POST
def reopen(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    with refusals_shown(request):
        actions.reopen(assignment := assignment_in(classroom, assignment_id))
        if not assignment.is_open:
            return done(request, assignment, _("“%(title)s” will open %(opens)s."))
        if assignment.gives_way_at:
            return done(request, assignment, _("“%(title)s” is open again, until %(ends)s."))
        return done(request, assignment, _("“%(title)s” is open again."))
    return redirect("gameplay:assignments", classroom.pk)


@class_teacher_required
@require_POST
def archive(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    actions.archive(assignment := assignment_in(classroom, assignment_id))
    return done(request, assignment, _("“%(title)s” is archived. It still counts in reports."))


@class_teacher_required
@require_POST
def unarchive(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    actions.unarchive(assignment := assignment_in(classroom, assignment_id))
    return done(request, assignment, _("“%(title)s” is back in the list."))


@class_teacher_required
@require_POST
def try_it(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    with refusals_shown(request):
        return redirect(try_assignment(assignment_in(classroom, assignment_id), request.user))
    return redirect("gameplay:assignments", classroom.pk)

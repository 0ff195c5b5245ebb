"""The form that makes or changes an assignment, and what it does to a whole series."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.access import SignedInRequest, class_teacher_required, until_archived
from classroom.models import Classroom, User
from gameplay.actions import assignments as actions
from gameplay.actions import planning
from gameplay.actions.groups import save_group
from gameplay.forms.assignments import AssignmentForm, TitleForm
from gameplay.forms.class_settings import YearForm
from gameplay.forms.repeating import RepeatForm
from gameplay.forms.usual_session import usual_session
from gameplay.models import Assignment, ClassSettings, Game, Group
from gameplay.views.access import assignment_in
from plumbing.form_pages import form_page, posted
from plumbing.old_forms import ShownValues
from plumbing.telling import refusals_shown_on

from .assignments import after_assigning, done


@class_teacher_required
@form_page
@until_archived
def assign(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    settings = ClassSettings.of(classroom)
    blank = Assignment(classroom=classroom, **usual_session(settings))
    repeat = RepeatForm(posted(request), assignment=blank)
    form = AssignmentForm(
        posted(request), instance=blank, teacher=request.user, repeats=repeat.is_wanted
    )
    form.start_with_group(request.GET.get("group", ""))
    if form.is_valid() and repeat.is_valid():
        series, also_in = repeat.series if repeat.is_wanted else None, form.other_classes
        with refusals_shown_on(form):
            with transaction.atomic():
                _save_new_group(form)
                first = planning.plan(blank, form.chosen_students, series, also_in)
            return _planned(request, first, also_in)
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "form": form,
        "repeat": repeat,
        "unfolded": form.must_unfold or repeat.is_wanted or "plan" in request.GET,
        "is_new": True,
        "year_form": None if settings.year or form.is_bound else YearForm(),
    }
    return render(request, "gameplay/lesson/assign.html", context)


def _save_new_group(form: AssignmentForm) -> None:
    if name := form.cleaned_data["new_group"]:
        group = Group(classroom=form.instance.classroom, name=name)
        form.instance.group = save_group(group, form.chosen_students)


def _planned(request: SignedInRequest, first: Assignment, also_in: list[Classroom]) -> HttpResponse:
    if first.series:
        count = first.series.assignments.count()
        planned = ngettext(
            "%(count)s session is planned, opening %%(opens)s.",
            "%(count)s sessions are planned. The first opens %%(opens)s.",
            count,
        )
        response = done(request, first, planned % {"count": count})
    else:
        response = after_assigning(request, first)
    for classroom in also_in:
        messages.success(request, _("%(name)s has it too.") % {"name": classroom})
    return response


@class_teacher_required
@form_page
def edit(request: SignedInRequest, classroom: Classroom, assignment_id: int) -> HttpResponse:
    assignment = assignment_in(classroom, assignment_id)
    is_past = assignment.is_over or classroom.archived_at
    # A whole form that was drawn before the session closed goes on, and is refused with a reason.
    if "rename" in request.POST or (is_past and request.method != "POST"):
        return _rename(request, assignment)
    if assignment.format.gives_a_mark:
        return redirect("gameplay:check_report", classroom.pk, assignment.pk)
    shown, data = _shown_for(assignment, request.user), posted(request)
    data = data and shown.with_changes_from(data)
    repeat = RepeatForm(data, assignment=assignment) if assignment.series else None
    the_rest = repeat if repeat and repeat.is_wanted else None
    form = AssignmentForm(data, instance=assignment, teacher=request.user, repeats=bool(the_rest))
    if form.is_valid() and (repeat is None or repeat.is_valid()):
        with refusals_shown_on(form):
            return done(request, assignment, _save(form, the_rest))
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "form": form,
        "repeat": repeat,
        "unfolded": form.must_unfold,
        "drawn_with": shown,
    }
    return render(request, "gameplay/lesson/assign.html", context)


def _rename(request: SignedInRequest, assignment: Assignment) -> HttpResponse:
    """Offer the title alone, which is all that can change without changing a past report."""
    form = TitleForm(posted(request), initial={"title": assignment.title})
    if form.is_valid():
        actions.rename(assignment, form.cleaned_data["title"])
        return done(request, assignment, _("“%(title)s” is saved."))
    context = {
        "classroom": assignment.classroom,
        "tab": "assignments",
        "assignment": assignment,
        "form": form,
    }
    return render(request, "gameplay/lesson/rename.html", context)


def _shown_for(assignment: Assignment, teacher: User) -> ShownValues:
    repeat = [RepeatForm(assignment=assignment)] if assignment.series else []
    return ShownValues(AssignmentForm(instance=assignment, teacher=teacher), *repeat)


@transaction.atomic
def _save(form: AssignmentForm, the_rest: RepeatForm | None) -> str:
    """Save the edit, and return what to tell the teacher."""
    assignment = form.instance
    _save_new_group(form)
    if the_rest:
        planning.edit_the_rest(assignment, form.chosen_students, the_rest.series)
        return _("“%(title)s” is saved, with all that come after it.")
    had_games = assignment.games.filter(status__in=Game.UNDER_WAY).exists()
    actions.edit(assignment, form.chosen_students)
    if had_games and not assignment.is_open and not assignment.is_closed:
        return _("“%(title)s” is saved. Its games have stopped, as it now opens %(opens)s.")
    return _("“%(title)s” is saved.")


@class_teacher_required
@require_POST
def stop_repeating(
    request: SignedInRequest, classroom: Classroom, assignment_id: int
) -> HttpResponse:
    series = assignment_in(classroom, assignment_id).series
    count = planning.stop_repeating(series) if series else 0
    stopped = ngettext(
        "It no longer repeats. %(count)s session still to come was dropped.",
        "It no longer repeats. %(count)s sessions still to come were dropped.",
        count,
    )
    messages.success(request, stopped % {"count": count})
    return redirect("gameplay:assignments", classroom.pk)

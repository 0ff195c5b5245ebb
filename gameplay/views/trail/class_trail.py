"""Steering the Trail: the weekly goal, this week's tables, and moving children to a stop."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required, until_archived
from classroom.models import Classroom
from gameplay.actions import class_settings
from gameplay.actions.trail import move_to_stop
from gameplay.forms.class_settings import YearForm
from gameplay.forms.trail import GoalForm, MoveOnTrailForm, TimesTablesForm, stop_choices
from gameplay.models import ClassSettings
from gameplay.trail_names import stop_name


@class_teacher_required
@require_safe
@until_archived
def class_trail(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    return _page(request, classroom, MoveOnTrailForm(classroom=classroom, teacher=request.user))


@class_teacher_required
@require_POST
@until_archived
def set_weekly_goal(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = GoalForm(request.POST)
    if form.is_valid():
        class_settings.set_weekly_goal(classroom, form.cleaned_data["days_a_week"])
    return _back(request, classroom, form, _("Saved. It stands until you change it."))


@class_teacher_required
@require_POST
@until_archived
def set_weeks_tables(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = TimesTablesForm(request.POST)
    if form.is_valid():
        class_settings.set_weeks_tables(classroom, form.cleaned_data["times_tables"])
    return _back(request, classroom, form, _("Saved, from each child’s next visit."))


@class_teacher_required
@require_POST
@until_archived
def move_on_trail(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = MoveOnTrailForm(request.POST, classroom=classroom, teacher=request.user)
    if not form.is_valid():
        return _page(request, classroom, form)
    students, stop = form.cleaned_data["students"], form.cleaned_data["stop"]
    move_to_stop(students, stop)
    moved = ngettext(
        "Moved %(count)d child to “%(stop)s”.",
        "Moved %(count)d children to “%(stop)s”.",
        len(students),
    )
    return _back(
        request, classroom, form, moved % {"count": len(students), "stop": stop_name(stop)}
    )


def _back(
    request: SignedInRequest, classroom: Classroom, form: forms.Form, done: str
) -> HttpResponse:
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    if not form.errors:
        messages.success(request, done)
    return redirect("gameplay:class_trail", classroom.pk)


def _page(
    request: SignedInRequest, classroom: Classroom, move_form: MoveOnTrailForm
) -> HttpResponse:
    settings = ClassSettings.of(classroom)
    tables = settings.this_weeks_tables
    context = {
        "classroom": classroom,
        "tab": "home",
        "students": classroom.students(),
        "ticked": request.POST.getlist("students"),
        "goal_form": GoalForm(initial={"days_a_week": settings.days_a_week}, label_suffix=""),
        "tables_form": TimesTablesForm(initial={"times_tables": tables}, label_suffix=""),
        "tables_until": settings.times_tables_until if tables else None,
        "move_form": move_form,
        "stops": stop_choices(),
        "settings": settings,
        "year_form": YearForm(),
    }
    return render(request, "gameplay/trail/class_trail.html", context)

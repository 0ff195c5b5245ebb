"""A teacher's classes: the list of them, making one, and each one's home and settings."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import (
    SignedInRequest,
    class_teacher_required,
    teacher_required,
    until_archived,
)
from classroom.forms.classes import ClassroomForm
from classroom.forms.language import ClassLanguageForm
from classroom.history import class_list
from classroom.models import Classroom, Place, User
from gameplay.actions.class_settings import save_settings, schools_rules, set_year, start_class
from gameplay.actions.learning import catch_up, step_aside_for_many
from gameplay.forms.class_settings import ClassSettingsForm, NewClassForm, YearForm
from gameplay.forms.reports import NarrowingForm
from gameplay.lesson.assignment_progress import progress_of
from gameplay.lesson.rhythm import rhythm_of, session_under_way
from gameplay.models import ClassSettings
from gameplay.reports.class_page import class_page
from gameplay.reports.scope import Scope
from gameplay.views.reports.exports import export_links
from plumbing.form_pages import form_page, posted
from plumbing.telling import refusals_shown_on

# The next step looks for a session under way among this many of the newest open ones.
LATEST_ASSIGNMENTS = 5
# Beside the class's own page, these ask a class that has no year.
PAGES_THAT_ASK_THE_YEAR = ("assign", "class_trail")


def teacher_home(request: HttpRequest, teacher: User) -> HttpResponse:
    classes = (
        Classroom.objects.taught_by(teacher)
        .annotate(size=Count("places", filter=Q(places__in=Place.objects.current())))
        .by_name()
    )
    context = {
        "classes": [classroom for classroom in classes if not classroom.archived_at],
        "archived": [classroom for classroom in classes if classroom.archived_at],
    }
    return render(request, "gameplay/lesson/teacher_home.html", context)


@teacher_required
@form_page
def class_create(request: SignedInRequest) -> HttpResponse:
    form = ClassroomForm(posted(request))
    for_a_game = "game" in request.GET
    game_form = NewClassForm(
        posted(request), initial={"rules": schools_rules()}, asks_the_year=not for_a_game
    )
    if form.is_valid() and game_form.is_valid():
        with refusals_shown_on(form):
            classroom = start_class(request.user, form.instance, **game_form.cleaned_data)
            if for_a_game:
                return redirect("gameplay:class_game_set_up", classroom.pk)
            return redirect("classroom:students", classroom.pk)
    only_a_name = for_a_game and not form.is_bound
    context = {"form": form, "game_form": game_form, "only_a_name": only_a_name}
    return render(request, "gameplay/lesson/class_create.html", context)


@class_teacher_required
@require_safe
def class_home(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    everyone = class_list(classroom)
    students = [student for student in everyone if not student.has_left]
    step_aside_for_many(request, len(everyone))
    if not classroom.archived_at:
        catch_up(request, [student.pk for student in students])
    shown = {name: name in request.GET for name in ("only_equations", "all_time")}
    newest_first = classroom.assignments.open().order_by("-opens_at", "-pk")
    assignments = progress_of(classroom, newest_first[:LATEST_ASSIGNMENTS])
    report = class_page(classroom, everyone, **shown)
    context = {
        "classroom": classroom,
        "tab": "home",
        "students": len(students),
        "have_signed_in": any(student.last_login for student in students),
        "report": report,
        "rhythm": report.week and rhythm_of(classroom, report.week, report.checks),
        "year_form": YearForm(),
        **shown,
        "narrowing": NarrowingForm(),
        "exports": export_links(Scope(classroom)),
        "settings": ClassSettings.of(classroom),
        "under_way": session_under_way(classroom, assignments),
    }
    return render(request, "gameplay/lesson/class_home.html", context)


@class_teacher_required
@form_page
def class_settings(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    # A copy, so that a refused name doesn't show in the page's heading.
    form = ClassroomForm(posted(request), instance=Classroom.objects.get(pk=classroom.pk))
    game_form = ClassSettingsForm(
        posted(request), instance=ClassSettings.of(classroom), teacher=request.user
    )
    language_form = ClassLanguageForm(posted(request), instance=form.instance)
    if form.is_valid() and language_form.is_valid() and game_form.is_valid():
        save_settings(form.instance, game_form.instance)
        messages.success(request, _("The settings are saved."))
        return redirect("gameplay:class_settings", classroom.pk)
    context = {
        "classroom": classroom,
        "tab": "settings",
        "form": form,
        "language_form": language_form,
        "game_form": game_form,
    }
    return render(request, "gameplay/lesson/class_settings.html", context)


@class_teacher_required
@require_POST
@until_archived
def class_year(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    """Save the year of a class that had none, and go back to the page that asked."""
    form = YearForm(request.POST)
    if form.is_valid():
        set_year(classroom, form.cleaned_data["year"])
    else:
        messages.error(request, str(form.errors["year"][0]))
    asked_on = request.POST.get("asked_on")
    page = asked_on if asked_on in PAGES_THAT_ASK_THE_YEAR else "class_home"
    return redirect(f"gameplay:{page}", classroom.pk)

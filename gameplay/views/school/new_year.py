"""The new year, for a teacher's own classes or for the whole school."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.access import SignedInRequest, administrator_required, teacher_required
from classroom.models import Classroom, Place, School, User
from classroom.models.classes import ClassroomQuerySet
from gameplay.actions.new_year import start_new_year
from gameplay.forms.new_year import NewYearForm
from plumbing.form_pages import form_page, posted
from plumbing.heavy import LIGHT_UP_TO_CHILDREN, step_aside
from plumbing.ids import read_id
from plumbing.telling import refusals_shown_on

# A class that children moved into this lately is next year's already, and starts as staying.
JUST_MADE = timedelta(days=90)


@teacher_required
@form_page
def own_classes(request: SignedInRequest) -> HttpResponse:
    theirs = Classroom.objects.filter(pk__in=Classroom.objects.taught_by(request.user))
    only = None
    if asked := read_id(request.GET.get("class", "")):
        only = get_object_or_404(Classroom.objects.run_by(request.user), pk=asked)
        theirs |= Classroom.objects.filter(pk=only.pk)
    context = {"base": "base.html", "school": School.current()}
    return _new_year(request, theirs, only, [], context, "gameplay:home")


@administrator_required
@form_page
def whole_school(request: SignedInRequest, school: School) -> HttpResponse:
    staff = sorted(User.objects.filter(role=User.Role.TEACHER, is_active=True), key=str)
    context = {"base": "school/base.html", "school": school, "tab": "new_year"}
    return _new_year(request, Classroom.objects.all(), None, staff, context, "gameplay:school")


def _new_year(
    request: SignedInRequest,
    on_offer: ClassroomQuerySet,
    only: Classroom | None,
    staff: list[User],
    context: dict[str, Any],
    afterwards: str,
) -> HttpResponse:
    current = on_offer.filter(archived_at=None).select_related("game_settings")
    classes = current.prefetch_related("teachers").by_name()
    is_confirmed = "start" in request.POST
    if is_confirmed and _names_an_ended_class(request, classes):
        ended = _("Some of those classes have ended already, so nothing more was done.")
        messages.warning(request, ended)
        return redirect(request.get_full_path())

    moved_in = Exists(Place.objects.moves().filter(moved_to=OuterRef("pk")))
    old = current.exclude(moved_in, created_at__gt=timezone.now() - JUST_MADE)
    may_end = {only.pk} if only else set(old.values_list("pk", flat=True))
    form = NewYearForm(posted(request), classes, may_end, staff)
    if form.is_valid() and request.POST.get("start") == form.year.fingerprint:
        # Don't step aside for this. A process of low priority would hold the database's lock for
        # longer.
        with refusals_shown_on(form):
            start_new_year(form.year, request.user)
            begun = _("The new year has begun. Children who moved up can use their old cards.")
            messages.success(request, begun)
            return redirect(afterwards)
    if form.children_asked_about > 3 * LIGHT_UP_TO_CHILDREN and not form.errors:
        step_aside(request)
    moving = [place.student for place in form.year.moving] if form.is_valid() else []
    guests = [child for child in dict.fromkeys(moving) if not request.user.looks_after(child)]
    context |= {"form": form, "has_changed": is_confirmed, "guests": guests}
    return render(request, "school/new_year.html", context)


def _names_an_ended_class(request: SignedInRequest, current: list[Classroom]) -> bool:
    named = {field for field in request.POST if field.endswith("-fate")}
    return not named <= {f"class{classroom.pk}-fate" for classroom in current}

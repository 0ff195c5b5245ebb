"""The Students tab, and what a teacher does with one student."""

from django.contrib import messages
from django.db.models import F, Prefetch, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, card_holders, class_teacher_required, student_in
from classroom.actions import students as actions
from classroom.actions.second_classes import ask_home
from classroom.forms.rosters import RosterForm
from classroom.forms.students import OtherClassForm, RenameForm
from classroom.history import moved_students
from classroom.models import Classroom, Place, User
from plumbing.telling import refusals_shown


@class_teacher_required
@require_safe
def students(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    context = {
        "classroom": classroom,
        "tab": "students",
        "students": _with_ids(classroom).select_related("card", "home_class"),
        "removed": classroom.removed_students().prefetch_related(_elsewhere(classroom)),
        "moved": moved_students(classroom),
        "move_form": OtherClassForm(request.user, classroom) if classroom.archived_at else None,
        "roster_form": RosterForm(),
    }
    return render(request, "classroom/students.html", context)


@class_teacher_required
@require_safe
def edit_student(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    return _student_page(request, classroom, get_object_or_404(_with_ids(classroom), pk=student_id))


@class_teacher_required
@require_POST
def rename_student(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = get_object_or_404(card_holders(classroom, request.user), pk=student_id)
    form = RenameForm(request.POST)
    if not form.is_valid():
        return _student_page(request, classroom, student, form)
    actions.rename_student(student, **form.cleaned_data)
    messages.success(request, _("Saved. The class now sees “%(name)s”.") % {"name": student})
    return redirect("classroom:students", classroom.pk)


@class_teacher_required
@require_POST
def move_student(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = student_in(classroom, student_id)
    form = OtherClassForm(request.user, classroom, request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose one of your other classes."))
        return redirect("classroom:edit_student", classroom.pk, student.pk)
    other_class = form.cleaned_data["other_class"]
    if not request.user.looks_after(student):
        with refusals_shown(request):
            ask_home(other_class, student)
            asked = _("%(name)s will join %(other)s when their own teacher agrees.")
            messages.info(request, asked % {"name": student, "other": other_class})
        return redirect("classroom:students", classroom.pk)
    if "stay" in request.POST:
        action, done = actions.share_student, _("%(name)s is now in %(other)s too.")
    else:
        action, done = actions.move_student, _("%(name)s has moved to %(other)s.")
    with refusals_shown(request):
        action(classroom, student, other_class)
        messages.success(request, done % {"name": student, "other": other_class})
    return redirect("classroom:students", classroom.pk)


@class_teacher_required
@require_POST
def remove_student(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = student_in(classroom, student_id)
    messages.success(request, _("%(name)s is no longer in this class.") % {"name": student})
    actions.remove_student(classroom, student)
    return redirect("classroom:students", classroom.pk)


@class_teacher_required
@require_POST
def restore_student(
    request: SignedInRequest, classroom: Classroom, student_id: int
) -> HttpResponse:
    """A child of a class that has ended is restored to one of the teacher's current classes."""
    student = get_object_or_404(classroom.own_students(), pk=student_id)
    if not request.user.looks_after(student):
        raise Http404
    form = OtherClassForm(request.user, classroom, request.POST)
    with refusals_shown(request):
        if not classroom.archived_at:
            actions.enrol(classroom, student)
            messages.success(request, _("%(name)s is back in this class.") % {"name": student})
        elif form.is_valid():
            other_class = form.cleaned_data["other_class"]
            actions.move_student(classroom, student, other_class)
            moved = _("%(name)s has moved to %(other)s.")
            messages.success(request, moved % {"name": student, "other": other_class})
        else:
            messages.error(request, _("Choose one of your other classes."))
    return redirect("classroom:students", classroom.pk)


def _with_ids(classroom: Classroom) -> QuerySet[User]:
    students = classroom.students().annotate(roster_id=F("places__roster_id"))
    return students.prefetch_related(_elsewhere(classroom))


def _elsewhere(classroom: Classroom) -> Prefetch:
    """Each child's places in classes other than this one and their home, as `elsewhere`."""
    places = Place.objects.listed().exclude(classroom=classroom)
    places = places.exclude(classroom=F("student__home_class"))
    return Prefetch("places", places.select_related("classroom").order_by("pk"), "elsewhere")


def _student_page(
    request: SignedInRequest, classroom: Classroom, student: User, form: RenameForm | None = None
) -> HttpResponse:
    names = {"given": student.first_name, "family": student.last_name}
    context = {
        "classroom": classroom,
        "tab": "students",
        "student": student,
        "looks_after": request.user.looks_after(student),
        "rename_form": form or RenameForm(initial=names),
        "move_form": OtherClassForm(request.user, classroom),
    }
    return render(request, "classroom/edit_student.html", context)

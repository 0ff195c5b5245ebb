"""What is stored, and downloading or erasing it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required, teacher_required
from classroom.models import Classroom, School, User
from gameplay.actions import erasing
from gameplay.forms.erasing import EraseStudentForm, TypedConfirmationForm
from gameplay.reports.student_data import student_data
from plumbing.downloads import as_download
from plumbing.form_pages import form_page, posted
from plumbing.heavy import step_aside
from plumbing.slow_work import slow_work
from plumbing.telling import refusals_shown_on


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"school": School.current(), "kept": settings.NODICE_BACKUPS_KEPT}
    return render(request, "gameplay/privacy/what_we_store.html", context)


@class_teacher_required
@require_safe
@slow_work("downloads")
def student_download(
    request: SignedInRequest, classroom: Classroom, student_id: int
) -> HttpResponse:
    student = _student_known_to(classroom, student_id)
    step_aside(request)
    data = student_data(student, None if request.user.looks_after(student) else classroom)
    response = JsonResponse(data, json_dumps_params={"indent": 1, "ensure_ascii": False})
    return as_download(response, [str(student), pgettext("in a file's name", "data")], "json")


@class_teacher_required
@form_page
def student_erase(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = _student_known_to(classroom, student_id)
    if not request.user.looks_after(student):
        raise Http404
    form = EraseStudentForm(posted(request))
    if form.is_valid():
        step_aside(request)
        erasing.erase_student(student)
        # A message waits in a cookie, which is no place for the name of an erased child.
        messages.success(request, _("The student and all their work have been erased."))
        return redirect("classroom:students", classroom.pk)
    context = {
        "classroom": classroom,
        "tab": "students",
        "student": student,
        "form": form,
        "other_classes": Classroom.objects.listing([student]).exclude(pk=classroom.pk).by_name(),
    }
    return render(request, "gameplay/privacy/erase_student.html", context)


@class_teacher_required
@form_page
def class_erase(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    erasure = erasing.plan_erasure([classroom], request.user)
    form = TypedConfirmationForm(posted(request), name=classroom.name)
    if form.is_valid():
        step_aside(request)
        erasing.erase_classes(
            erasure, form.cleaned_data["erase_shared"], form.cleaned_data["erase_history"]
        )
        messages.success(request, _("%(name)s has been erased.") % {"name": classroom})
        return redirect("/")
    context = {
        "classroom": classroom,
        "tab": "settings",
        "erasure": erasure,
        "form": form,
        "colleagues": classroom.teachers.exclude(pk=request.user.pk),
    }
    return render(request, "gameplay/privacy/erase_class.html", context)


@teacher_required
@form_page
def account_erase(request: SignedInRequest) -> HttpResponse:
    teacher = request.user
    erasure = erasing.plan_erasure(erasing.classes_taught_alone(teacher), teacher)
    form = TypedConfirmationForm(posted(request), name=teacher.email or str(teacher))
    if form.is_valid():
        step_aside(request)
        also = form.cleaned_data["erase_shared"], form.cleaned_data["erase_history"]
        with refusals_shown_on(form):
            erasing.erase_teacher(teacher, erasure, *also)
            logout(request)
            messages.success(request, _("Your account has been erased."))
            return redirect("/")
    shared = [c for c in Classroom.objects.taught_by(teacher) if c not in erasure.classes]
    context = {"erasure": erasure, "form": form, "co_taught": shared}
    return render(request, "gameplay/privacy/erase_account.html", context)


def _student_known_to(classroom: Classroom, student_id: int) -> User:
    """Return a child who is in the class, or who has left but is still looked after by it."""
    known = Q(pk__in=classroom.students()) | Q(pk__in=classroom.own_students())
    return get_object_or_404(User, known, pk=student_id)

"""A teacher's page for a course that is connected to their class."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required
from classroom.models import Classroom, User
from classroom.views.rosters import preview_sheet
from lms import course_page
from lms.actions import links, marking, people
from lms.actions.members import as_sheet, fetch_members
from lms.forms.work import LinkForm
from lms.models import Course
from plumbing.heavy import step_aside
from plumbing.slow_work import slow_work
from plumbing.telling import refusals_shown


def _course_of(classroom: Classroom, course_id: int) -> Course:
    return get_object_or_404(classroom.courses.select_related("platform"), pk=course_id)


def _back_to(course: Course) -> HttpResponse:
    return redirect("lms:course", course.classroom_id, course.pk)


@class_teacher_required
@require_safe
def course(request: SignedInRequest, classroom: Classroom, course_id: int) -> HttpResponse:
    course = _course_of(classroom, course_id)
    free = course_page.free_students(course, classroom, request.user)
    missing = course_page.missing_marks(course)
    linked = course.learners.filter(user__role=User.Role.STUDENT).select_related("user")
    context = {
        "classroom": classroom,
        "course": course,
        "platform": course.platform,
        "links": course_page.link_rows(course, classroom),
        "missing": missing,
        "any_failed": any(one.has_failed for one in missing),
        "free": free,
        "strangers": course_page.strangers(course, free),
        "linked": linked.order_by("user__sort_name", "pk"),
    }
    return render(request, "lms/course.html", context)


@class_teacher_required
@require_POST
def change_link(
    request: SignedInRequest, classroom: Classroom, course_id: int, link_id: int
) -> HttpResponse:
    course = _course_of(classroom, course_id)
    link = get_object_or_404(course.links, pk=link_id)
    form = LinkForm(request.POST, link, classroom)
    if form.is_valid():
        links.change_link(link, form.cleaned_data["work"], form.cleaned_data["marking"])
        messages.success(request, _("The link is saved."))
    else:
        messages.error(request, _("That is no longer on offer. Choose again."))
    return _back_to(course)


@class_teacher_required
@require_POST
@slow_work("rosters", "POST")
def members(request: SignedInRequest, classroom: Classroom, course_id: int) -> HttpResponse:
    course = _course_of(classroom, course_id)
    # This waits for the platform, so it must not hold a thread that serves moves.
    step_aside(request)
    with refusals_shown(request):
        fetch_members(course)
        return preview_sheet(request, classroom, as_sheet(course, classroom))
    return _back_to(course)


@class_teacher_required
@require_POST
def link_people(request: SignedInRequest, classroom: Classroom, course_id: int) -> HttpResponse:
    course = _course_of(classroom, course_id)
    free = {str(one.pk): one for one in course_page.free_students(course, classroom, request.user)}
    done = 0
    for person in course.learners.filter(user=None).select_related("platform"):
        choice = request.POST.get(f"person_{person.pk}")
        with refusals_shown(request):
            if choice == "new":
                people.make_student_for(person, classroom)
            elif choice in free:
                people.link(person, free[choice])
        done += person.user is not None
    said = ngettext("%d student linked.", "%d students linked.", done) % done
    messages.add_message(request, messages.SUCCESS if done else messages.WARNING, said)
    return _back_to(course)


@class_teacher_required
@require_POST
def unlink(
    request: SignedInRequest, classroom: Classroom, course_id: int, person_id: int
) -> HttpResponse:
    course = _course_of(classroom, course_id)
    in_their_care = course.learners.filter(user__home_class__in=request.user.run_class_ids)
    person = get_object_or_404(in_their_care, pk=person_id)
    said = _("%(name)s is unlinked and signed out. Their marks will be taken back.")
    messages.success(request, said % {"name": person.user})
    people.unlink(person)
    return _back_to(course)


@class_teacher_required
@require_POST
def send_again(request: SignedInRequest, classroom: Classroom, course_id: int) -> HttpResponse:
    course = _course_of(classroom, course_id)
    count = marking.send_again(course.platform, course_page.marks_of(course))
    said = ngettext(
        "%d mark will be tried in a moment.", "%d marks will be tried in a moment.", count
    )
    messages.success(request, said % count)
    return _back_to(course)


@class_teacher_required
@require_POST
def disconnect(request: SignedInRequest, classroom: Classroom, course_id: int) -> HttpResponse:
    _course_of(classroom, course_id).delete()
    messages.success(request, _("The course is disconnected. The class and its work are kept."))
    return redirect("gameplay:class_home", classroom.pk)

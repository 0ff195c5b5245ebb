"""Following a session's link. It holds the class code, and shows a stranger no more than that."""

from datetime import timedelta

from django.contrib.auth import logout
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from classroom import devices
from classroom.models import Classroom, User
from classroom.views.sign_in import class_code_required
from gameplay.models import Assignment
from gameplay.views.access import signed_in_user
from plumbing.form_pages import form_page

from .starting import into_assignment

# After this long, whoever is at the device may not be the child who signed in.
JUST_NOW = timedelta(minutes=1)


@form_page
@class_code_required
def assignment_link(
    request: HttpRequest, classroom: Classroom, assignment_id: int, series_id: int | None = None
) -> HttpResponse:
    linked = classroom.assignments.filter(pk=assignment_id).first()
    if linked is None and series_id is not None:
        linked = classroom.assignments.filter(series=series_id).order_by("opens_at").last()
    if linked is None:
        raise Http404
    user = signed_in_user(request)
    if user and "someone_else" in request.POST:
        logout(request)
        user = None
    if user is None:
        sign_in = reverse("classroom:class_link", args=[classroom.code])
        response = redirect(devices.with_next(sign_in, request.path))
        devices.remember_destination(response, request.path)
        return response

    assignment = _their_assignment(linked, user) if user.is_student else None
    # The button names the child that it was drawn for, in case another has signed in since.
    is_sure = _signed_in_for_it(request, user) or request.POST.get("student") == str(user.pk)
    if assignment and assignment.is_open and is_sure:
        return into_assignment(request, assignment, user)
    with timezone.override(classroom.zone):
        context = {"assignment": assignment, "classroom": classroom}
        return render(request, "gameplay/play/assignment_link.html", context)


def _their_assignment(linked: Assignment, student: User) -> Assignment | None:
    """Return the student's session for this link.

    A series' link leads to its open session, or else to the next.
    """
    theirs = Assignment.objects.given_to(student)
    itself = theirs.filter(pk=linked.pk).first()
    if linked.series_id is None or (itself and itself.is_open):
        return itself
    series = theirs.filter(series=linked.series_id).order_by("opens_at")
    return series.open().last() or series.to_come().filter(closed_at=None).first() or itself


def _signed_in_for_it(request: HttpRequest, user: User) -> bool:
    """Say whether the child has just signed in to reach this link.

    It is true only once a sign-in.
    """
    if request.session.get(devices.CAME_FOR) != request.path:
        return False
    del request.session[devices.CAME_FOR]
    return user.last_login is not None and timezone.now() - user.last_login < JUST_NOW

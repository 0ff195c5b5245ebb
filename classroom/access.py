"""Fetching people and classes for whoever is asking. An outsider gets 404."""

from contextlib import suppress
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.db import OperationalError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import Resolver404, resolve
from django.utils import timezone

from classroom.models import Classroom, School, TeacherRemoval, User
from classroom.news import announce
from classroom.school_log import log_visit
from plumbing.form_pages import View
from plumbing.telling import is_turned_down


class SignedInRequest(HttpRequest):
    user: User


def _role_required(role: str, view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.role != role:
            raise Http404
        return view(request, *args, **kwargs)

    vars(guarded)["role"] = role
    return guarded


def teacher_required(view: View) -> View:
    return _role_required(User.Role.TEACHER, view)


def student_required(view: View) -> View:
    return _role_required(User.Role.STUDENT, view)


def administrator_required(view: View) -> View:
    """Pass the view the school. Times are shown in its zone, if it has chosen one."""

    @teacher_required
    @wraps(view)
    def with_school(request: SignedInRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_administrator:
            raise Http404
        school = School.current()
        with timezone.override(school.time_zone or None):
            return view(request, school, **kwargs)

    return with_school


def class_teacher_required(view: View) -> View:
    """Turn a route's `class_id` into a class that the asker may see, or change if they post.

    Times are shown in that class's zone. A post is news for the class's live pages.
    """

    @teacher_required
    @wraps(view)
    def with_class(request: SignedInRequest, class_id: int, **kwargs: Any) -> HttpResponse:
        only_reads = request.method in ("GET", "HEAD")
        allowed = Classroom.objects.visible_to if only_reads else Classroom.objects.run_by
        classroom = allowed(request.user).filter(pk=class_id).first()
        if classroom is None:
            return _not_theirs(request, class_id)
        page = _logged(view) if request.user.is_administrator else view
        with timezone.override(classroom.zone):
            response = page(request, classroom, **kwargs)
        if not only_reads and response.status_code < 400:
            # The change is saved, and live pages will find it soon even unannounced.
            with suppress(OperationalError):
                announce(class_id)
        return response

    return with_class


def until_archived(view: View) -> View:
    """Show the "archived" page in place of this view once the class is archived.

    It wraps pages that plan play, so that an old tab or bookmark can't plan for an ended class.
    """

    @wraps(view)
    def guarded(request: SignedInRequest, classroom: Classroom, **kwargs: Any) -> HttpResponse:
        if not classroom.archived_at:
            return view(request, classroom, **kwargs)
        page = render(request, "classroom/archived.html", {"classroom": classroom})
        # A live page that polls this view then reloads, and shows the notice.
        page["HX-Refresh"] = "true"
        return page

    return guarded


def _logged(view: View) -> View:
    def logged(request: SignedInRequest, classroom: Classroom, **kwargs: Any) -> HttpResponse:
        name, teaches = classroom.name, classroom.teachers.contains(request.user)
        response = view(request, classroom, **kwargs)
        # A view that has written answers with a redirect.
        changed = request.method == "POST" and response.status_code == 302
        if (changed or response.status_code == 200) and not is_turned_down(request):
            assert request.resolver_match is not None
            page = str(request.resolver_match.url_name)
            log_visit(request.user, page, name, changed=changed, teaches=teaches)
        return response

    return logged


def _not_theirs(request: SignedInRequest, class_id: int) -> HttpResponse:
    removal = TeacherRemoval.objects.news_for(request.user).filter(classroom__pk=class_id).first()
    if removal is None:
        raise Http404
    page = render(request, "classroom/no_longer_teaching.html", {"removal": removal}, status=404)
    # A live page that polls this view then reloads, and shows the notice.
    page["HX-Refresh"] = "true"
    return page


def is_teachers_page(path: str) -> bool:
    try:
        page = resolve(urlsplit(path).path)
    except Resolver404:
        return False
    is_account_page = path.startswith("/accounts/") and page.url_name != "account_logout"
    return is_account_page or getattr(page.func, "role", None) == User.Role.TEACHER


def student_in(classroom: Classroom, student_id: int) -> User:
    return get_object_or_404(classroom.students(), pk=student_id)


def student_ever_in(classroom: Classroom, student_id: int) -> Any:
    """A child who is or was in the class, with `has_left`. It is for reading their reports."""
    stays = classroom.places.taken_up().filter(student=OuterRef("pk"))
    known = User.objects.filter(Exists(stays)).annotate(has_left=~Exists(stays.listed()))
    return get_object_or_404(known, pk=student_id)


def card_holders(classroom: Classroom, teacher: User) -> QuerySet[User]:
    """The children of the class whom this teacher looks after. See `User.looks_after`."""
    students = classroom.students()
    if teacher.is_administrator:
        return students
    return students.filter(home_class__in=Classroom.objects.run_by(teacher))


def classes_of(student: User) -> QuerySet[Classroom]:
    """The classes that a student can play in today, oldest first."""
    return Classroom.objects.filter(
        places__student=student, places__started_at__isnull=False, places__ended_at=None
    ).order_by("pk")

"""Explaining a 404, when a teacher's old tab or link names something that the class has lost."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Kind:
    """One kind of thing that can be gone, and what to say about it.

    The words don't depend on the ID, so they reveal nothing about another class.
    """

    in_the_class: QuerySet[Any]
    heading: "StrOrPromise"
    why: "StrOrPromise"
    listed_on: str


def _kinds(classroom: Classroom) -> dict[str, Kind]:
    """Return each kind of thing, keyed by the name of its ID in routes."""
    return {
        "assignment_id": Kind(
            classroom.assignments.all(),
            _("That session is no longer planned"),
            _("Sessions still to come are dropped when a repeat is stopped, or its days change."),
            "gameplay:assignments",
        ),
        "student_id": Kind(
            classroom.students(),
            _("That child is not in this class now"),
            _("They may have been moved, removed or erased."),
            "classroom:students",
        ),
        "group_id": Kind(
            classroom.groups.all(),
            _("That group has been deleted"),
            _("Its students keep their sessions."),
            "gameplay:groups",
        ),
        "class_game_id": Kind(
            classroom.class_games.all(),
            _("That class game is over"),
            _("Its pages are kept for a day. Signed-in children’s answers stay in the reports."),
            "gameplay:class_home",
        ),
        "invitation_id": Kind(
            classroom.invitations.all(),
            _("That invitation is no longer open"),
            _("It may have been used. Check who teaches this class."),
            "gameplay:class_settings",
        ),
    }


def say_what_has_gone(request: HttpRequest, named: dict[str, Any]) -> HttpResponse | None:
    """Return a 404 page that says which of the route's things has gone.

    It returns None if none has, or if the asker doesn't teach the class.
    """
    if "class_id" not in named or not request.user.is_authenticated or not request.user.is_teacher:
        return None
    classroom = Classroom.objects.visible_to(request.user).filter(pk=named["class_id"]).first()
    for name, kind in _kinds(classroom).items() if classroom else ():
        if name in named and not kind.in_the_class.filter(pk=named[name]).exists():
            context = {"classroom": classroom, "kind": kind}
            page = render(request, "gameplay/lesson/no_longer_there.html", context, status=404)
            # A live page that polls this view then reloads, and shows the notice.
            page["HX-Refresh"] = "true"
            return page
    return None

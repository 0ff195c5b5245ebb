"""A child's home page, and the pages that lead from it to free play."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, classes_of, student_required
from classroom.models import Classroom, User
from gameplay.models import ClassSettings
from gameplay.player import to_do
from gameplay.player.puzzle_visits import todays_hand
from gameplay.player.stars import stars_of
from gameplay.player.unfinished_visit import stop_left_unfinished
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from gameplay.reports.weekly_goal import Week, this_week
from gameplay.views.access import playing_class
from gameplay.views.trail.map import trail_map


@dataclass(frozen=True)
class MyWeek:
    days: int
    goal: int
    of_the_class: Week

    @property
    def ticks(self) -> list[bool]:
        """Return a tick for each day played, and then a gap for each day still wanted."""
        return [day < self.days for day in range(max(self.days, self.goal))]


def childs_home(request: HttpRequest, student: User) -> HttpResponse:
    classroom = playing_class(request)
    tasks = to_do.tasks_of(student)
    knowledge = knowledge_of(student)
    here = stop_of(student, knowledge)
    context = {
        **in_class(classroom),
        "classes": classes_of(student),
        "tasks": tasks,
        "games_under_way": to_do.games_under_way(student, tasks=tasks),
        "map": trail_map(student, knowledge, here, request.GET.get("land", "")),
        "has_a_visit_to_finish": bool(stop_left_unfinished(student, classroom)),
        "guided": student.reads_aloud or here is None,
        "star_count": stars_of(student, knowledge),
        "week": _my_week(student, classroom),
        "todays_hand": todays_hand(student, knowledge, here),
    }
    return render(request, "gameplay/play/student_home.html", context)


@require_safe
@student_required
def roll(request: SignedInRequest) -> HttpResponse:
    return render(request, "gameplay/play/roll.html", in_class(playing_class(request)))


@require_safe
@student_required
def friends(request: SignedInRequest) -> HttpResponse:
    return render(request, "gameplay/play/friends.html", in_class(playing_class(request)))


@require_safe
@student_required
def free_play(request: SignedInRequest) -> HttpResponse:
    return render(request, "gameplay/play/free_play.html", in_class(playing_class(request)))


def in_class(classroom: Classroom | None) -> dict[str, Any]:
    """Return the template's context for the class that the child picked.

    Templates add `in_class` to the end of a link, so that play stays in that class.
    """
    return {"playing_class": classroom, "in_class": f"?class={classroom.pk}" if classroom else ""}


def _my_week(student: User, classroom: Classroom | None) -> MyWeek | None:
    goal = ClassSettings.of(classroom).days_a_week if classroom else None
    if not (classroom and goal):
        return None
    week = this_week(classroom, list(classroom.students().values_list("pk", flat=True)))
    return MyWeek(week.days_of(student.pk), goal, week)

"""A child's home page, and the pages that its tiles lead to."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, classes_of, student_required
from classroom.models import Classroom, User
from gameplay.engine.dice import CLASSIC, DiceSet
from gameplay.engine.faces import Sign
from gameplay.engine.facts import FACTORS
from gameplay.engine.focus import WEAK_SPOTS, Focus
from gameplay.engine.learning import STOPS
from gameplay.engine.practice import SKILL_OF_SIGN, Skill, skills_with
from gameplay.engine.reach import Reach
from gameplay.models import ClassSettings
from gameplay.names import PRACTICE_NAMES, focus_name
from gameplay.player import to_do
from gameplay.player.stars import stars_of
from gameplay.player.trail import todays_hand
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from gameplay.reports.weekly_goal import Week, this_week
from gameplay.views.access import playing_class
from gameplay.views.trail.map import trail_map

# What stands on each skill's button, for a child who reads little.
SKILL_FACES: dict[str, str] = {
    WEAK_SPOTS: "?",
    **{skill: sign for sign, skill in SKILL_OF_SIGN.items()},
    Skill.BRACKETS: "( )",
    Skill.LEFTOVERS: "+2",
}


@dataclass(frozen=True)
class MyWeek:
    days: int
    goal: int
    of_the_class: Week

    @property
    def ticks(self) -> list[bool]:
        return [day < self.days for day in range(self.goal)]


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
        "map": trail_map(knowledge, here, request.GET.get("land", "")),
        "guided": student.reads_aloud or here is None,
        "star_count": stars_of(student, knowledge),
        "week": _my_week(student, classroom),
        "todays_hand": todays_hand(student, classroom, here or STOPS[0]),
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
def practise(request: SignedInRequest) -> HttpResponse:
    classroom = playing_class(request)
    dice = DiceSet.parse(ClassSettings.of(classroom).dice) if classroom else CLASSIC
    skills = skills_with(Reach.of_dice(dice).signs)
    numbers = FACTORS if SKILL_OF_SIGN[Sign.MULTIPLY] in skills else ()
    tables = [Focus.of_times_tables([number]) for number in numbers]
    context = {
        **in_class(classroom),
        "skills": [(it, SKILL_FACES[it], PRACTICE_NAMES[it]) for it in (WEAK_SPOTS, *skills)],
        "times_tables": [(it.times_tables[0], it, focus_name(it)) for it in tables],
    }
    return render(request, "gameplay/play/practise.html", context)


def in_class(classroom: Classroom | None) -> dict[str, Any]:
    """`in_class` ends an address, so that play stays in the class that the child picked."""
    return {"playing_class": classroom, "in_class": f"?class={classroom.pk}" if classroom else ""}


def _my_week(student: User, classroom: Classroom | None) -> MyWeek | None:
    goal = ClassSettings.of(classroom).days_a_week if classroom else None
    if not (classroom and goal):
        return None
    week = this_week(classroom, list(classroom.students().values_list("pk", flat=True)))
    return MyWeek(week.days_of(student.pk), goal, week)

"""Classes with months or years of matches behind them. Run these inside an installation."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection, models, transaction
from django.db.models import Max
from django.utils import timezone

from classroom.models import Classroom, Place, User
from gameplay.actions.learning import keep
from gameplay.demo.children import Child
from gameplay.demo.trail import Walker
from gameplay.demo.trail_visits import store
from gameplay.engine.learning import STOPS
from gameplay.models import (
    Attempt,
    FirstAnswer,
    Game,
    KeptKnowledge,
    Mode,
    Roll,
    Seat,
    Turn,
    Visit,
    VisitItem,
)
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from gameplay.views.trail.map import is_open

from .school import add_class, described

MATCH_STOPS = [stop for stop in STOPS if not stop.is_endless]
DAYS_BETWEEN_VISITS = 7 / 3
# Each table of a visit, and the way from one of its rows to the child.
CHILD_OF: dict[type[models.Model], str] = {
    Game: "host",
    Seat: "player",
    Visit: "seat__player",
    VisitItem: "visit__seat__player",
    Turn: "seat__player",
    Roll: "turn__seat__player",
    Attempt: "turn__seat__player",
    FirstAnswer: "student",
    KeptKnowledge: "student",
}


def add_classes(sizes: list[int], visits: int, strengths: list[float]) -> list[dict[str, Any]]:
    """Add classes in which every child has played this many matches, up to yesterday.

    One child of each strength really plays them. The others get copies, made in SQL.
    """
    with transaction.atomic():
        classes = [add_class(size) for size in sizes]
    joined = timezone.now() - timedelta(days=(visits + 1) * DAYS_BETWEEN_VISITS)
    Place.objects.filter(classroom__in=classes).update(started_at=joined)
    students = [student for classroom in classes for student in classroom.students()]
    open_stops: dict[int, list[str]] = {}
    for number, strength in enumerate(strengths):
        original, *others = students[number :: len(strengths)]
        play_matches(original, visits, strength)
        _copy_history(original, others)
        open_stops |= dict.fromkeys([it.pk for it in (original, *others)], _open_stops(original))
    descriptions = [described(classroom) for classroom in classes]
    for description in descriptions:
        for student in description["students"]:
            student["stops"] = open_stops[student["id"]]
    return descriptions


def play_matches(student: User, visits: int, strength: float) -> None:
    """Play three matches a week, spread evenly over the stops, as the demo's children do."""
    assert student.home_class is not None
    walker = Walker(student.home_class, student, Child("", strength=strength), Random(0))
    now, made = timezone.now(), []
    for number in range(visits):
        began = now - timedelta(days=(visits - number) * DAYS_BETWEEN_VISITS)
        made.append(walker.visit(began, MATCH_STOPS[number * len(MATCH_STOPS) // visits]))
    store(made)
    keep(student.pk)


def count_answers() -> int:
    return FirstAnswer.objects.count()


def count_new_quick_facts() -> int:
    """Count the first answers that came through HTTP. A made-up visit's game has no version."""
    seats = Seat.objects.filter(game__mode=Mode.TRAIL, game__version__gt=0)
    return FirstAnswer.objects.filter(seat__in=seats, asked=FirstAnswer.Asked.QUICK_FACT).count()


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _open_stops(student: User) -> list[str]:
    knowledge = knowledge_of(student)
    here = stop_of(student, knowledge)
    return [stop.key for stop in MATCH_STOPS if is_open(stop, here, knowledge)]


def _copy_history(original: User, others: Sequence[User]) -> None:
    """Copy each row once for each other child, so that their rows lie among each other's."""
    if not others:
        return
    ids = {
        model: model._default_manager.aggregate(last=Max("pk", default=0))["last"]
        for model in CHILD_OF
    }
    firsts = {
        model: model._default_manager.filter(**{path: original}).earliest("pk").pk
        for model, path in CHILD_OF.items()
    }

    def new_id(model: Any, old_id: str) -> str:
        if model in (User, KeptKnowledge):
            return "copies.student"
        if model is Classroom:
            return "copies.classroom"
        model = Seat if model is Visit else model
        return f"{ids[model]} + ({old_id} - {firsts[model]}) * {len(others)} + copies.number"

    copies = ", ".join(
        f"({number}, {student.pk}, {student.home_class_id})"
        for number, student in enumerate(others, start=1)
    )
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -200000")
        for model, path in CHILD_OF.items():
            values = {}
            for field in model._meta.concrete_fields:
                column, points_at = f'original."{field.column}"', field.related_model
                if field.primary_key:
                    points_at = model
                elif field.name == "last_answer" and model is KeptKnowledge:
                    points_at = FirstAnswer
                is_copied = points_at in (*CHILD_OF, User, Classroom)
                values[f'"{field.column}"'] = new_id(points_at, column) if is_copied else column
            rows = model._default_manager.filter(**{path: original.pk}).values("pk").query
            table, key = model._meta.db_table, model._meta.pk.column
            cursor.execute(
                f"WITH copies (number, student, classroom) AS (VALUES {copies}) "
                f"INSERT INTO {table} ({', '.join(values)}) "
                f"SELECT {', '.join(values.values())} FROM {table} AS original CROSS JOIN copies "
                f"WHERE original.{key} IN ({rows})"
            )

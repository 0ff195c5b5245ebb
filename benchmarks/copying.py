"""Growing one played lesson into a large school's history. Run it inside an installation."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from classroom.models import Classroom, Place, User
from gameplay.models import Assignment, Attempt, FirstAnswer, Game, Hint, Roll, Seat, Turn

from .school import add_class

COPIED: list[type[models.Model]] = [Assignment, Game, Seat, Turn, Roll, Attempt, Hint, FirstAnswer]


def grow(classes: int, attempts_a_class: int) -> tuple[int, int]:
    """Give every class the lesson week after week, so that its rows lie among the others'.

    Returns the attempts in the whole database, and those of the class that really played.
    """
    first = Classroom.objects.get()
    lesson_ends = {model: _last_id(model) for model in COPIED}
    weeks = ceil(attempts_a_class / Attempt.objects.count())
    with transaction.atomic():
        school = [first, *(add_class(first.students().count()) for _ in range(classes - 1))]
    Place.objects.update(started_at=timezone.now() - timedelta(weeks=weeks))
    students = {classroom: classroom.students().earliest("pk").pk for classroom in school}
    for weeks_ago in reversed(range(weeks)):
        with transaction.atomic(), connection.cursor() as cursor:
            for classroom in school if weeks_ago else school[1:]:
                shifts = {model: _last_id(model) for model in COPIED}
                shifts[Classroom] = classroom.pk - first.pk
                shifts[User] = students[classroom] - students[first]
                for model in COPIED:
                    cursor.execute(_copy(model, lesson_ends[model], shifts, weeks_ago))
    return Attempt.objects.count(), Attempt.objects.filter(turn__classroom=first).count()


def _last_id(model: type[models.Model]) -> int:
    return model._default_manager.latest("pk").pk


def _copy(model: type[models.Model], last_id: int, shifts: dict[Any, int], weeks_ago: int) -> str:
    values = {}
    for field in model._meta.concrete_fields:
        column = f'"{field.column}"'
        if field.primary_key or field.is_relation:
            # A link to what is not copied, such as a group, stays as it is.
            values[column] = f"{column} + {shifts.get(field.related_model or model, 0)}"
        elif isinstance(field, models.DateTimeField):
            values[column] = f"datetime({column}, '-{weeks_ago * 7} days')"
        elif isinstance(field, models.DateField):
            values[column] = f"date({column}, '-{weeks_ago * 7} days')"
        else:
            values[column] = column
    table = model._meta.db_table
    return (
        f"INSERT INTO {table} ({', '.join(values)}) "
        f"SELECT {', '.join(values.values())} FROM {table} WHERE id <= {last_id}"
    )

"""Classes at the start of a lesson. Run these inside an installation, with `Site.call`."""

from random import Random
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import Sum
from django.urls import reverse

from classroom.actions.students import make_student, tell_apart
from classroom.models import Classroom, Place, User
from gameplay.actions.games import start_assignment
from gameplay.actions.learning import keep
from gameplay.actions.versus.seating import seat_class
from gameplay.models import Assignment, Attempt, Game, Hint, Mode, Roll, ScoreCheck
from nodice_site import data_folder
from tests.cast import make_admin, make_class, make_teacher, signed_in

from .player import TURNS


def open_school(classes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each class is given as its `size` and any fields of its assignment, such as `mode`."""
    call_command("migrate", verbosity=0)
    data_folder.remember_key()
    with transaction.atomic():
        return [_start_lesson(**wanted) for wanted in classes]


def add_class(size: int) -> Classroom:
    number = Classroom.objects.count() + 1
    classroom = make_class(make_teacher(f"teacher{number}"), f"Class {number}")
    for child in range(size):
        make_student(classroom, f"Child{number}n{child + 1}", "", "")
    tell_apart(classroom)
    return classroom


def _start_lesson(size: int, **options: Any) -> dict[str, Any]:
    classroom = add_class(size)
    students = list(classroom.students())
    lesson = Assignment.objects.create(
        classroom=classroom, title="Lesson", **{"rounds": TURNS, **options}
    )
    if lesson.mode == Mode.VERSUS:
        seat_class(lesson, students)
    else:
        for student in students:
            start_assignment(lesson, student)
    description = described(classroom)
    for student, entry in zip(students, description["students"], strict=True):
        entry["table"] = student.seats.get().game.get_absolute_url()
    return description


def described(classroom: Classroom) -> dict[str, Any]:
    """What a load generator needs, to be this class's teacher and children."""
    session = signed_in(classroom.teachers.get()).session
    return {
        "id": classroom.pk,
        "code": classroom.code,
        "export": reverse("gameplay:class_export", args=[classroom.pk, "attempts", "xlsx"]),
        "teacher_cookies": {settings.SESSION_COOKIE_NAME: session.session_key},
        "students": [_student(student) for student in classroom.students()],
    }


def _student(student: User) -> dict[str, Any]:
    secrets = student.card.secrets
    assert secrets is not None
    return {
        "id": student.pk,
        "name": str(student),
        "card_link": secrets.link_path,
        "pictures": " ".join(secrets.pictures),
    }


def plan_new_year(class_ids: list[int]) -> dict[str, Any]:
    """Each pair of these classes is mixed into two. Children share 60 names, so many clash."""
    chance = Random(0)
    form: dict[str, str] = {}
    with transaction.atomic():
        for number, classroom in enumerate(Classroom.objects.filter(pk__in=class_ids)):
            students = list(classroom.students())
            for child in students:
                child.first_name = f"Name{chance.randrange(60)}"
                child.last_name = "".join(chance.choices("abcdefghij", k=6))
            User.objects.bulk_update(students, ["first_name", "last_name"])
            tell_apart(classroom)
            fields = {"fate": "splits", "name1": f"{number // 2}A", "name2": f"{number // 2}B"}
            fields |= {f"child{child.pk}": f"name{chance.choice('12')}" for child in students}
            form |= {f"class{classroom.pk}-{field}": value for field, value in fields.items()}
    return {
        "path": reverse("gameplay:school_new_year"),
        "cookies": {settings.SESSION_COOKIE_NAME: signed_in(make_admin()).session.session_key},
        "form": form,
    }


def count_moved_children() -> int:
    return Place.objects.moves().count()


def count_moves() -> dict[str, int]:
    """Two counts, each of which should equal the moves that players were told they had made.

    The Trail is left out, as one move there can raise the version twice.
    """
    games = Game.objects.exclude(mode=Mode.TRAIL)
    kinds = (Roll, Attempt, Hint, ScoreCheck)
    return {
        "versions": games.aggregate(total=Sum("version", default=0))["total"],
        "rows": sum(kind.objects.filter(turn__game__in=games).count() for kind in kinds),
    }


def count_attempts() -> int:
    return Attempt.objects.filter(turn__counted=True).count()


def keep_class(class_id: int) -> None:
    """Keep each child's model, as `serve` would have done as the weeks went by."""
    for student in Classroom.objects.get(pk=class_id).students():
        keep(student.pk)

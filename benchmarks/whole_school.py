"""A school with years behind it, and its administrator. Run it inside an installation."""

from random import Random

from django.conf import settings
from django.utils import timezone

from classroom.models import User
from gameplay.engine.facts import ALL_FACTS
from gameplay.models import Attempt, KnowledgeSummary, SettledKnowledge
from gameplay.reports.school import GAINED_IN_DAYS
from tests.cast import make_admin, signed_in

from .copying import grow

OFTEN_MISSED = 30


def grow_for_years(classes: int, weeks: int) -> tuple[int, dict[str, str]]:
    """Returns the number of attempts, and the administrator's cookies."""
    attempts, _of_one_class = grow(classes, weeks * Attempt.objects.count())
    _make_up_summaries()
    return attempts, {settings.SESSION_COOKIE_NAME: signed_in(make_admin()).session.session_key}


def _make_up_summaries() -> None:
    """Give each child a summary of a realistic size, which one repeated lesson would not."""
    now, chance, facts = timezone.now(), Random(0), list(map(str, ALL_FACTS))
    today = now.toordinal()
    students = list(User.objects.filter(role=User.Role.STUDENT))
    for model in (SettledKnowledge, KnowledgeSummary):
        model.objects.all().delete()
    SettledKnowledge.objects.bulk_create(
        SettledKnowledge(student=student, until=now) for student in students
    )
    KnowledgeSummary.objects.bulk_create(
        KnowledgeSummary(
            student=student,
            known=200,
            gains=[[day, 1] for day in range(today - GAINED_IN_DAYS, today + 1)],
            often_missed=chance.sample(facts, OFTEN_MISSED),
            last_day=today,
        )
        for student in students
    )

"""A school with years behind it, and its administrator. Run it inside an installation."""

import json
from random import Random

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from classroom.models import User
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import VERSION, Evidence, Knowledge
from gameplay.models import Attempt, KeptKnowledge
from gameplay.reports.summary import summarise
from tests.cast import make_admin, signed_in

from .copying import grow

SHARE_RIGHT = 0.8


def grow_for_years(classes: int, weeks: int) -> tuple[int, dict[str, str]]:
    """Returns the number of attempts, and the administrator's cookies."""
    attempts, _of_one_class = grow(classes, weeks * Attempt.objects.count())
    _make_up_summaries()
    return attempts, {settings.SESSION_COOKIE_NAME: signed_in(make_admin()).session.session_key}


def _make_up_summaries() -> None:
    """Keep a model of a realistic size for each child, which one repeated lesson would not."""
    today, chance = timezone.localdate(), Random(0)
    knowledge = Knowledge().after(
        Evidence(fact, chance.random() < SHARE_RIGHT, today.toordinal()) for fact in ALL_FACTS * 4
    )
    dumped, summary = json.dumps(knowledge.dump()), summarise(knowledge, today.toordinal())
    KeptKnowledge.objects.all().delete()
    KeptKnowledge.objects.bulk_create(
        KeptKnowledge(
            student=student,
            dumped=dumped,
            version=VERSION,
            last_answer=student.last_answer,
            summary=summary,
            summarised_on=today,
        )
        for student in User.objects.filter(role=User.Role.STUDENT).annotate(
            last_answer=Max("first_answers", default=0)
        )
    )

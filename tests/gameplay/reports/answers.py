"""Quick facts written straight into the record of answers, for tests that need hundreds."""

from datetime import timedelta

from django.utils import timezone

from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import FirstAnswer
from tests.gameplay.playing import solo_game

PRODUCTS = [fact for fact in ALL_FACTS if fact.sign is Sign.MULTIPLY]
DIVISIONS = [fact for fact in ALL_FACTS if fact.sign is Sign.DIVIDE]


def facts_of(stop):
    return STOP_BY_KEY[stop].facts


def answers(student, facts, right=True, seconds=2, days_ago=0, **game):
    """Each miss is one too many. With no `seconds`, the answers are not timed."""
    seat = solo_game(student, **game).seats.get()
    FirstAnswer.objects.bulk_create(
        FirstAnswer(
            seat=seat,
            student=student,
            classroom_id=seat.game.classroom_id,
            counted=True,
            day=timezone.localdate() - timedelta(days=days_ago),
            asked=FirstAnswer.Asked.QUICK_FACT,
            step=str(fact),
            typed=str(fact.answer + (not right)),
            right=right,
            took_ms=seconds and seconds * 1000,
        )
        for fact in facts
    )
    return seat.game


def learns(student, facts, days_ago=0):
    """Miss these facts again and again, and then get them right for several days."""
    for ago in range(10, -1, -1):
        answers(student, facts, right=ago < 7, days_ago=days_ago + ago)

"""The demo class's two checks, a term apart. The marks are made up, and show nothing real."""

from datetime import datetime, timedelta
from math import exp
from random import Random

from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.actions.checks import run_check
from gameplay.actions.games import start_assignment
from gameplay.actions.sitting import DeviceReply, go_on
from gameplay.engine.checks import PRACTICE_QUESTIONS, TABLES_CHECK, hardness_of
from gameplay.engine.equation import Step
from gameplay.models import Assignment, FirstAnswer, Game, Mode, Sitting
from gameplay.models.checks import CheckAnswer, Ended

from .children import Child
from .playing import Pupils

FIRST_DAYS_AGO, SECOND_DAYS_AGO = 80, 1


def sit_a_check(classroom: Classroom, pupils: Pupils, days_ago: int) -> None:
    """Have all but one child sit it, unless the time for it has passed."""
    is_first = days_ago == FIRST_DAYS_AGO
    checks = classroom.assignments.filter(mode=Mode.CHECK)
    if classroom.assignments.exists() if is_first else checks.count() != 1:
        return
    day = timezone.localtime(timezone=classroom.zone) - timedelta(days=days_ago)
    opens, chance = day.replace(hour=11, minute=0, second=0, microsecond=0), Random(days_ago)
    check = run_check(classroom, TABLES_CHECK, opens)
    for student in chance.sample(list(pupils), len(pupils) - 1):
        game = start_assignment(check, student)
        Game.objects.filter(pk=game.pk).update(seed=chance.randbytes(16).hex())
        _sit(game, student, pupils[student].after(0 if is_first else 0.6), chance)
    _backdate(check, opens)


def _sit(game: Game, student: User, child: Child, chance: Random) -> None:
    """All but the last answer are written at once, as 28 requests a child would be slow."""
    go_on(game, student, None, wants_next=False)
    sitting = Sitting.objects.get(seat__game=game)
    practice, marked = (
        sitting.questions[:PRACTICE_QUESTIONS],
        sitting.questions[PRACTICE_QUESTIONS:],
    )
    *answers, last = (_answer(question, child, chance) for question in marked)
    skipped = [CheckAnswer(question, "", Ended.OUT_OF_TIME, None) for question in practice]
    sitting.answers = [answer._asdict() for answer in (*skipped, *answers)]
    sitting.answered, sitting.handed_out = len(answers), [[len(sitting.answers), last.question]]
    sitting.save()
    go_on(game, student, DeviceReply(len(sitting.answers), last), wants_next=False)


def _answer(question: str, child: Child, chance: Random) -> CheckAnswer:
    step = Step.parse(question)
    odds = exp(5 * child.strength - 2.2 - hardness_of([step]))
    if chance.random() < odds / (1 + odds):
        return CheckAnswer(question, str(step.result), Ended.ENTERED, chance.randint(1800, 4500))
    if chance.random() < 0.7:
        return CheckAnswer(question, "", Ended.OUT_OF_TIME, None)
    return CheckAnswer(question, str(step.result + step.left), Ended.ENTERED, 5000)


def _backdate(check: Assignment, opens: datetime) -> None:
    ended = opens + timedelta(minutes=5)
    check.games.update(created_at=opens, moved_at=ended, finished_at=ended)
    Sitting.objects.filter(seat__assignment=check).update(answered_at=ended)
    FirstAnswer.objects.filter(seat__assignment=check).update(day=opens.date())
    Assignment.objects.filter(pk=check.pk).update(created_at=opens, closed_at=ended)

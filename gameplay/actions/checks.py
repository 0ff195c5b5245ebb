"""What a teacher does with a check: running it, putting it off, and typing in marks from paper."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import hold_class
from classroom.models import Classroom, User
from gameplay.engine.checks import QUESTIONS, paper_named
from gameplay.engine.equation import Step
from gameplay.engine.years import YEAR_BY_KEY
from gameplay.models import Assignment, ClassSettings, Game, Mode, Sitting
from gameplay.models.games import IN_THIS_LESSON, active_since
from gameplay.models.plans import monday_of
from gameplay.reports.marks import marks_in
from gameplay.reports.school_days import today_in
from plumbing.locks import hold
from plumbing.refusals import Refusal

from .assignments import assign, close
from .games import assigned_game, start_game, stop_games


@transaction.atomic
def run_check(classroom: Classroom, paper: str, opens_at: datetime | None = None) -> Assignment:
    """Give the whole class a check. `paper` is `TABLES_CHECK` or a year's key. Raises `Refusal`.

    A class with no year takes this one. A check that opens now closes the class's earlier ones,
    so that an old baseline can't be sat a term late.
    """
    planned = Assignment(classroom=classroom, mode=Mode.CHECK, skill=paper, rounds=QUESTIONS)
    planned.opens_at = opens_at or planned.opens_at
    check = assign(planned)
    if paper in YEAR_BY_KEY and not ClassSettings.of(classroom).year:
        ClassSettings.objects.update_or_create(classroom=classroom, defaults={"year": paper})
    if check.is_open:
        for earlier in classroom.assignments.open().filter(mode=Mode.CHECK).exclude(pk=check.pk):
            # A colleague's page may have been drawn before this lesson's check was started.
            if earlier.skill == paper and _was_begun_in_this_lesson(earlier):
                raise Refusal(
                    gettext_noop(
                        "Children have begun this check in this lesson. To start again, close it "
                        "first on the Sessions page."
                    )
                )
            close(earlier)
    return check


def _was_begun_in_this_lesson(check: Assignment) -> bool:
    """Count finished sittings too, as children who share devices sit a check in turns."""
    return check.games.filter(active_since(timezone.now() - IN_THIS_LESSON)).exists()


def put_off_check(classroom: Classroom, by: timedelta) -> date:
    """Stop the class's page asking for a check for some weeks. Return when it will ask again."""
    until = monday_of(today_in(classroom)) + by
    # A colleague may have put it off for longer since this teacher's page was drawn.
    until = max(until, ClassSettings.of(classroom).check_put_off_until or until)
    put_off = {"check_put_off_until": until}
    ClassSettings.objects.update_or_create(classroom=classroom, defaults=put_off)
    return until


def printed_questions(check: Assignment) -> list[Step]:
    """The questions of the check's one printed paper, with the practice questions first."""
    return paper_named(check.skill).questions(Random(check.seed))


@transaction.atomic
def type_in_marks(check: Assignment, marks: Mapping[User, int | None]) -> None:
    """Save or correct marks from paper. None takes one back. Raises `Refusal`, and saves none."""
    hold_class(check.classroom_id)
    hold(Assignment.objects.filter(pk=check.pk))
    hold(check.games.filter(seats__player__in=list(marks)))
    saved = marks_in([check])[check.pk]
    for student, mark in marks.items():
        sitting = saved[student.pk].sitting if student.pk in saved else None
        if sitting and not sitting.on_paper:
            raise Refusal(
                gettext_noop("%(name)s has sat it on a device meanwhile. Nothing was saved."),
                name=student,
            )
        if sitting:
            _correct(sitting, mark)
        elif mark is not None:
            _add_from_paper(check, student, mark)


def _correct(sitting: Sitting, mark: int | None) -> None:
    game = Game.objects.filter(seats=sitting.pk)
    if mark is None:
        game.delete()
    else:
        Sitting.objects.filter(pk=sitting.pk).update(mark=mark)
        # A platform notices a new version, and is sent the mark again.
        game.update(version=F("version") + 1)


def _add_from_paper(check: Assignment, student: User, mark: int) -> None:
    """Store a mark from paper, and stop any sitting that the child had begun on a device."""
    stop_games(check.games.filter(seats__player=student))
    game, now = assigned_game(check, host=student), timezone.now()
    game.status, game.finished_at = Game.Status.FINISHED, now
    start_game(game, [student]).seats.update(playing=False)
    Sitting.objects.create(
        seat=game.seats.get(), on_paper=True, mark=mark, answered=QUESTIONS, answered_at=now
    )

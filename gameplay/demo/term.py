"""The demo class's past weeks, and the lesson that it is in the middle of."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.actions import assignments
from gameplay.actions.games import (
    Sitter,
    assigned_game,
    start_assignment,
    start_game,
)
from gameplay.engine.bot import Level
from gameplay.engine.diagnosis import Slip
from gameplay.engine.dice import TIMES_TABLES
from gameplay.engine.focus import WEAK_SPOTS
from gameplay.engine.practice import Skill
from gameplay.models import Assignment, ClassSettings, Game, Mode

from .playing import Pupils, backdate, get_stuck, play

# The simulated children don't play on, so the lesson under way is frozen for this long.
LESSON_HELD_FOR = timedelta(hours=3)
LESSON_TITLE = "Today’s warm-up"


@dataclass(frozen=True)
class Plan:
    days_ago: int
    title: str
    options: dict[str, Any]
    # For a group: the habits that put a child in it.
    group: tuple[Slip, ...] = ()
    homework: bool = False


def _practice(skill: str, rounds: int, **options: Any) -> dict[str, Any]:
    return {"mode": Mode.PRACTICE, "skill": skill, "rounds": rounds, **options}


PLANS = [
    Plan(35, "First game", {"rounds": 4}),
    Plan(28, "Same dice, whose is lowest?", {"rounds": 4, "same_dice": True}),
    Plan(
        23,
        "Times tables group",
        _practice(Skill.TIMES_TABLES, 6, dice=str(TIMES_TABLES)),
        group=(Slip.NEIGHBOUR_FACT, Slip.ZERO_OR_ONE, Slip.OFF_BY_ONE),
    ),
    Plan(21, "Tables of three", {"mode": Mode.VERSUS, "rounds": 4, "limit": 30}),
    Plan(14, "Homework: five turns", {"rounds": 5, "hint_cap": 2}, homework=True),
    Plan(10, "My weak spots", _practice(WEAK_SPOTS, 5), group=(Slip.BRACKETS, Slip.OFF_BY_ONE)),
    Plan(7, "Weekly warm-up", {"rounds": 5, "same_dice": True}),
    Plan(2, "Dividing check-up", _practice(Skill.DIVIDING, 5, same_dice=True)),
]


def play_the_term(classroom: Classroom, pupils: Pupils, chance: Random) -> None:
    """Play the term's sessions. If an earlier run was interrupted, it carries on from there."""
    for plan in PLANS[classroom.assignments.exclude(mode=Mode.CHECK).count() :]:
        progress = 1 - plan.days_ago / PLANS[0].days_ago
        grown = {student: child.after(progress) for student, child in pupils.items()}
        _play_assignment(classroom, plan, grown, chance)


def _play_assignment(classroom: Classroom, plan: Plan, pupils: Pupils, chance: Random) -> None:
    day = timezone.localtime(timezone=classroom.zone) - timedelta(days=plan.days_ago)
    opens = day.replace(hour=9, minute=0, second=0, microsecond=0)
    due = opens + timedelta(days=2 if plan.homework else 0, hours=6)
    given = [s for s, child in pupils.items() if not plan.group or child.habit in plan.group]
    settings = ClassSettings.of(classroom)
    planned = Assignment(
        classroom=classroom,
        **{"rules": settings.rules, "dice": settings.dice} | plan.options,
        title=plan.title,
        whole_class=not plan.group,
        created_at=opens,
        opens_at=opens,
        due_at=due,
        seed=chance.randbytes(16).hex(),
    )
    assignment = assignments.assign(planned, given)
    # A child who never divides must miss the dividing practice, so that the sign stays untested.
    present = [s for s in given if pupils[s].divides or assignment.skill != Skill.DIVIDING]
    present = chance.sample(present, len(present) - (0 if plan.group else 2))
    for number, game in enumerate(_games(assignment, present)):
        gives_up = number == 0 and assignment.format.has_personal_bests
        play(game, pupils, chance, turns=2 if gives_up else None)
        is_late = plan.homework and number % 6 == 1
        started = due + timedelta(hours=19) if is_late else opens
        backdate(game, started + timedelta(minutes=chance.randint(1, 12)))
    _close_at(assignment, due + timedelta(days=1))


def _games(assignment: Assignment, present: list[User]) -> list[Game]:
    if not assignment.format.has_opponents:
        return [start_assignment(assignment, student) for student in present]
    sitters: list[Sitter] = [*present, Level.EASY]
    return [
        start_game(assigned_game(assignment), sitters[first : first + 3])
        for first in range(0, len(present), 3)
    ]


def _close_at(assignment: Assignment, closed: datetime) -> None:
    assignments.close(assignment)
    assignment.games.filter(status=Game.Status.STOPPED).update(finished_at=closed)
    Assignment.objects.filter(pk=assignment.pk).update(closed_at=closed)


def start_todays_lesson(classroom: Classroom, pupils: Pupils, chance: Random) -> None:
    """Start a lesson that is half played, unless one is still going on.

    The first child's work is left for whoever tries the demo.
    """
    now = timezone.now()
    earlier = classroom.assignments.filter(title=LESSON_TITLE)
    if earlier.filter(opens_at__gt=now - LESSON_HELD_FOR).exists():
        return
    for assignment in earlier.filter(closed_at=None):
        assignments.close(assignment)
    settings = ClassSettings.of(classroom)
    planned = Assignment(
        classroom=classroom,
        rules=settings.rules,
        dice=settings.dice,
        title=LESSON_TITLE,
        rounds=6,
        same_dice=True,
        opens_at=now - timedelta(minutes=12),
        due_at=(now + timedelta(days=1)).replace(minute=0, second=0, microsecond=0),
        seed=chance.randbytes(16).hex(),
    )
    lesson = assignments.assign(planned)
    _, *others = pupils
    present = chance.sample(others, max(len(others) - 2, 0))
    User.objects.filter(pk__in=[student.pk for student in present]).update(
        signed_in_until=now + LESSON_HELD_FOR
    )
    grown = {student: child.after(1) for student, child in pupils.items()}
    playing = sorted(present[2:], key=lambda student: grown[student].strength)
    for rank, student in enumerate(playing):
        game = start_assignment(lesson, student)
        play(game, grown, chance, turns=2 + rank // 4)
        if rank < 2:
            get_stuck(game)
        backdate(game, now - timedelta(minutes=6))
        if not game.is_over and rank != 2:
            Game.objects.filter(pk=game.pk).update(moved_at=now + LESSON_HELD_FOR)

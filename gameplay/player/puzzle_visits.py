"""A child's hand of the day, and how far they have gone into the puzzles."""

from dataclasses import dataclass
from random import Random

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from classroom.models import User
from gameplay.engine import trail
from gameplay.engine.learning import STOPS, Knowledge, Stop
from gameplay.engine.puzzles import PUZZLE_NAMES, Puzzle
from gameplay.models import Game, Visit, VisitItem

from .trail import start_of_today


def hand_of_the_day(student: User, knowledge: Knowledge, stop: Stop | None) -> Puzzle:
    """Make today's puzzle for this child.

    Each child has their own, so a friend's solution is no help. Nobody can foretell tomorrow's.
    """
    which = f"{student.pk} {start_of_today(student.home_class).date()}"
    chance = Random(salted_hmac("hand of the day", which).digest())
    return trail.hand_of_the_day(knowledge, stop or STOPS[0], chance)


def hand_started_today(student: User) -> VisitItem | None:
    """Return today's hand once it has been opened, in whichever class.

    One that was stopped or left out still counts if it had an answer, as the child has then been
    told something of its solution.
    """
    todays = VisitItem.objects.filter(
        visit__kind=Visit.Kind.HAND_OF_THE_DAY,
        visit__seat__player=student,
        visit__seat__game__created_at__gte=start_of_today(student.home_class),
    )
    for row in todays.select_related("visit__seat__game"):
        if row.state.get("answers") or row.visit.seat.game.status != Game.Status.STOPPED:
            return row
    return None


@dataclass(frozen=True)
class TodaysHand:
    kind: str
    faces: list[str]
    is_done: bool = False


def todays_hand(student: User, knowledge: Knowledge, stop: Stop | None) -> TodaysHand:
    """Return the child's hand of the day.

    Once it is started it stays the same, even if the child's level changes that day.
    """
    if row := hand_started_today(student):
        is_done = bool(row.answered_at) or row.visit.seat.game.is_over
        return TodaysHand(row.kind, row.faces.split(), is_done)
    puzzle = hand_of_the_day(student, knowledge, stop)
    return TodaysHand(puzzle.kind, puzzle.faces.split())


def finished_puzzle_visits(student: User) -> QuerySet[Visit]:
    """Return the child's finished visits to the puzzles. Each takes them one planet further."""
    return Visit.objects.filter(
        kind=Visit.Kind.STOP,
        stop=STOPS[-1].key,
        seat__player=student,
        seat__counted=True,
        seat__game__status=Game.Status.FINISHED,
    )


def is_for_puzzles(visit: Visit) -> bool:
    is_at_the_last_stop = visit.kind == Visit.Kind.STOP and visit.stop == STOPS[-1].key
    return is_at_the_last_stop or visit.kind == Visit.Kind.HAND_OF_THE_DAY


@dataclass(frozen=True)
class PuzzlesResult:
    was_hand_of_the_day: bool
    was_finished: bool
    solved_first_time: int
    # The number of the puzzle stop that this visit led to, if it is kept.
    next_stop: int | None


def puzzles_result(visit: Visit, game: Game) -> PuzzlesResult:
    solved = visit.items.filter(kind__in=PUZZLE_NAMES, right=True).count()
    was_daily = visit.kind == Visit.Kind.HAND_OF_THE_DAY
    was_finished, seat, next_stop = game.status == Game.Status.FINISHED, visit.seat, None
    if was_finished and not was_daily and seat.counted and seat.player:
        next_stop = finished_puzzle_visits(seat.player).filter(pk__lte=visit.pk).count() + 1
    return PuzzlesResult(was_daily, was_finished, solved, next_stop)

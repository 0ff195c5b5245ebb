"""A teacher seats the class for a versus assignment, and moves students between its tables."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil
from random import Random, SystemRandom
from statistics import median

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import hold_students
from classroom.models import User
from gameplay.actions.games import Sitter, assigned_game, start_game, stop_games
from gameplay.actions.moves import finish_if_decided, save_table
from gameplay.actions.versions import changing, holding
from gameplay.engine import moves
from gameplay.engine.bot import Level
from gameplay.models import Assignment, Game, Seat
from gameplay.models.games import IN_THIS_LESSON, active_since
from gameplay.models.state import GameState
from plumbing.locks import hold
from plumbing.refusals import Refusal

from .latecomers import sit_down_late
from .lobbies import leave_lobbies

SMALLEST_TABLE, LARGEST_TABLE = 2, 4
# Plays whoever would otherwise have nobody.
STAND_IN = Level.EASY
MOST_TABLES_IN_AN_ASSIGNMENT = 1000


def plan_tables(
    students: Sequence[User],
    size: int,
    accuracy: Mapping[int, float],
    odd_meets_computer: bool,
    chance: Random,
) -> list[list[Sitter]]:
    """Tables as even as they can be, of students with similar `accuracy` where any is given.

    No table is larger than `size`, but for the trio that takes in the odd one among pairs.
    """
    queue = chance.sample(students, len(students))
    tables: list[list[Sitter]] = []
    if len(queue) == 1 or (size == SMALLEST_TABLE and len(queue) % 2 and odd_meets_computer):
        tables.append([queue.pop(), STAND_IN])
    if accuracy:
        middle = median(accuracy.values())
        queue.sort(key=lambda student: accuracy.get(student.pk, middle))
    count = min(ceil(len(queue) / size), len(queue) // SMALLEST_TABLE)
    for number in range(count):
        together = queue[len(queue) * number // count : len(queue) * (number + 1) // count]
        tables.append([*chance.sample(together, len(together))])
    # Neither a table's number nor a seat at it may give the ranking away.
    return chance.sample(tables, len(tables))


def seat_class(
    assignment: Assignment,
    present: Sequence[User],
    size: int = SMALLEST_TABLE,
    accuracy: Mapping[int, float] | None = None,
    odd_meets_computer: bool = False,
) -> list[Game]:
    """New tables for those present who are not playing already, so a double click adds none."""
    with _seating(assignment):
        busy = set(assignment.seats.filter(playing=True).values_list("player", flat=True))
        free = [student for student in present if student.pk not in busy]
        plan = plan_tables(free, size, accuracy or {}, odd_meets_computer, SystemRandom())
        return _start_tables(assignment, plan)


def move_to_table(assignment: Assignment, student: User, game: Game) -> None:
    """Seat a late student, or move one, at a table under way. A stand-in there makes way."""
    with _seating(assignment):
        if game.seats.filter(player=student, playing=True).exists():
            return
        with holding(game) as state:
            if sum(seat.playing and not seat.is_computer for seat in state.seats) >= LARGEST_TABLE:
                raise Refusal(gettext_noop("This table is full."))
            _unseat(assignment, student)
            sit_down_late(state, student)
            for seat in state.seats:
                if seat.is_computer and seat.playing:
                    save_table(state, moves.leave(state.table, seat.position))
        _call_over([student])


def move_to_new_table(assignment: Assignment, student: User, partner: User | None) -> Game:
    """A fresh game against a classmate, or else against the computer."""
    with _seating(assignment):
        _unseat(assignment, student)
        if partner:
            _unseat(assignment, partner)
        return _start_tables(assignment, [[student, partner or STAND_IN]])[0]


def unseat(assignment: Assignment, student: User) -> None:
    with _seating(assignment):
        _unseat(assignment, student)


@contextmanager
def _seating(assignment: Assignment) -> Iterator[None]:
    """One change at a time to an assignment's tables. Moves go on meanwhile."""
    with transaction.atomic():
        hold_students(assignment.classroom.students(), assignment.classroom)
        is_open = hold(Assignment.objects.open().filter(pk=assignment.pk))
        if not is_open or assignment.classroom.archived_at:
            raise Refusal(gettext_noop("This session is not open, so nobody can be seated."))
        yield


def _start_tables(assignment: Assignment, plan: list[list[Sitter]]) -> list[Game]:
    if assignment.games.count() + len(plan) > MOST_TABLES_IN_AN_ASSIGNMENT:
        raise Refusal(
            gettext_noop("A session can have %(most)s tables. Assign it again to play on."),
            most=MOST_TABLES_IN_AN_ASSIGNMENT,
        )
    _call_over([s for table in plan for s in table if isinstance(s, User)])
    return [start_game(assigned_game(assignment), sitters) for sitters in plan]


def _call_over(students: Sequence[User]) -> None:
    """Get them up from their own tables, where classmates would wait for them in vain."""
    leave_lobbies(students)
    classmate = Seat.objects.filter(game=OuterRef("game"), player__isnull=False, playing=True)
    seats = Seat.objects.filter(
        Exists(classmate.exclude(pk=OuterRef("pk"))),
        active_since(timezone.now() - IN_THIS_LESSON, "game__"),
        player__in=students,
        playing=True,
        game__assignment=None,
        game__one_device=False,
    )
    for seat in seats.select_related("game").order_by("game"):
        take_from_table(seat)


def _unseat(assignment: Assignment, student: User) -> None:
    seat = assignment.seats.filter(player=student, playing=True).select_related("game").first()
    if seat:
        take_from_table(seat)


def take_from_table(seat: Seat) -> None:
    with holding(seat.game) as state:
        if seat.game.status == Game.Status.PLAYING and state.seats[seat.position].playing:
            take_from(state, seat.position)


def take_from(state: GameState, position: int) -> None:
    """Being moved loses no game, and must not hand anyone a win or leave them with nobody."""
    if finish_if_decided(state):
        return
    others = [seat for seat in state.seats if seat.playing and seat.position != position]
    if all(seat.is_computer for seat in others):
        with changing(state.seats[position]) as seat:
            seat.left = True
        stop_games(Game.objects.filter(pk=state.game.pk))
        return
    if len(others) == 1:
        sit_down_late(state, STAND_IN, standing_in=True)
    save_table(state, moves.leave(state.table, position))

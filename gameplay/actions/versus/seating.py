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
# The robot that plays a child who would otherwise be alone.
STAND_IN = Level.EASY
MOST_TABLES_IN_AN_ASSIGNMENT = 1000


def plan_tables(
    students: Sequence[User],
    size: int,
    accuracy: Mapping[int, float],
    odd_meets_computer: bool,
    chance: Random,
) -> list[list[Sitter]]:
    """Share students between tables that are as even in size as possible.

    If `accuracy` is given, students who are alike in it sit together. No table is larger than
    `size`, except that an odd student among pairs makes a table of three.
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
    # Shuffle the tables as well as the seats, so that neither gives the ranking away.
    return chance.sample(tables, len(tables))


def seat_class(
    assignment: Assignment,
    present: Sequence[User],
    size: int = SMALLEST_TABLE,
    accuracy: Mapping[int, float] | None = None,
    odd_meets_computer: bool = False,
) -> list[Game]:
    """Start tables for the students who are present and not playing yet.

    A double click adds none.
    """
    with _seating(assignment):
        busy = set(assignment.seats.filter(playing=True).values_list("player", flat=True))
        free = [student for student in present if student.pk not in busy]
        plan = plan_tables(free, size, accuracy or {}, odd_meets_computer, SystemRandom())
        return _start_tables(assignment, plan)


def move_to_table(assignment: Assignment, student: User, game: Game) -> None:
    """Seat or move a student at a table under way. Any robot that stood in there leaves."""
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
    """Start a fresh game for the student against `partner`, or against a robot if there is none."""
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
    """Hold an open assignment, so that its tables change one at a time. Moves go on meanwhile."""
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
    """Take these students from tables that children opened, so that nobody there waits for them."""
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
    """Take a player from a game under way, without making anyone win or lose by it.

    If that leaves a child alone, they play Beep. If it leaves only robots, the game stops.
    """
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

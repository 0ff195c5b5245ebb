"""Versus tables at a glance, for a teacher and for a student's home page."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.access import classes_of
from classroom.models import User
from gameplay.engine.rules import MOST_PLAYERS
from gameplay.models import Assignment, Game, Seat
from gameplay.models.formats import WITH_OPPONENTS
from gameplay.models.games import IN_THIS_LESSON, LONGEST_WAIT_FOR_PLAYERS, active_since
from plumbing.prepared import Blank, Prepared


@dataclass
class TableAtAGlance:
    number: int
    game: Game
    # The seats of players who have not left.
    seats: list[Seat]

    @property
    def people_playing(self) -> int:
        return sum(seat.playing and not seat.is_computer for seat in self.seats)

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= MOST_PLAYERS

    @property
    def round(self) -> int:
        return 1 + min((seat.turns_played for seat in self.seats if seat.playing), default=0)

    def has(self, student: User) -> bool:
        return any(seat.player_id == student.pk for seat in self.seats)


@dataclass
class Room:
    """Where everyone is in a versus assignment."""

    students: list[User]
    # The tables under way, and finished ones that are still some player's latest game.
    tables: list[TableAtAGlance]
    # Absent, late, or taken from their table.
    unseated: list[User]
    students_own: list[TableAtAGlance]

    @property
    def under_way(self) -> list[TableAtAGlance]:
        return [table for table in self.tables if not table.game.is_over]

    @property
    def free(self) -> list[User]:
        """The students who are not playing, and so could start a game now."""
        busy = {seat.player_id for table in self.tables for seat in table.seats if seat.playing}
        return [student for student in self.students if student.pk not in busy]


def tables_of(games: QuerySet[Game]) -> list[TableAtAGlance]:
    """Return these games with their seats, oldest first, in one query."""
    seats = Seat.objects.filter(game__in=games).select_related("game", "player")
    by_game = groupby(seats.order_by("game", "position"), key=lambda seat: seat.game)
    return [
        TableAtAGlance(number, game, [seat for seat in seated if not seat.left])
        for number, (game, seated) in enumerate(by_game, start=1)
    ]


def room_of(assignment: Assignment) -> Room:
    students = list(assignment.students())
    every_table = tables_of(assignment.games.all())
    seats = sorted((s for t in every_table for s in t.seats if s.player_id), key=lambda s: s.pk)
    latest = {seat.player_id: seat.game_id for seat in seats}
    showing = set(latest.values())
    tables = [table for table in every_table if table.game.pk in showing or not table.game.is_over]
    unseated = [student for student in students if student.pk not in latest]
    return Room(students, tables, unseated, tables_of(students_own_tables(assignment)))


def students_own_tables(assignment: Assignment) -> QuerySet[Game]:
    return assignment.classroom.games.filter(
        _open_lobby() | (Q(status=Game.Status.PLAYING) & _in_this_lesson()),
        status__in=Game.UNDER_WAY,  # This lets the index skip a year of finished games.
        mode__in=WITH_OPPONENTS,
        assignment=None,
    )


def open_lobbies(student: User) -> QuerySet[Game]:
    """Return the tables in this student's classes that are waiting for players."""
    return Game.objects.filter(_open_lobby(), classroom__in=classes_of(student), one_device=False)


def _tables_for_home(student: Any) -> QuerySet[Game]:
    seated = Seat.objects.filter(game=OuterRef("pk"), player=student, playing=True)
    switched_off = Q(classroom__game_settings__student_tables=False)
    waiting = Q(status=Game.Status.WAITING) & active_since(Blank("waiting_since"))
    assigned = Q(Exists(seated), status=Game.Status.PLAYING, assignment__isnull=False)
    return Game.objects.filter(
        (waiting & ~switched_off) | (assigned & active_since(Blank("lesson_start"))),
        classroom__in=classes_of(student),
        status__in=Game.UNDER_WAY,  # This lets the index skip a year of finished games.
        mode__in=WITH_OPPONENTS,
        one_device=False,
    )


_TABLES_FOR_HOME = Prepared(_tables_for_home(Blank("student")))


def tables_for_home(student: User) -> list[Game]:
    """The tables that the student can join, and the one where a teacher has seated them."""
    now = timezone.now()
    return _TABLES_FOR_HOME.all(
        student=student.pk,
        waiting_since=now - LONGEST_WAIT_FOR_PLAYERS,
        lesson_start=now - IN_THIS_LESSON,
    )


def _open_lobby() -> Q:
    return Q(status=Game.Status.WAITING) & active_since(timezone.now() - LONGEST_WAIT_FOR_PLAYERS)


def _in_this_lesson() -> Q:
    return active_since(timezone.now() - IN_THIS_LESSON)

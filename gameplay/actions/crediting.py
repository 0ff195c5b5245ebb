"""Putting right whose work a game was. The turns themselves are never changed."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.models import FirstAnswer, Game, ScoreCheck, Seat, Turn
from plumbing.refusals import Refusal

from .games import stop_games
from .learning import start_afresh
from .versions import changing, holding


def move_game(game: Game, student: User, to: User) -> None:
    """Give a student's part in a game to the classmate who really played it. Raises `Refusal`."""
    with holding(game):
        seats = game.seats.filter(player=student)
        if not seats:
            return  # A double click.
        if game.seats.filter(player=to).exists():
            raise Refusal(gettext_noop("%(name)s already has a seat in that game."), name=to)
        if game.status == Game.Status.WAITING:
            raise Refusal(gettext_noop("That game has not started yet."))
        if seats.filter(playing=True).exclude(assignment=None).exists():
            _make_way(game, to)
        Turn.objects.filter(seat__in=seats).update(student=to)
        ScoreCheck.objects.filter(seat__in=seats).update(student=to)
        FirstAnswer.objects.filter(seat__in=seats).update(student=to)
        seats.update(player=to)
        start_afresh([student, to])
        if game.host_id == student.pk:
            with changing(game) as changed:
                changed.host = to


def leave_out(game: Game, student: User) -> None:
    """Leave a student's part in a game out of every figure.

    If it was an assigned game that they played alone, it stops and they can start afresh. If it is
    put back later, they can go on with it.
    """
    with holding(game):
        seats = game.seats.filter(player=student)
        _count(seats, False)
        if game.assignment_id and not game.format.has_opponents:
            seats.update(assignment=None)
            stop_games(Game.objects.filter(pk=game.pk))


def put_back(game: Game, student: User) -> None:
    with holding(game):
        seats = game.seats.filter(player=student)
        if seats.filter(playing=True, assignment=None).exists():
            _make_way(game, student)
        seats.update(assignment=game.assignment_id)
        _count(seats, True)


def _count(seats: QuerySet[Seat], counted: bool) -> None:
    turns = Turn.objects.filter(seat__in=seats).exclude(status=Turn.Status.SKIPPED)
    turns.update(counted=counted)
    ScoreCheck.objects.filter(seat__in=seats).update(counted=counted)
    FirstAnswer.objects.filter(seat__in=seats).update(counted=counted)
    seats.update(counted=counted)
    start_afresh(seats.values("player"))


def _make_way(game: Game, student: User) -> None:
    """Stop this game if the student already has an open game of the same assignment.

    A student can have only one. A game with opponents can't be stopped, so that is refused.
    """
    busy = Seat.objects.filter(assignment=game.assignment_id, player=student, playing=True)
    if game.assignment_id is None or not busy.exists():
        return
    if game.format.has_opponents:
        raise Refusal(
            gettext_noop("%(name)s is playing at another table. Wait until one game ends."),
            name=student,
        )
    stop_games(Game.objects.filter(pk=game.pk))

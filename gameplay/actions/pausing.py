"""Pausing a class, and stopping its tables' clocks while the children are with their teacher."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.actions.holding import hold_class
from classroom.models import Classroom
from gameplay.models import ClassGame, ClassSettings, Game, Seat
from gameplay.models.class_game import FORGOTTEN_AFTER
from gameplay.models.games import IN_THIS_LESSON, LONGEST_WAIT_FOR_PLAYERS, active_since
from plumbing.locks import held, hold

LONGEST_PAUSE = timedelta(minutes=30)


def students_games(classroom: Classroom) -> QuerySet[Game]:
    """Return the class's games under way that have a student in them.

    A teacher's trial has none.
    """
    student = Seat.objects.filter(game=OuterRef("pk"), kind=Seat.Kind.STUDENT)
    return classroom.games.filter(Exists(student), status__in=Game.UNDER_WAY)


def pause(classroom: Classroom) -> None:
    _pause_until(classroom, timezone.now() + LONGEST_PAUSE)


def unpause(classroom: Classroom) -> None:
    # End the pause now, and don't clear it: the time spent paused must not count as being idle.
    if ClassSettings.of(classroom).is_paused:
        _pause_until(classroom, timezone.now())


@transaction.atomic
def _pause_until(classroom: Classroom, until: datetime) -> None:
    """Set when the class's pause ends.

    Each game gets a copy, so that a move already on its way is refused.
    """
    hold_class(classroom.pk)
    classroom.game_settings, _ = ClassSettings.objects.update_or_create(
        classroom=classroom, defaults={"paused_until": until}
    )
    for class_game in held(classroom.class_games.on_now().filter(has_devices=True)):
        _pause_class_game(class_game, until)
    games = Game.objects.filter(pk__in=hold(students_games(classroom)))
    games.update(paused_until=until, version=F("version") + 1)
    excuse_games(classroom)


def _pause_class_game(game: ClassGame, until: datetime) -> None:
    """Pause a class game. Its timer keeps the time that is left, and runs on afterwards."""
    if time_left := game.time_left:
        game.reveal_at = until + time_left
    game.paused_until, game.forgotten_at = until, until + FORGOTTEN_AFTER
    game.version += 1
    game.save()


def with_the_teacher_until(classroom: Classroom) -> datetime | None:
    """When the class's pause and its class game will both have run out. None if neither is on."""
    paused_until = ClassSettings.objects.filter(classroom=classroom).values_list("paused_until")
    class_game = classroom.class_games.not_ended().values_list("forgotten_at")
    ends = [end for (end,) in paused_until.union(class_game) if end and end > timezone.now()]
    return max(ends, default=None)


def excuse_games(classroom: Classroom) -> None:
    """Keep a pause or a class game from counting as a wait in this lesson's games.

    So nobody is skipped or stuck, no table is held up, and no waiting table closes. Call this
    whenever a pause or a class game starts, is prolonged or ends, while holding the class.
    """
    now = timezone.now()
    playing = Q(status=Game.Status.PLAYING) & active_since(now - IN_THIS_LESSON)
    alive = students_games(classroom).filter(playing | active_since(now - LONGEST_WAIT_FOR_PLAYERS))
    until = with_the_teacher_until(classroom) or now
    Game.objects.filter(pk__in=hold(alive)).update(excused_until=until)

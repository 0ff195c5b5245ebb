"""Starting a class game, moving it on and ending it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import held_class, hold_class
from classroom.models import Classroom
from gameplay.actions.pausing import excuse_games, unpause
from gameplay.engine.class_game import roll_for_a_class, worth_talking_over
from gameplay.engine.dice import DiceSet, Hand
from gameplay.engine.focus import Focus
from gameplay.lesson.worksheets import worksheet_hands
from gameplay.models import ClassGame, ClassGameAnswer, ClassSettings
from gameplay.models.class_game import KEPT_FOR, forgotten_from_now
from gameplay.reports.school_days import today_in
from plumbing.locks import held
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from .revealing import reveal

Stage = ClassGame.Stage


def start(game: ClassGame, hand_count: int, dice: str = "") -> ClassGame:
    """Deal and save a new game, or return the one that the class already has on.

    With no `dice` it uses the class's. It lifts a pause only if it needs the children's devices.
    """
    game.hands = [str(hand) for hand in _deal(game, hand_count, dice)]
    if not game.hands:
        raise Refusal(gettext_noop("These dice make no equation. Pick something to practise."))
    game.stage = Stage.GATHERING if game.door_open else Stage.ANSWERING
    earlier = game.classroom.class_games.not_ended()
    for each in earlier:
        catch_up(each)
    with transaction.atomic():
        # Holding the class makes a colleague's click wait until it can see this one.
        classroom = held_class(game.classroom_id)
        if classroom.archived_at:
            raise Refusal(gettext_noop("This class is archived. Bring it back in its settings."))
        if already_on := earlier.all().first():
            return already_on
        if game.has_devices:
            unpause(classroom)
        game.save()
        played = {"last_class_game_on": today_in(classroom)}
        ClassSettings.objects.update_or_create(classroom=classroom, defaults=played)
        excuse_games(classroom)
    return game


def _deal(game: ClassGame, count: int, faces: str) -> list[Hand]:
    dice = DiceSet.parse(faces or ClassSettings.of(game.classroom).dice)
    if not game.skill:
        return roll_for_a_class(dice, game.rule_set, SystemRandom(), count)
    focus, seed = Focus.parse(game.skill), secrets.randbits(64)
    dealt = worksheet_hands(focus, dice, game.rule_set, 2 * count, seed)
    return worth_talking_over((hand for hand, _ in dealt), game.rule_set, count)


class _NoChange(Exception):
    pass


@contextmanager
def _holding(game: ClassGame, place: str | None = None) -> Iterator[None]:
    """Hold the game and refresh it, and save it when the block ends.

    Raises `_NoChange` if it is over, or has moved on from the `place` that the teacher's page
    showed.
    """
    with queued_transaction():
        hold_class(game.classroom_id)
        game.refresh_from_db(from_queryset=held(ClassGame.objects.all()))
        if game.is_over or place not in (None, game.place):
            raise _NoChange
        yield
        game.version += 1
        game.save()
        excuse_games(game.classroom)


@contextmanager
def _teachers_change(game: ClassGame, place: str | None = None) -> Iterator[None]:
    with _holding(game, place):
        game.forgotten_at = max(game.forgotten_at, forgotten_from_now())
        yield


def go_on(game: ClassGame, place: str) -> None:
    """Move the game on one step from `place`. If two teachers ask at once, it moves once."""
    with suppress(_NoChange), _teachers_change(game, place):
        if game.stage == Stage.GATHERING:
            game.stage = Stage.ANSWERING
        elif game.stage == Stage.ANSWERING:
            reveal(game)
        elif game.stage == Stage.REVEALED:
            game.stage = Stage.BEST_SHOWN
        elif game.is_last_hand:
            _end(game)
        else:
            game.stage, game.hand_number = Stage.ANSWERING, game.hand_number + 1


def set_timer(game: ClassGame, place: str, length: timedelta | None) -> None:
    with suppress(_NoChange), _teachers_change(game, place):
        if length and (game.is_paused or game.stage != Stage.ANSWERING):
            raise Refusal(gettext_noop("A timer can run only while the class is answering."))
        game.reveal_at = timezone.now() + length if length else None


def set_door(game: ClassGame, is_open: bool) -> None:
    with suppress(_NoChange), _teachers_change(game):
        game.door_open = is_open and game.has_devices


def remove_guest(game: ClassGame, player_id: int) -> None:
    """Take a guest out, with any answer that is not yet revealed. The class keeps their stars."""
    with suppress(_NoChange), _teachers_change(game):
        guest = game.players.filter(pk=player_id, student=None)
        guest.update(removed=True, last_answered=Least("last_answered", "hands_revealed"))
        ClassGameAnswer.objects.filter(player__in=guest, stars=None).delete()


def let_guest_back(game: ClassGame, player_id: int) -> None:
    """Undo a removal. The guest keeps their name, team and stars, even if the door is closed."""
    with suppress(_NoChange), _teachers_change(game):
        game.players.filter(pk=player_id, student=None).update(removed=False)


def end(game: ClassGame) -> None:
    with suppress(_NoChange), _holding(game):
        _end(game)


def end_class_game_of(classroom: Classroom) -> None:
    for game in classroom.class_games.not_ended():
        end(game)


def _end(game: ClassGame) -> None:
    """End the game. Answers that were sent but not revealed are revealed first, so they count."""
    now = timezone.now()
    # From here on, an answer is late.
    game.players.update(hands_revealed=game.hand_number)
    if game.players.filter(last_answered__gt=game.hands_revealed).exists():
        reveal(game)
    game.stage, game.ended_at, game.reveal_at = Stage.OVER, now, None


def catch_up(game: ClassGame) -> None:
    """Reveal a hand whose timer has run out, or end a forgotten game.

    No background process does this: the first page to look at the game does.
    """
    now = timezone.now()
    is_due = game.forgotten_at <= now or (game.reveal_at and game.reveal_at <= now)
    if game.is_over or not is_due:
        return
    with suppress(_NoChange), _holding(game):
        if game.forgotten_at <= now:
            _end(game)
        elif game.reveal_at and game.reveal_at <= now:
            reveal(game)
        else:
            raise _NoChange


def clear_old_class_games() -> None:
    now = timezone.now()
    for game in ClassGame.objects.not_ended().filter(forgotten_at__lte=now):
        catch_up(game)
    for game in ClassGame.objects.filter(ended_at__lt=now - KEPT_FOR):
        game.delete()

"""Joining a class game, and answering in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import Classroom, User
from gameplay.engine.judging import Answer
from gameplay.engine.typed import write_number
from gameplay.models import ClassGame, ClassGameAnswer, ClassGamePlayer
from gameplay.models.games import IN_THIS_LESSON
from plumbing.locks import held
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

MOST_GUESTS = 60
# This limit also counts guests who were removed, so that a game's rows can't grow for ever.
MOST_GUESTS_EVER = 200


class Late(Exception):
    """The hand was revealed first. Nothing was written."""


def join(game: ClassGame, student: User | None = None, visitor: str = "") -> ClassGamePlayer:
    """Add a student of the class, or a guest, to the game. Joining twice gives the same player."""
    with queued_transaction():
        # Holding the game keeps a reveal from passing over a player who is just arriving.
        game.refresh_from_db(from_queryset=held(ClassGame.objects.all()))
        if game.is_over or not game.has_devices:
            raise Refusal(gettext_noop("There is no class game to join just now."))
        if player := game.players.filter(student=student, visitor=visitor).first():
            if student and player.removed:  # They left the class, and were brought back.
                player.removed = False
                player.save(update_fields=["removed"])
            return player
        player = ClassGamePlayer(
            class_game=game, student=student, visitor=visitor, hands_revealed=game.hands_revealed
        )
        if student is None:
            player.guest_number = _next_guest_number(game)
        if game.team_count:
            player.team_number = _team_for(player, game)
        player.save()
    return player


def _team_for(player: ClassGamePlayer, game: ClassGame) -> int:
    """Return their team in the game just before, if it had as many teams, or else the smallest."""
    before = game.classroom.class_games.filter(ended_at__gt=timezone.now() - IN_THIS_LESSON).last()
    if before and before.team_count == game.team_count:
        earlier = before.players.filter(student=player.student, visitor=player.visitor).first()
        if earlier and earlier.team_number is not None:
            return earlier.team_number
    sizes = Counter(game.players.filter(removed=False).values_list("team_number", flat=True))
    return min(range(game.team_count), key=lambda team: sizes[team])


def _next_guest_number(game: ClassGame) -> int:
    if not game.door_open:
        raise Refusal(gettext_noop("Your teacher has closed the door. Ask them to open it."))
    removed = list(game.players.filter(student=None).values_list("removed", flat=True))
    if removed.count(False) >= MOST_GUESTS or len(removed) >= MOST_GUESTS_EVER:
        raise Refusal(gettext_noop("This game is full. Share a device with someone."))
    return len(removed)


def send_answer(player: ClassGamePlayer, hand_number: int, answer: Answer) -> None:
    """Store an answer, unjudged, in place of any earlier one. Raises `Late` or a `Refusal`.

    A reveal updates every player's row before it reads any answer. So either the reveal waits for
    this answer and counts it, or this answer finds that it is late.
    """
    if player.class_game.is_paused:
        raise Refusal(gettext_noop("Your teacher has paused the game."))
    sent = ClassGameAnswer(
        player=player,
        hand_number=hand_number,
        equation=str(answer.equation),
        typed_first="" if answer.first is None else write_number(answer.first),
        typed_value=write_number(answer.value),
        typed_total="" if answer.total is None else write_number(answer.total),
    )
    in_time = ClassGamePlayer.objects.filter(
        pk=player.pk, removed=False, hands_revealed__lt=hand_number
    )
    with queued_transaction():
        if not in_time.update(last_answered=hand_number):
            raise Late
        ClassGameAnswer.objects.bulk_create(
            [sent],
            update_conflicts=True,
            unique_fields=["player", "hand_number"],
            update_fields=["equation", "typed_first", "typed_value", "typed_total"],
        )


def take_out_leavers(classroom: Classroom, students: Sequence[User], **signal: Any) -> None:
    """Take these children out of the class's game, and wake their pages so that they leave it."""
    playing = classroom.class_games.not_ended()
    players = ClassGamePlayer.objects.filter(class_game__in=playing, student__in=students)
    playing.filter(pk__in=players.values("class_game")).update(version=F("version") + 1)
    players.update(removed=True)

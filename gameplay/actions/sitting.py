"""Sitting a check. The device keeps the time, and is given one question at a time.

A timed question is never sent twice. If the device that had it can't say what was typed, the child
gets a stand-in, so they have no second look and lose no mark.
"""

from dataclasses import dataclass
from random import Random

from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.engine.checks import PRACTICE_QUESTIONS, QUESTIONS, paper_named
from gameplay.engine.equation import Step
from gameplay.models import FirstAnswer, Game, Seat, Sitting
from gameplay.models.checks import CheckAnswer
from gameplay.reports.school_days import today_in_class
from plumbing.queueing import turn_to_write
from plumbing.refusals import Refusal

from .answers import Answers
from .versions import holding

# How many times as long a child has with that support.
EXTRA_TIME = 2


@dataclass(frozen=True)
class DeviceReply:
    """What a device says of the question at one place in the sitting."""

    place: int
    answer: CheckAnswer
    was_read_aloud: bool = False


@dataclass(frozen=True)
class Question:
    place: int
    text: str
    seconds: int | None


def seconds_for(player: User, game: Game) -> int | None:
    """The time that this player has for each question, or None if there is no limit."""
    seconds = paper_named(game.skill).seconds
    if seconds is None or player.untimed:
        return None
    return seconds * EXTRA_TIME if player.extra_time else seconds


def go_on(game: Game, player: User, reply: DeviceReply | None, wants_next: bool) -> Question | None:
    """Take a reply, and hand out the next question if it is wanted. Raises `Refusal`.

    A reply that comes twice counts once. No question is handed out while the game is paused or
    over, but the answer to one that was is still taken.
    """
    if reply is None and (game.is_over or game.is_paused):
        return None  # A paused device keeps asking, and nothing need be written.
    with turn_to_write(), holding(game) as state:
        [seat] = state.seats
        if seat.player_id != player.pk:
            raise Refusal(gettext_noop("This check is someone else’s now."))
        sitting = Sitting.objects.filter(seat=seat).first() or _begin(game, seat)
        if reply:
            _take(sitting, reply)
        if sitting.answered == QUESTIONS and sitting.mark is None:
            _finish(game, seat, sitting)
        may_go_on = wants_next and not (game.is_over or game.is_paused)
        question = _hand_out(game, player, sitting) if may_go_on else None
        sitting.save()
        if not game.is_over:
            Game.objects.filter(pk=game.pk).update(moved_at=timezone.now())
    return question


def _begin(game: Game, seat: Seat) -> Sitting:
    """Return an unsaved sitting, with none of the questions that the child had last time."""
    earlier = Sitting.objects.filter(seat__player=seat.player_id, seat__game__skill=game.skill)
    last = earlier.filter(on_paper=False).order_by("pk").last()
    last_time = [Step.parse(text) for text in last.questions] if last else []
    drawn = paper_named(game.skill).questions(Random(game.seed), last_time[PRACTICE_QUESTIONS:])
    return Sitting(seat=seat, questions=[str(question) for question in drawn])


def _take(sitting: Sitting, reply: DeviceReply) -> None:
    """Store the answer, unless it is a repeat or is to a question that was never handed out."""
    place, answer = len(sitting.answers), reply.answer
    if reply.place != place or [place, answer.question] not in sitting.handed_out:
        return
    sitting.questions[place] = answer.question
    sitting.answers.append(answer._asdict())
    if place >= PRACTICE_QUESTIONS:
        sitting.answered, sitting.answered_at = sitting.answered + 1, timezone.now()
        sitting.read_aloud |= reply.was_read_aloud


def _hand_out(game: Game, player: User, sitting: Sitting) -> Question:
    """Return the next question, or a stand-in if it is timed and a device has had it already.

    It also notes on the sitting which supports applied.
    """
    paper, place = paper_named(game.skill), len(sitting.answers)
    seconds, text = seconds_for(player, game), sitting.questions[place]
    if place >= PRACTICE_QUESTIONS and paper.seconds:
        sitting.no_time_limit |= seconds is None
        sitting.extra_time |= (seconds or 0) > paper.seconds
        if seconds and [place, text] in sitting.handed_out:
            used = [*sitting.questions, *(question for _place, question in sitting.handed_out)]
            text = str(paper.stand_in(Step.parse(text), map(Step.parse, used)))
    if [place, text] not in sitting.handed_out:
        sitting.handed_out.append([place, text])
    return Question(place, text, seconds)


def _finish(game: Game, seat: Seat, sitting: Sitting) -> None:
    """Mark the check, and add its answers to the record.

    They are added only now, so that no other page can show a verdict early.
    """
    sitting.mark = QUESTIONS - len(sitting.missed)
    game.status, game.finished_at = Game.Status.FINISHED, timezone.now()
    game.moved_at = game.finished_at
    game.save(update_fields=["status", "finished_at", "moved_at"])
    Seat.objects.filter(pk=seat.pk).update(playing=False)
    rows = Answers(game, seat, today_in_class(game.classroom_id))
    FirstAnswer.objects.bulk_create(rows.in_a_check(sitting.marked_answers))

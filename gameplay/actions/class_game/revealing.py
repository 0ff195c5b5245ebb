"""Judging a hand's answers, and recording each student's as a turn like any other.

It uses the engine and `recording` as `actions.moves` does. All the rows are written together, so
that a whole class is recorded at once or not at all.
"""

from collections import defaultdict

from django.db.models import F
from django.utils import timezone

from gameplay.actions import recording
from gameplay.actions.answers import Answers
from gameplay.actions.games import new_seat
from gameplay.engine import moves
from gameplay.engine.class_game import stars_for_answer, target_for
from gameplay.engine.dice import Hand
from gameplay.engine.judging import Answer
from gameplay.engine.table import Player, Table
from gameplay.models import (
    Attempt,
    ClassGame,
    ClassGameAnswer,
    ClassGamePlayer,
    ClassSettings,
    FirstAnswer,
    Game,
    Mode,
    Roll,
    Seat,
    Turn,
)
from gameplay.reports.school_days import today_in
from plumbing.locks import hold


def reveal(game: ClassGame) -> None:
    """Judge the hand's answers and record them. The caller holds the game, and saves it."""
    game.stage, game.reveal_at = ClassGame.Stage.REVEALED, None
    game.hands_revealed = game.hand_number
    game.players.update(hands_revealed=game.hand_number)
    playing = game.players.filter(removed=False)
    sent = list(
        ClassGameAnswer.objects.filter(player__in=playing, hand_number=game.hand_number)
        .select_related("player__student")
        .order_by("pk")
    )
    by_stars = defaultdict(list)
    for each in sent:
        by_stars[stars_for_answer(game.hand, each.read(game.rule_set), game.rule_set)].append(
            each.pk
        )
    for stars, earned_by in by_stars.items():
        ClassGameAnswer.objects.filter(pk__in=earned_by).update(stars=stars)
        game.stars += stars * len(earned_by)
    game.target = game.target or target_for(playing.count(), game.hand_count - game.hand_number + 1)
    _record(game, [each for each in sent if not each.player.is_guest])


def _record(game: ClassGame, sent: list[ClassGameAnswer]) -> None:
    seats = _seats_of(game, [each.player for each in sent])
    turns, rolls, attempts, scored = [], [], [], defaultdict(list)
    first_answers: list[FirstAnswer] = []
    today = today_in(game.classroom)
    for each in sent:
        seat, answer = seats[each.player_id], each.read(game.rule_set)
        seat.player = each.player.student  # Already loaded, with their supports.
        turn, rows = _played(seat, game.hand_number, game.hand, answer)
        turns.append(turn)
        answers = Answers(seat.game, seat, today)
        first_answers += answers.in_a_hand(turn, answer, [], FirstAnswer.Asked.CLASS_GAME)
        rolls += [row for row in rows if isinstance(row, Roll)]
        attempts += [row for row in rows if isinstance(row, Attempt)]
        if turn.points is not None:
            scored[turn.points].append(seat.pk)
    Turn.objects.bulk_create(turns)
    Roll.objects.bulk_create(rolls)
    Attempt.objects.bulk_create(attempts)
    FirstAnswer.objects.bulk_create(first_answers)
    for points, seat_ids in scored.items():
        Seat.objects.filter(pk__in=seat_ids).update(
            points=F("points") + points, turns_played=F("turns_played") + 1
        )
    now = timezone.now()
    Game.objects.filter(pk__in=[seat.game_id for seat in seats.values()]).update(
        moved_at=now, finished_at=now, version=F("version") + 1
    )


def _played(seat: Seat, number: int, hand: Hand, answer: Answer) -> tuple[Turn, list[object]]:
    """Play an answer through the engine, and return the unsaved turn and its rows."""
    record, now = seat.game, timezone.now()
    turn = recording.credited(Turn(game=record, seat=seat, number=number), record, seat)
    table, rows = Table(record.setup, (Player(),)), []
    for move in (moves.Roll(hand), answer):
        result = moves.play(table, 0, move)
        rows.append(recording.new_row(turn, table, move, result))
        turn, table = recording.turn_after(turn, record, table, move, result, now), result.table
    if turn.status == Turn.Status.OPEN:
        turn.status = Turn.Status.ABANDONED  # There is no second try.
    for row in filter(None, rows):
        row.turn = turn
    return turn, list(rows)


def _seats_of(game: ClassGame, players: list[ClassGamePlayer]) -> dict[int, Seat]:
    """Return each player's seat in their own record of the game, by player ID.

    A player gets a new record at their first answer, or if a teacher moved theirs to a classmate.
    """
    records = Game.objects.filter(pk__in=[player.record_id for player in players])
    # Hold the games, in case a teacher is moving one to a classmate or leaving it out.
    held = hold(records)
    taken = {
        (seat.game_id, seat.player_id): seat
        for seat in Seat.objects.filter(game__in=held).select_related("game")
    }
    seats = {player.pk: taken.get((player.record_id or 0, player.student_id)) for player in players}
    new = [player for player in players if seats[player.pk] is None]
    return {pk: seat for pk, seat in seats.items() if seat} | _new_seats(game, new)


def _new_seats(game: ClassGame, players: list[ClassGamePlayer]) -> dict[int, Seat]:
    """Give each player a game to hold their turns. It starts finished, as nobody moves in it."""
    if not players:
        return {}
    dice, seats = ClassSettings.of(game.classroom).dice, {}
    records = Game.objects.bulk_create(
        Game(
            classroom_id=game.classroom_id,
            mode=Mode.CLASS_GAME,
            status=Game.Status.FINISHED,
            rules=game.rules,
            dice=dice,
            skill=game.skill,
            rounds=game.hand_count,
            hint_cap=0,
        )
        for _ in players
    )
    for player, record in zip(players, records, strict=True):
        player.record = record
        seats[player.pk] = seat = new_seat(record, [], player.student)
        seat.playing = False
    Seat.objects.bulk_create(seats.values())
    ClassGamePlayer.objects.bulk_update(players, ["record"])
    return seats

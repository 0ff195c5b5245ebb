"""Making a move: plan it with the engine, then write it in one short transaction."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from random import SystemRandom

from django.utils import timezone
from django.utils.translation import gettext_noop

from gameplay.engine import bot, moves
from gameplay.engine.dice import ALL_DICE
from gameplay.engine.equation import Number
from gameplay.engine.judging import Answer, Outcome
from gameplay.engine.table import Table
from gameplay.engine.typed import write_number
from gameplay.models import FirstAnswer, Game, ScoreCheck, Seat, Turn
from gameplay.models.state import GameState
from gameplay.reports.school_days import today_in_class
from plumbing import prepared
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from . import dealing, recording
from .answers import Answers, earlier_answers
from .versions import advancing, changing, holding, save_as
from .visitors import MOST_MOVES_IN_A_VISITORS_GAME

# Slow enough for a child to follow, and slower where there is a finished turn to read.
COMPUTER_PACE = timedelta(seconds=2)
TIME_TO_READ_A_TURN = timedelta(seconds=4)
# Far more than any real game takes. Each move stores a row.
MOST_MOVES_IN_A_GAME = 20_000


def make_move(
    state: GameState, seat: Seat, move: moves.Move, skill: str = "", took_ms: int | None = None
) -> moves.Result:
    """Play and record a move, and bring `state` up to date.

    Raises `Stale` if the game has changed since `state` was read, and a `Refusal` if the move is
    not allowed. Neither writes anything. Never call this inside a transaction, as the solver may be
    slow.
    """
    game, before, now = state.game, state.table, timezone.now()
    refuse_unless_playing(game)
    if game.handing_over and not isinstance(move, moves.Skip):
        raise Refusal(gettext_noop("Pass the device to the next player first."))
    result = moves.play(before, seat.position, move)
    if isinstance(move, moves.CheckScore) and _was_tried(state, move):
        raise Refusal(gettext_noop("You have tried that number. Work it out again."))

    turn = state.open_turn or recording.credited(
        Turn(game=game, seat=seat, number=seat.turns_played + 1, skill=skill), game, seat
    )
    played, row = None, None
    if result.turn:
        played = recording.turn_after(turn, game, before, move, result, now)
        could_roll_again = before.turn and before.rolls_left
        if could_roll_again and (result.play or isinstance(move, moves.Roll)):
            played.points_given_away += recording.points_given_away(before, move, state.coach)
        row = recording.new_row(turn, before, move, result)

    answers = _first_answers(state, seat, turn, move, took_ms)

    seats = list(state.seats)
    mover = seats[seat.position] = copy(seats[seat.position])
    mover.away = isinstance(move, moves.Skip)

    with queued_transaction():
        with advancing(game) as moved:
            moved.moved_at = now
            _follow(moved, result.table, seats, now)
        save_as(state.seats[seat.position], mover)
        if played and turn.pk:
            save_as(turn, played)
        elif played:
            turn = played
            prepared.insert(turn)
            state.turns.insert(0, turn)
        if row:
            row.turn = turn
            prepared.insert(row)
        for answer in answers:
            prepared.insert(answer)
        if isinstance(move, moves.CheckScore):
            _record_check(state, seat, before, move, result)
        _save_seats(state, result.table)
    return result


def roll(state: GameState, seat: Seat, dice: tuple[int, ...] = ALL_DICE) -> moves.Result:
    deal = dealing.deal(state.game, seat, _next_roll_number(state))
    return make_move(state, seat, moves.Roll(deal.hand, dice), deal.skill)


def call_die(state: GameState, seat: Seat, number: Number | None) -> moves.Result:
    deal = dealing.deal(state.game, seat, _next_roll_number(state))
    return make_move(state, seat, moves.CallDie(number, deal.hand))


def skip(state: GameState) -> moves.Result:
    """Pass over the current player, once they have been idle for long enough."""
    if not state.game.is_idle:
        raise Refusal(gettext_noop("Give them a little longer."))
    seat = state.current_seat
    return make_move(state, seat, moves.Skip(dealing.throw(state.game, seat, 1)))


def take_device(state: GameState) -> None:
    """Start the next player's turn on a shared device, once they say that they are ready."""
    refuse_unless_playing(state.game)
    with queued_transaction(), changing(state.current_seat) as seat:
        seat.away = False
        with advancing(state.game) as game:
            game.handing_over, game.moved_at = False, timezone.now()
            game.skip_after = seat.wait_before_skip


def computer_is_due(game: Game) -> bool:
    due = game.computer_moves_at
    playing = game.status == Game.Status.PLAYING and not game.is_paused
    return playing and due is not None and due <= timezone.now()


def play_for_computer(state: GameState) -> moves.Result:
    """Play one step of a robot's turn. The polls of whoever is watching set the pace."""
    seat = state.current_seat
    move = bot.next_move(state.table, bot.Level(seat.level), state.coach, SystemRandom())
    if isinstance(move, moves.Roll):
        return roll(state, seat, move.dice)
    return make_move(state, seat, move)


def hurry_computer(state: GameState) -> None:
    """Play the rest of the current computer's turn at once."""
    seat = state.current_seat
    turns_before = seat.turns_played
    while seat.is_computer and seat.turns_played == turns_before:
        play_for_computer(state)


def leave(game: Game, seat: Seat) -> None:
    """Get up from a game under way. The rest play on."""
    with holding(game) as state:
        is_playing = game.status == Game.Status.PLAYING and state.seats[seat.position].playing
        if is_playing and not finish_if_decided(state):
            save_table(state, moves.leave(state.table, seat.position))


def finish_if_decided(state: GameState) -> bool:
    """Finish the game if only its last score check is left, and say whether it did.

    The caller must be `holding` the game.
    """
    table = state.table
    if table.is_decided:
        save_table(state, replace(table, check=None))
    return table.is_decided


def save_table(state: GameState, table: Table) -> None:
    """Save `table` after a player has joined or left. The caller must be `holding` the game."""
    now = timezone.now()
    with changing(state.game) as game:
        if table.current != game.current:
            game.moved_at = now
        _follow(game, table, state.seats, now)
    _save_seats(state, table)


def refuse_unless_playing(game: Game) -> None:
    if game.is_over:
        raise Refusal(gettext_noop("This game is over."))
    if game.status != Game.Status.PLAYING:
        raise Refusal(gettext_noop("This game has not started yet."))
    if game.is_paused:
        raise Refusal(gettext_noop("Your teacher has paused the game."))
    if game.version >= (MOST_MOVES_IN_A_VISITORS_GAME if game.visitor else MOST_MOVES_IN_A_GAME):
        raise Refusal(gettext_noop("This game has gone on for as long as it can. Start a new one."))


def _next_roll_number(state: GameState) -> int:
    return state.open_turn.rolls_made + 1 if state.open_turn else 1


def _follow(game: Game, table: Table, seats: Sequence[Seat], now: datetime) -> None:
    """Set whose move it is, and whether the game is over, as the engine has them."""
    over = table.is_over
    to_computer = table.players[table.current].computer and not over
    people = sum(not player.computer and not player.left for player in table.players)
    changes_hands = table.current != game.current or game.handing_over
    pause = COMPUTER_PACE if table.turn else TIME_TO_READ_A_TURN
    game.current = table.current
    game.skip_after = seats[table.current].wait_before_skip
    game.check_tries = table.check.tries if table.check else None
    game.status = Game.Status.FINISHED if over else Game.Status.PLAYING
    game.finished_at = now if over else None
    game.computer_moves_at = now + pause if to_computer else None
    game.handing_over = (
        game.one_device and people > 1 and changes_hands and not to_computer and not over
    )


def _save_seats(state: GameState, table: Table) -> None:
    over = table.is_over
    winners = table.leaders if over and len(table.players) > 1 else []
    for saved, player in zip(state.seats, table.players, strict=True):
        with changing(saved) as seat:
            seat.points, seat.turns_played, seat.left = player.points, player.turns, player.left
            seat.playing = table.is_in(player) and not over
            seat.away = seat.away and seat.playing
            seat.won = seat.position in winners
    if state.open_turn and (over or table.turn is None):
        with changing(state.open_turn) as turn:
            turn.status = Turn.Status.ABANDONED


def _first_answers(
    state: GameState, seat: Seat, turn: Turn, move: moves.Move, took_ms: int | None
) -> list[FirstAnswer]:
    """Return what a person's move adds to the record of answers."""
    if seat.is_computer or not isinstance(move, Answer | moves.CallDie | moves.CheckScore):
        return []
    answers = Answers(state.game, seat, today_in_class(state.game.classroom_id))
    if isinstance(move, Answer):
        return answers.in_a_hand(turn, move, earlier_answers(turn, state.game.rule_set))
    if isinstance(move, moves.CallDie):
        call = state.table.call
        assert call is not None
        return answers.to_a_call(turn, call.step, move.number)
    if state.game.check_tries:
        return []
    return answers.in_a_score_check(state.played_turns[0], move.points, took_ms)


def _was_tried(state: GameState, move: moves.CheckScore) -> bool:
    """Say whether these points were tried already. A repeat must not use up the last try."""
    if not state.game.check_tries:
        return False
    tries = ScoreCheck.objects.filter(turn=state.played_turns[0])
    return tries.filter(typed_points=write_number(move.points)).exists()


def _record_check(
    state: GameState, seat: Seat, before: Table, move: moves.CheckScore, result: moves.Result
) -> None:
    assert before.check is not None
    assert result.verdict is not None
    check = ScoreCheck(
        turn=state.played_turns[0],
        seat=seat,
        number=before.check.tries + 1,
        typed_points=write_number(move.points),
        right=result.verdict.outcome is Outcome.RIGHT,
    )
    prepared.insert(recording.credited(check, state.game, seat))

"""Playing a game as simulated children, and dating it afterwards."""

from collections.abc import Mapping
from datetime import datetime
from random import Random

from django.db import transaction
from django.db.models import F

from classroom.models import User
from gameplay.actions import moves
from gameplay.engine import bot
from gameplay.engine.coach import coach_for
from gameplay.engine.moves import Roll
from gameplay.engine.solver import best_play
from gameplay.engine.table import WRONG_ANSWERS_BEFORE_HELP
from gameplay.models import Attempt, FirstAnswer, Game, Hint, ScoreCheck
from gameplay.models import Roll as RollRow
from gameplay.models.state import GameState

from .children import Child, wrong_answer

Pupils = Mapping[User, Child]


def play(game: Game, pupils: Pupils, chance: Random, turns: int | None = None) -> None:
    """Play a game to its end, or until the player has had `turns` turns and rolled for the next."""
    state, coach = GameState.of(game), coach_for(game.dice_set, game.rule_set)
    # One transaction waits for the disk once a game. It is brief, as the coach is already made.
    with transaction.atomic():
        while not game.is_over:
            seat = state.current_seat
            if state.open_turn and seat.turns_played == turns:
                return
            if seat.player is None:
                moves.play_for_computer(state)
            elif isinstance(
                move := pupils[seat.player].next_move(state.table, coach, chance), Roll
            ):
                moves.roll(state, seat, move.dice)
            else:
                moves.make_move(state, seat, move)


def get_stuck(game: Game) -> None:
    """Answer the open turn wrongly, again and again."""
    state = GameState.of(game)
    while (turn := state.table.turn) and turn.wrong_answers < WRONG_ANSWERS_BEFORE_HELP:
        best = best_play(turn.hand, game.rule_set)
        if best.equation:
            right = bot.right_answer(best)
            guess = wrong_answer(right, right.value + turn.wrong_answers + 1)
            moves.make_move(state, state.current_seat, guess)
        elif state.table.rolls_left:
            moves.roll(state, state.current_seat)
        else:
            return


@transaction.atomic
def backdate(game: Game, started: datetime) -> None:
    earlier = game.created_at - started
    Game.objects.filter(pk=game.pk).update(
        **{field: F(field) - earlier for field in ("created_at", "moved_at", "finished_at")}
    )
    game.turns.update(created_at=F("created_at") - earlier, finished_at=F("finished_at") - earlier)
    FirstAnswer.objects.filter(seat__game=game).update(day=started.date())
    # Filter by ID. On PostgreSQL a join is very slow while its planner thinks these tables are
    # empty.
    turns = list(game.turns.values_list("pk", flat=True))
    for model in (RollRow, Attempt, Hint, ScoreCheck):
        model.objects.filter(turn__in=turns).update(created_at=F("created_at") - earlier)

"""What a move adds to the record of its turn. Nothing here touches the database."""

from copy import copy
from datetime import datetime
from typing import TypeVar

from gameplay.engine import moves
from gameplay.engine.coach import Coach
from gameplay.engine.diagnosis import Slip, only_brackets_explain
from gameplay.engine.dice import ALL_DICE
from gameplay.engine.equation import Number
from gameplay.engine.judging import Answer, Outcome, Verdict
from gameplay.engine.practice import brackets_matter
from gameplay.engine.solver import best_play
from gameplay.engine.table import Latest, Table, TurnState
from gameplay.engine.typed import write_number
from gameplay.models import Attempt, Game, Hint, Roll, Seat, Turn
from gameplay.models.turns import RIGHT_BY_SIGN, Credited

Work = TypeVar("Work", bound=Credited)


def credited(work: Work, game: Game, seat: Seat) -> Work:
    """Fill in whose work a new turn or score check is, and return it."""
    work.student_id = seat.player_id if seat.kind == Seat.Kind.STUDENT else None
    work.classroom_id, work.assignment_id = game.classroom_id, game.assignment_id
    work.mode, work.counted = game.mode, seat.counted
    return work


def turn_after(
    earlier: Turn, game: Game, before: Table, move: moves.Move, result: moves.Result, now: datetime
) -> Turn:
    """Return a copy of the turn, updated with the move."""
    turn, state = copy(earlier), result.turn
    assert state is not None
    _note_state(turn, state)
    if isinstance(move, moves.Skip):
        assert result.play is not None
        _note_answer(turn, None)
        turn.status, turn.counted = Turn.Status.SKIPPED, False
        turn.points, turn.finished_at = result.play.points, now
        return turn
    if result.verdict and _is_first_equation(earlier, result.verdict):
        if state.highest_hint:
            turn.kept_out = True
        else:
            assert isinstance(move, Answer)
            _note_accuracy(turn, move, result.verdict)
    elif result.verdict and _explains_first_answer(earlier, result.verdict):
        if step := result.verdict.missed_step:
            setattr(turn, RIGHT_BY_SIGN[step.sign], False)
        elif earlier.slip == Slip.BRACKETS:
            # Both steps are right when done one at a time, so the mistake was in their order.
            turn.brackets_right = False
    if result.play:
        best = best_play(state.hand, game.rule_set)
        turn.status, turn.points, turn.finished_at = Turn.Status.SCORED, result.play.points, now
        turn.best_points, turn.best_equation = best.points, str(best.equation or "")
    return turn


def points_given_away(before: Table, move: moves.Move, coach: Coach) -> float:
    """Return the average points lost by this reroll or stop, compared with the best choice."""
    assert before.turn is not None
    reroll = move.dice if isinstance(move, moves.Roll) else ()
    return float(coach.given_away(before.turn.hand, reroll, before.rolls_left))


def new_row(
    turn: Turn, before: Table, move: moves.Move, result: moves.Result
) -> Roll | Attempt | Hint | None:
    """Return the unsaved roll, attempt or hint that records the move. A repeat gives None."""
    state, earlier = result.turn, before.turn
    assert state is not None
    faces = str(state.hand)
    if earlier is None or state.rolls > earlier.rolls:
        dice = _dice_thrown(earlier, move)
        return Roll(number=state.rolls, faces=faces, thrown="".join(map(str, dice)))
    if result.verdict:
        return _attempt(turn, state, move, result.verdict)
    if state.hint_level > earlier.hint_level:
        return Hint(level=state.hint_level, faces=faces)
    if isinstance(move, moves.AskCoach) and earlier.latest is not Latest.COACH:
        return Hint(level=None, faces=faces)
    return None


def _dice_thrown(earlier: TurnState | None, move: moves.Move) -> tuple[int, ...]:
    if earlier and earlier.calling is not None:
        return (earlier.calling,)
    return move.dice if earlier and isinstance(move, moves.Roll) else ALL_DICE


def _written(number: Number | None) -> str:
    return "" if number is None else write_number(number)


def _note_answer(row: Turn | Attempt, answer: Answer | None) -> None:
    row.equation = str(answer.equation) if answer else ""
    row.typed_value = _written(answer.value if answer else None)
    row.typed_total = _written(answer.total if answer else None)
    row.typed_first = _written(answer.first if answer else None)


def _note_state(turn: Turn, state: TurnState) -> None:
    turn.faces = str(state.hand)
    turn.rolls_made = state.rolls
    turn.latest = state.latest
    turn.hint_level = state.hint_level
    turn.highest_hint = state.highest_hint
    turn.coached = state.coached
    turn.wrong_answers = state.wrong_answers
    turn.no_equation = state.no_equation
    turn.calling, turn.called = state.calling, str(state.called or "")
    _note_answer(turn, None if state.no_equation else state.last_answer)
    if state.no_equation:
        turn.typed_total = _written(state.last_sum)


def _is_first_equation(turn: Turn, verdict: Verdict) -> bool:
    return verdict.accurate is not None and turn.accurate is None and not turn.kept_out


def _explains_first_answer(turn: Turn, verdict: Verdict) -> bool:
    """Say whether this second try shows which step the first answer got wrong.

    It does if no step was blamed then, and the same equation is now worked a step at a time.
    """
    blamed_none = all(getattr(turn, field) is None for field in RIGHT_BY_SIGN.values())
    is_second_try = turn.accurate is False and turn.wrong_answers == 1 and not turn.highest_hint
    same_equation = turn.equation == str(verdict.equation)
    return blamed_none and is_second_try and same_equation and verdict.first_is_right is not None


def _note_accuracy(turn: Turn, answer: Answer, verdict: Verdict) -> None:
    equation = answer.equation
    turn.accurate = verdict.accurate
    turn.slip = verdict.diagnosis.slip if verdict.diagnosis else ""
    for sign, right in verdict.accurate_by_sign.items():
        setattr(turn, RIGHT_BY_SIGN[sign], right)
    ignored_them = turn.slip == Slip.BRACKETS and only_brackets_explain(equation, answer.value)
    if ignored_them or (turn.slip == Slip.ONE_STEP and verdict.missed_step):
        turn.brackets_right = False
    elif verdict.accurate and brackets_matter(equation) and not equation.first_step_is_wiped_out:
        turn.brackets_right = True
    if verdict.accurate and not equation.uses_all_dice:
        turn.leftovers_right = verdict.outcome is Outcome.RIGHT


def _attempt(turn: Turn, state: TurnState, move: moves.Move, verdict: Verdict) -> Attempt:
    attempt = Attempt(
        faces=str(state.hand),
        outcome=verdict.outcome,
        hint_level=state.highest_hint,
        decides_accuracy=_is_first_equation(turn, verdict) and not state.highest_hint,
    )
    _note_answer(attempt, move if isinstance(move, Answer) else None)
    if isinstance(move, moves.AddFaces):
        attempt.typed_total = write_number(move.total)
    if verdict.diagnosis:
        attempt.slip = verdict.diagnosis.slip
        attempt.step_instead = str(verdict.diagnosis.instead or "")
    if step := verdict.missed_step:
        attempt.missed_step, attempt.missed_sign = str(step), step.sign
    return attempt

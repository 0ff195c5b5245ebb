"""Every move, for people and computer players alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from plumbing.refusals import gettext_noop

from .calls import call_for
from .dice import ALL_DICE, Hand
from .equation import Number
from .judging import WRONG_ANSWERS, Answer, Outcome, Verdict, judge
from .refusals import Illegal
from .rules import MOST_PLAYERS
from .scoring import Play, no_equation, score
from .solver import best_play
from .table import TRIES_AT_A_SCORE, Latest, Player, ScoreToCheck, Table, TurnState


@dataclass(frozen=True)
class Roll:
    """`dice` take their faces from `thrown`; the others stay as they lie."""

    thrown: Hand
    dice: tuple[int, ...] = ALL_DICE


@dataclass(frozen=True)
class CallDie:
    """Say which number would make 0, or None to be shown. The die then rolls either way."""

    number: Number | None
    thrown: Hand


@dataclass(frozen=True)
class ClaimNoEquation:
    pass


@dataclass(frozen=True)
class AddFaces:
    total: Number


@dataclass(frozen=True)
class TakeHint:
    pass


@dataclass(frozen=True)
class AskCoach:
    pass


@dataclass(frozen=True)
class CheckScore:
    points: Number


@dataclass(frozen=True)
class Skip:
    """Pass over a player who is away. `thrown` is used if they have not rolled."""

    thrown: Hand


Move = (
    Roll | CallDie | Answer | ClaimNoEquation | AddFaces | TakeHint | AskCoach | CheckScore | Skip
)


@dataclass(frozen=True)
class Result:
    table: Table
    # The mover's turn after the move, even where the move ended it.
    turn: TurnState | None = None
    verdict: Verdict | None = None
    # Set when the move ends a turn.
    play: Play | None = None


def play(table: Table, seat: int, move: Move) -> Result:
    """Make the move of the player in `seat`, or raise a `Refusal` that says why not."""
    if table.is_over:
        raise Illegal(gettext_noop("This game is over."))
    if seat != table.current:
        raise Illegal(gettext_noop("It is not your turn."))
    if isinstance(move, Skip):
        return _skip(table, move)
    if isinstance(move, CheckScore):
        return _check_score(table, move)
    if table.check:
        raise Illegal(gettext_noop("Work out the last player's points first."))
    if isinstance(move, CallDie):
        return _call_die(table, move)
    if table.call:
        raise Illegal(gettext_noop("Call the die first."))
    if isinstance(move, Roll):
        return _roll(table, move)
    if table.turn is None:
        raise Illegal(gettext_noop("Roll the dice first."))
    match move:
        case Answer():
            return _answer(table, table.turn, move)
        case ClaimNoEquation():
            return _claim(table, table.turn)
        case AddFaces():
            return _add_faces(table, table.turn, move)
        case TakeHint():
            return _take_hint(table, table.turn)
        case AskCoach():
            return _ask_coach(table, table.turn)


def leave(table: Table, seat: int) -> Table:
    """The player leaves, and the rest play on."""
    table = _with_player(table, seat, replace(table.players[seat], left=True))
    if seat == table.current:
        table = _next_to_play(replace(table, turn=None, check=None), seat)
    return table


def join(table: Table, standing_in: bool = False) -> Table:
    """Add a latecomer last, level with whoever is furthest behind.

    One who is `standing_in` for a player about to leave may join a full table.
    """
    if table.is_decided:
        raise Illegal(gettext_noop("This game is over."))
    if not standing_in and sum(not player.left for player in table.players) >= MOST_PLAYERS:
        raise Illegal(gettext_noop("This table is full."))
    still_in = [player for player in table.players if table.is_in(player)]
    newcomer = Player(max(p.points for p in still_in), min(p.turns for p in still_in))
    return replace(table, players=(*table.players, newcomer))


def _going_on(table: Table, turn: TurnState, verdict: Verdict | None = None) -> Result:
    if verdict and verdict.outcome in WRONG_ANSWERS:
        turn = replace(turn, wrong_answers=turn.wrong_answers + 1)
    return Result(replace(table, turn=turn), turn, verdict)


def _roll(table: Table, move: Roll) -> Result:
    turn = table.turn
    if turn is None:
        return _going_on(table, TurnState(move.thrown))
    if not table.rolls_left:
        raise Illegal(gettext_noop("You have no rolls left."))
    if not move.dice:
        raise Illegal(gettext_noop("Pick the dice to roll again."))
    to_call = table.setup.dice_to_call
    may_call = len(move.dice) == 1 and turn.called is None
    if to_call and may_call and call_for(turn.hand, move.dice[0], to_call):
        return _going_on(table, replace(turn, calling=move.dice[0]))
    return _going_on(table, _rolled_again(turn, move))


def _rolled_again(turn: TurnState, move: Roll) -> TurnState:
    hand = turn.hand.after_rolling(move.dice, move.thrown)
    rolled = replace(turn, hand=hand, rolls=turn.rolls + 1, latest=Latest.ROLL)
    return replace(rolled, hint_level=0, last_answer=None)


def _call_die(table: Table, move: CallDie) -> Result:
    turn, call = table.turn, table.call
    if turn is None or turn.calling is None or call is None:
        raise Illegal(gettext_noop("There is nothing to answer just now."))
    rolled = _rolled_again(turn, Roll(move.thrown, (turn.calling,)))
    latest = Latest.CALL if move.number == call.number else Latest.MISSED_CALL
    return _going_on(table, replace(rolled, latest=latest, calling=None, called=call.step))


def _answer(table: Table, turn: TurnState, answer: Answer) -> Result:
    if turn.no_equation:
        raise Illegal(gettext_noop("There is no equation. Add up all five dice."))
    rules = table.setup.rules
    verdict = judge(turn.hand, answer, rules)
    # Pressing Check again with nothing changed is not another attempt.
    repeated = answer == turn.last_answer
    stuck = repeated and verdict.outcome is Outcome.WRONG_TOTAL
    turn = replace(turn, latest=Latest.STUCK if stuck else Latest.ANSWER, last_answer=answer)
    if verdict.outcome is Outcome.RIGHT:
        return _end_turn(table, turn, score(turn.hand, answer.equation, rules), verdict)
    return _going_on(table, turn, None if repeated else verdict)


def _claim(table: Table, turn: TurnState) -> Result:
    if table.rolls_left:
        raise Illegal(gettext_noop("You still have a roll. Use it first."))
    if turn.no_equation or turn.latest is Latest.CLAIM:
        return _going_on(table, turn)
    true = best_play(turn.hand, table.setup.rules).equation is None
    verdict = Verdict(Outcome.NO_EQUATION if true else Outcome.EQUATION_EXISTS)
    return _going_on(table, replace(turn, latest=Latest.CLAIM, no_equation=true), verdict)


def _add_faces(table: Table, turn: TurnState, move: AddFaces) -> Result:
    if not turn.no_equation:
        raise Illegal(gettext_noop("Look for an equation first."))
    if move.total == turn.last_sum:
        return _going_on(table, replace(turn, latest=Latest.STUCK))
    turn = replace(turn, latest=Latest.SUM, last_sum=None)
    if move.total == turn.hand.face_total:
        return _end_turn(table, turn, no_equation(turn.hand), Verdict(Outcome.RIGHT))
    return _going_on(table, replace(turn, last_sum=move.total), Verdict(Outcome.WRONG_SUM))


def _take_hint(table: Table, turn: TurnState) -> Result:
    if not table.setup.hint_cap:
        raise Illegal(gettext_noop("This game has no hints."))
    # At the cap, asking again shows the last hint once more.
    level = min(turn.hint_level + 1, table.setup.hint_cap)
    highest = max(level, turn.highest_hint)
    return _going_on(
        table, replace(turn, latest=Latest.HINT, hint_level=level, highest_hint=highest)
    )


def _ask_coach(table: Table, turn: TurnState) -> Result:
    if not table.setup.coach or table.setup.rolls == 1:
        raise Illegal(gettext_noop("This game has no roll coach."))
    if not table.rolls_left:
        raise Illegal(gettext_noop("You have no rolls left."))
    return _going_on(table, replace(turn, latest=Latest.COACH, coached=True))


def _check_score(table: Table, move: CheckScore) -> Result:
    check = table.check
    if check is None:
        raise Illegal(gettext_noop("There is no score to check."))
    right = move.points == check.points
    if right or check.tries + 1 >= TRIES_AT_A_SCORE:
        table = _next_to_play(replace(table, check=None), table.current)
    else:
        table = replace(table, check=replace(check, tries=check.tries + 1))
    return Result(table, verdict=Verdict(Outcome.RIGHT if right else Outcome.WRONG_TOTAL))


def _skip(table: Table, move: Skip) -> Result:
    table = replace(table, check=None)
    if table.is_decided or not table.has_turns_left(table.players[table.current]):
        return Result(_next_to_play(table, table.current))
    turn = table.turn or TurnState(move.thrown)
    return _end_turn(table, turn, no_equation(turn.hand), verdict=None)


def _end_turn(table: Table, turn: TurnState, played: Play, verdict: Verdict | None) -> Result:
    seat = table.current
    player = table.players[seat]
    player = replace(player, points=player.points + played.points, turns=player.turns + 1)
    table = replace(_with_player(table, seat, player), turn=None)
    checker = _first_seat(table, seat + 1, table.is_in)
    is_checked = verdict is not None and table.setup.score_checks and checker != seat
    if is_checked and checker is not None and not table.players[checker].computer:
        table = replace(table, current=checker, check=ScoreToCheck(played.points))
    else:
        table = _next_to_play(table, seat + 1)
    return Result(table, turn, verdict, played)


def _first_seat(table: Table, start: int, fits: Callable[[Player], bool]) -> int | None:
    count = len(table.players)
    seats = ((start + step) % count for step in range(count))
    return next((seat for seat in seats if fits(table.players[seat])), None)


def _next_to_play(table: Table, start: int) -> Table:
    seat = _first_seat(table, start, table.has_turns_left)
    return table if seat is None else replace(table, current=seat)


def _with_player(table: Table, seat: int, player: Player) -> Table:
    return replace(table, players=(*table.players[:seat], player, *table.players[seat + 1 :]))

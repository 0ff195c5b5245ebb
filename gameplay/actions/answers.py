"""Making the rows of the record of answers. The caller saves them with the move."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from gameplay.engine import first_answers
from gameplay.engine.dice import Hand
from gameplay.engine.equation import Equation, Number, Step
from gameplay.engine.facts import fact_in
from gameplay.engine.first_answers import StepAnswer
from gameplay.engine.judging import Answer
from gameplay.engine.learning import LOOKED_AWAY_SECONDS
from gameplay.engine.puzzles import Puzzle
from gameplay.engine.rules import Rules
from gameplay.engine.typed import write_number
from gameplay.engine.ways import Working
from gameplay.models import Attempt, FirstAnswer, Game, Seat, Turn
from gameplay.models.answers import BETWEEN_STEPS
from gameplay.models.checks import CheckAnswer, Ended
from gameplay.models.turns import stored_answer
from plumbing.prepared import Blank, Prepared

Asked, Help = FirstAnswer.Asked, FirstAnswer.Help

# Longer times are all alike: they only show that the child looked away.
LONGEST_MS = LOOKED_AWAY_SECONDS * 1000 + 1

_ATTEMPTS = Prepared(Attempt.objects.filter(turn=Blank("turn")).order_by("pk"))


class Answers:
    """Makes the rows for what one player answers on one school day."""

    def __init__(self, game: Game, seat: Seat, day: date) -> None:
        self.game, self.seat, self.day = game, seat, day

    def to_a_quick_fact(
        self, step: Step, typed: Number | None, help: str, took_ms: int | None
    ) -> FirstAnswer:
        """`typed` is None where the child asked to be shown, which counts as not knowing."""
        given = StepAnswer((step,), typed == step.result, typed)
        return self._row(given, Asked.QUICK_FACT, help, took_ms)

    def to_a_puzzle(self, puzzle: Puzzle, right: bool, given: str) -> FirstAnswer:
        """Make the row for a puzzle. It has a skill and no step, so accuracy doesn't count it."""
        row = self._row(StepAnswer((), right), Asked.PUZZLE, Help.NONE, None)
        row.skill, row.hardness, row.typed = puzzle.kind, round(puzzle.hardness, 2), given
        return row

    def to_a_led_step(self, working: Working, typed: Number | None) -> list[FirstAnswer]:
        """`working` is as it stood before this answer."""
        rows = []
        for led in working.shown_by(typed):
            given = StepAnswer((led.step,), led.right, led.typed)
            row = self._row(given, Asked.LED_STEP, Help.HINT if led.helped else Help.NONE, None)
            row.way = led.way
            rows.append(row)
        return rows

    def in_a_hand(
        self, turn: Turn, answer: Answer, earlier: Sequence[Answer], asked: str = Asked.HAND
    ) -> list[FirstAnswer]:
        """Make the rows for an equation that was checked in a hand.

        `turn` is as it stood before this answer, and `earlier` holds its earlier answers.
        """
        found = first_answers.in_an_equation(answer, earlier, self.game.rule_set)
        called = turn.called_step and fact_in(turn.called_step)
        new = [it for it in found if not called or [*map(fact_in, it.steps)] != [called]]
        return self._rows(new, asked, turn, had_a_hint=bool(turn.highest_hint))

    def to_a_call(self, turn: Turn, step: Step, typed: Number | None) -> list[FirstAnswer]:
        """Make the row for calling a die.

        Asking to be shown counts as a miss. A step that this turn has already tried is marked as a
        second try.
        """
        tried = (it.equation.steps for it in earlier_answers(turn, self.game.rule_set))
        is_second_try = any(fact_in(step) in map(fact_in, steps) for steps in tried)
        found = [StepAnswer((step,), typed == step.result, typed, is_second_try)]
        return self._rows(found, Asked.CALL, turn, had_a_hint=bool(turn.highest_hint))

    def to_five_dice(self, answer: Answer) -> list[FirstAnswer]:
        """Make the rows for five dice that the robot laid. The child typed only their value."""
        return self._rows(first_answers.to_a_question_on_brackets(answer), Asked.HAND)

    def in_a_score_check(self, turn: Turn, typed: Number, took_ms: int | None) -> list[FirstAnswer]:
        """Make the rows for a try at the points of an opponent's `turn`.

        A turn with no equation gives no rows, as it asks only for a sum of faces.
        """
        if not turn.equation:
            return []
        equation = Equation.parse(turn.equation, self.game.rule_set)
        left_over = Hand.parse(turn.faces).left_over(equation.faces)
        found = first_answers.in_a_score_check(equation, left_over, typed)
        return self._rows(found, Asked.SCORE_CHECK, turn, took_ms=took_ms)

    def in_a_check(self, answers: Sequence[CheckAnswer]) -> list[FirstAnswer]:
        """Make the rows for a finished sitting.

        An interrupted question gets no row unless its answer was right.

        Running out of time is not a miss, so the model would see only this child's right answers
        and rate them too highly. To balance that, each time-out turns one right answer into
        `PART_OF_A_CHECK`, which counts for its own fact but not for the child's general level.
        """
        rows, to_offset = [], sum(answer.ran_out_of_time for answer in answers)
        for answer in answers:
            asked, took_ms = Asked.CHECK, answer.took_ms
            if answer.ran_out_of_time:
                asked, took_ms = Asked.OUT_OF_TIME, None
            elif answer.is_right and to_offset:
                asked, to_offset = Asked.PART_OF_A_CHECK, to_offset - 1
            elif answer.ended == Ended.INTERRUPTED and not answer.is_right:
                continue
            typed = int(answer.typed) if answer.typed else None
            given = StepAnswer((answer.step,), answer.is_right, typed)
            rows.append(self._row(given, asked, Help.NONE, took_ms))
        return rows

    def _rows(
        self,
        found: Iterable[StepAnswer],
        asked: str,
        turn: Turn | None = None,
        had_a_hint: bool = False,
        took_ms: int | None = None,
    ) -> list[FirstAnswer]:
        """Make a row for each answer to a step. `turn` gives the dice that were on the table."""
        hand = Hand.parse(turn.faces) if turn else None
        return [self._row(it, asked, self._help(it, hand, had_a_hint), took_ms) for it in found]

    def _help(self, given: StepAnswer, hand: Hand | None, had_a_hint: bool) -> str:
        if had_a_hint:
            return Help.HINT
        if given.is_second_try:
            return Help.SECOND_TRY
        if hand and given.is_shown_on(hand):
            return Help.ON_A_DIE
        has_dots = self.seat.player and self.seat.player.dice_pictures
        return Help.SUPPORT if has_dots and given.can_be_counted else Help.NONE

    def _row(self, given: StepAnswer, asked: str, help: str, took_ms: int | None) -> FirstAnswer:
        seat = self.seat
        is_timed = took_ms is not None and not (seat.player and seat.player.untimed)
        return FirstAnswer(
            seat=seat,
            student_id=seat.player_id if seat.kind == Seat.Kind.STUDENT else None,
            classroom_id=self.game.classroom_id,
            counted=seat.counted,
            day=self.day,
            asked=asked,
            step=BETWEEN_STEPS.join(map(str, given.steps)),
            skill=given.skill or "",
            typed="" if given.typed is None else write_number(given.typed),
            right=given.right,
            help=help,
            took_ms=min(took_ms or 0, LONGEST_MS) if is_timed else None,
        )


def earlier_answers(turn: Turn, rules: Rules) -> list[Answer]:
    attempts = _ATTEMPTS.all(turn=turn.pk) if turn.pk else []
    return [answer for attempt in attempts if (answer := stored_answer(attempt, rules))]


def read_time_taken(text: str) -> int | None:
    """Read the milliseconds that a page sent. An answer still counts if they make no sense."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None

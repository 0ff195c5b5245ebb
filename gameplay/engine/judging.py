"""Judging the arithmetic that a player types."""

from dataclasses import dataclass, replace
from enum import StrEnum

from plumbing.refusals import gettext_noop

from .diagnosis import Diagnosis, Slip, diagnose, diagnose_step
from .dice import Hand
from .equation import Equation, Number, Step
from .faces import Sign
from .refusals import Unreadable
from .rules import Rules
from .scoring import objection, score


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG_VALUE = "wrong_value"
    # The next three are slips in the game's rules, not in arithmetic.
    WRONG_TOTAL = "wrong_total"
    DOES_NOT_COUNT = "does_not_count"
    EQUATION_EXISTS = "equation_exists"
    # A true "no equation", after which the player adds up the faces.
    NO_EQUATION = "no_equation"
    WRONG_SUM = "wrong_sum"


WRONG_ANSWERS = (Outcome.WRONG_VALUE, Outcome.WRONG_TOTAL, Outcome.WRONG_SUM)


@dataclass(frozen=True)
class Answer:
    """An equation with its typed value, and the turn's total where dice are left over."""

    equation: Equation
    value: Number
    total: Number | None = None
    # The value of the brackets, where a five-dice play was worked out a step at a time.
    first: Number | None = None


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    equation: Equation | None = None
    diagnosis: Diagnosis | None = None
    # Whether the typed value of the brackets was right. None where there was none.
    first_is_right: bool | None = None

    @property
    def accurate(self) -> bool | None:
        """Whether the arithmetic was right. None if this answer doesn't count towards accuracy."""
        if self.equation is None or self.outcome is Outcome.DOES_NOT_COUNT:
            return None
        return self.outcome is not Outcome.WRONG_VALUE

    @property
    def missed_step(self) -> Step | None:
        """The one step that a wrong value is traced to."""
        if self.equation is None or self.outcome is not Outcome.WRONG_VALUE:
            return None
        steps = self.equation.steps
        if self.first_is_right is not None:
            return steps[1] if self.first_is_right else steps[0]
        if len(steps) == 1 or self.equation.first_step_is_wiped_out:
            return steps[-1]
        return steps[self.diagnosis.step] if self.diagnosis and self.diagnosis.traced else None

    @property
    def steps_judged(self) -> list[tuple[Step, bool]]:
        """The steps that are known to be right or wrong, in order. The others are left out."""
        if self.equation is None:
            return []
        steps = self.equation.steps
        if self.outcome is not Outcome.WRONG_VALUE:
            first_is_unseen = self.equation.first_step_is_wiped_out and not self.first_is_right
            return [(step, True) for step in (steps[1:] if first_is_unseen else steps)]
        judged = [(steps[0], True)] if self.first_is_right else []
        never_tried = self.diagnosis is not None and self.diagnosis.slip is Slip.ONE_STEP
        if self.missed_step and not never_tried:
            judged.append((self.missed_step, False))
        return judged

    @property
    def accurate_by_sign(self) -> dict[Sign, bool]:
        """Whether each sign's step was right. If both steps have one sign, a wrong step decides."""
        if self.accurate is None:
            return {}
        return {step.sign: right for step, right in self.steps_judged}


def is_right(equation: Equation, value: Number, rules: Rules) -> bool:
    """Whether the arithmetic is right, whether or not the equation counts."""
    has_a_value = rules.dividing_by_zero_gives_zero or not equation.divides_by_zero
    return has_a_value and value == equation.value


def judge_arithmetic(answer: Answer, rules: Rules) -> Verdict:
    """Judge only the arithmetic, as RIGHT or WRONG_VALUE.

    It ignores the dice, the total and whether the equation counts.
    """
    equation, value = answer.equation, answer.value
    if answer.first is None or not equation.uses_all_dice:
        if is_right(equation, value, rules):
            return Verdict(Outcome.RIGHT, equation)
        return Verdict(Outcome.WRONG_VALUE, equation, diagnose(equation, value))
    first, second = equation.steps
    has_a_value = rules.dividing_by_zero_gives_zero or not first.divides_by_zero
    if not has_a_value or answer.first != first.result:
        diagnosis = diagnose_step(first, answer.first)
        return Verdict(Outcome.WRONG_VALUE, equation, diagnosis, first_is_right=False)
    if is_right(equation, value, rules):
        return Verdict(Outcome.RIGHT, equation, first_is_right=True)
    diagnosis = diagnose_step(second, value, 1)
    if diagnosis is None and value == answer.first:
        diagnosis = Diagnosis(Slip.ONE_STEP, 1)
    return Verdict(Outcome.WRONG_VALUE, equation, diagnosis, first_is_right=True)


def judge(hand: Hand, answer: Answer, rules: Rules) -> Verdict:
    """Judge an answer to a hand.

    A wrong answer gets a verdict like any other. It raises a `Refusal` only if there is nothing to
    judge, as when the dice can't make the equation.
    """
    equation = answer.equation
    left_over = hand.left_over(equation.faces)
    counts = objection(equation, rules) is None
    if left_over and counts and answer.total is None:
        raise Unreadable(
            gettext_noop("Now add your answer and the two dice left over, and type your total.")
        )
    verdict = judge_arithmetic(answer, rules)
    if verdict.outcome is Outcome.WRONG_VALUE:
        return verdict
    if not counts:
        return replace(verdict, outcome=Outcome.DOES_NOT_COUNT)
    if left_over and answer.total != score(hand, equation, rules).points:
        return replace(verdict, outcome=Outcome.WRONG_TOTAL)
    return verdict

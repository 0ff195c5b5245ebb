"""Splitting what a child typed for a whole equation into first answers to its steps."""

from collections.abc import Sequence
from typing import NamedTuple

from .aims import has_a_tempting_play, needs_its_brackets
from .diagnosis import Slip, only_brackets_explain
from .dice import Hand
from .equation import Equation, Number, Step
from .faces import Face, Sign, face_value
from .facts import fact_in
from .judging import Answer, Outcome, Verdict, judge_arithmetic
from .learning import Wider
from .rules import SCHOOL, Rules
from .solver import lowest_points

# As in dice-pictures.js.
MOST_DOTS_ON_A_DIE = 20


class StepAnswer(NamedTuple):
    # One step. A miss that can't be traced to one lists every step that it may have been in.
    steps: tuple[Step, ...]
    right: bool
    # None where only a later step's result was typed.
    typed: Number | None = None
    # The child has already seen a verdict on an equation with this step in it.
    is_second_try: bool = False
    # Set, in place of `steps`, where the answer shows a skill such as reading brackets.
    skill: Wider | None = None

    @property
    def can_be_counted(self) -> bool:
        return bool(self.steps) and all(map(dots_give_away, self.steps))

    def is_shown_on(self, hand: Hand) -> bool:
        """Whether a die outside the step shows its answer, as 56 does for 7 × 8 in (7 × 8) − 56."""
        if len(self.steps) != 1:
            return False
        [step] = self.steps
        return hand.faces.count(step.result) > (step.left, step.right).count(step.result)


def dots_give_away(step: Step) -> bool:
    """Whether dots on the dice let a child count the answer: a small sum, but no product."""
    is_a_sum = step.sign in (Sign.ADD, Sign.SUBTRACT)
    return is_a_sum and max(step.left, step.right) <= MOST_DOTS_ON_A_DIE


def in_an_equation(answer: Answer, earlier: Sequence[Answer], rules: Rules) -> list[StepAnswer]:
    """Return what `answer` newly shows, given the `earlier` answers of the same turn.

    A step counts once in a turn, however often it is checked.

    >>> from .rules import BOX
    >>> answer = Answer(Equation.parse("(7 x 8) - 6", BOX), value=48, first=54)
    >>> [(str(it.steps[0]), it.right, it.typed) for it in in_an_equation(answer, [], BOX)]
    [('7 × 8', False, 54)]
    """
    equation, verdict = answer.equation, judge_arithmetic(answer, rules)
    judged_before = {step for each in earlier for step in _judged(judge_arithmetic(each, rules))}
    # A child who has been shown 9 × 8 has been shown 8 × 9.
    tried_before = {fact_in(step) or step for each in earlier for step in each.equation.steps}
    is_second_try = any((fact_in(step) or step) in tried_before for step in equation.steps)
    judged = _judged(verdict)
    found = [
        StepAnswer((step,), right, _typed_for(step, answer), is_second_try)
        for step, right in judged.items()
        if step not in judged_before
    ]
    is_right = verdict.outcome is Outcome.RIGHT
    is_traced = False in judged.values()
    misread_brackets = not is_right and not is_second_try and _misread_brackets(answer, verdict)
    if not (is_right or is_traced or is_second_try):
        suspects = () if misread_brackets else tuple(s for s in equation.steps if s not in judged)
        found.append(StepAnswer(suspects, False, answer.value))
    # A fact that was missed inside the brackets is no misreading of them.
    shows_brackets = is_right or misread_brackets or (is_traced and judged.get(equation.steps[0]))
    if found and shows_brackets and needs_its_brackets(equation):
        found.append(StepAnswer((), is_right, None, is_second_try, Wider.BRACKETS))
    return found


def to_a_question_on_brackets(answer: Answer) -> list[StepAnswer]:
    """Doing the other step first is put down to the brackets, even if a slip could explain it."""
    if answer.value == answer.equation.regrouped().value:
        return [StepAnswer((), False, answer.value), StepAnswer((), False, skill=Wider.BRACKETS)]
    return in_an_equation(answer, [], SCHOOL)


def in_a_score_check(
    equation: Equation, left_over: Sequence[Face], typed: Number
) -> list[StepAnswer]:
    """Return what the first try at an opponent's points shows.

    >>> from .rules import BOX
    >>> [miss] = in_a_score_check(Equation.parse("7 x 8", BOX), [3, Sign.ADD], typed=60)
    >>> [str(step) for step in miss.steps]
    ['7 × 8', '56 + 3', '59 + 2']
    """
    adding, points = [], equation.value
    for face in left_over:
        adding.append(Step(points, Sign.ADD, face_value(face)))
        points = adding[-1].result
    # Forgetting the dice that are left over is a slip in the rules, and not in arithmetic.
    if typed not in (points, equation.value):
        return [StepAnswer((*equation.steps, *adding), False, typed)]
    judged = Verdict(Outcome.RIGHT, equation).steps_judged
    return [
        StepAnswer((step,), True, typed if step == judged[-1][0] else None) for step, _ in judged
    ]


def is_tricky(hand: Hand) -> bool:
    """Whether the hand has an obvious play that is not its best."""
    could_use_all_dice = sum(isinstance(face, Sign) for face in hand.faces) == 2
    best = lowest_points(hand, SCHOOL) if could_use_all_dice else None
    return best is not None and has_a_tempting_play(hand, best)


def _judged(verdict: Verdict) -> dict[Step, bool]:
    """Return the steps that are known to be right or wrong."""
    assert verdict.equation is not None
    if verdict.outcome is Outcome.WRONG_VALUE and verdict.equation.divides_by_zero:
        # The miss may be about the rule for ÷ 0, so it says nothing of the other step.
        return {step: False for step in verdict.equation.steps if step.divides_by_zero}
    return dict(verdict.steps_judged)


def _typed_for(step: Step, answer: Answer) -> Number | None:
    return answer.value if step == answer.equation.steps[-1] else answer.first


def _misread_brackets(answer: Answer, verdict: Verdict) -> bool:
    slip = verdict.diagnosis.slip if verdict.diagnosis else None
    if slip is Slip.BRACKETS:
        return only_brackets_explain(answer.equation, answer.value)
    return slip is Slip.ONE_STEP and verdict.missed_step is not None

"""Explaining a wrong value by replaying the slips that children make."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from .equation import Equation, Number, Step
from .faces import Sign


class Slip(StrEnum):
    """The kinds of slip, in the order that a diagnosis tries them."""

    ZERO_OR_ONE = "zero_or_one"
    BRACKETS = "brackets"
    REVERSED = "reversed"
    WRONG_SIGN = "wrong_sign"
    ONE_STEP = "one_step"
    NEIGHBOUR_FACT = "neighbour_fact"
    OFF_BY_ONE = "off_by_one"


@dataclass(frozen=True)
class Diagnosis:
    slip: Slip
    # The step to look at again: 0 for the first, 1 for the second.
    step: int
    # What the child seems to have worked out in its place, where that can be named.
    instead: Step | None = None
    # False where the slip is about both steps, or a slip in the other step would explain it too.
    traced: bool = True


Replays = Iterator[tuple[Number, Step | None]]


def _zero_or_one(step: Step) -> Replays:
    left, right = step.left, step.right
    wrong_rules: dict[Sign, list[tuple[bool, Number]]] = {
        Sign.ADD: [(0 in (left, right), 0)],
        Sign.SUBTRACT: [(0 in (left, right), 0)],
        Sign.MULTIPLY: [(right == 0, left), (left == 0, right), (1 in (left, right), 1)],
        Sign.DIVIDE: [
            (left == right, 0),
            (right == 1, 1),
            (left == 0, right),
            (right == 0, left),
            (right == 0, 0),
            (left == right == 0, 1),
        ],
    }
    return ((result, None) for applies, result in wrong_rules[step.sign] if applies)


def _worked(*others: Step) -> Replays:
    return ((other.result, other) for other in others if not other.divides_by_zero)


def _reversed(step: Step) -> Replays:
    if step.sign in (Sign.SUBTRACT, Sign.DIVIDE):
        yield from _worked(Step(step.right, step.sign, step.left))


def _wrong_sign(step: Step) -> Replays:
    return _worked(*(replace(step, sign=sign) for sign in Sign if sign is not step.sign))


def _neighbour_fact(step: Step) -> Replays:
    if step.sign is Sign.MULTIPLY:
        for off in (1, -1):
            rows = replace(step, right=step.right + off), replace(step, left=step.left + off)
            yield from _worked(*(row for row in rows if row.left >= 0 and row.right >= 0))


def _off_by_one(step: Step) -> Replays:
    if not step.divides_by_zero:
        yield from ((step.result + off, None) for off in (1, -1))


_STEP_SLIPS: dict[Slip, Callable[[Step], Replays]] = {
    Slip.ZERO_OR_ONE: _zero_or_one,
    Slip.REVERSED: _reversed,
    Slip.WRONG_SIGN: _wrong_sign,
    Slip.NEIGHBOUR_FACT: _neighbour_fact,
    Slip.OFF_BY_ONE: _off_by_one,
}


def _outcomes(slip: Slip, equation: Equation) -> Iterator[tuple[Number, Diagnosis]]:
    if slip is Slip.BRACKETS:
        other = equation.regrouped()
        if other != equation and not other.divides_by_zero:
            yield other.value, Diagnosis(slip, 0, traced=False)
    elif slip is Slip.ONE_STEP:
        if equation.uses_all_dice:
            yield equation.steps[0].result, Diagnosis(slip, 1)
    else:
        for index, step in enumerate(equation.steps):
            for result, instead in _STEP_SLIPS[slip](step):
                if result == step.result and not step.divides_by_zero:
                    continue
                if index < len(equation.steps) - 1:
                    second = equation.second_step(result)
                    if second.divides_by_zero and not equation.steps[1].divides_by_zero:
                        continue
                    result = second.result
                yield result, Diagnosis(slip, index, instead)


def wrong_values(slip: Slip, equation: Equation) -> Iterator[Number]:
    """The wrong answers that this slip can lead to."""
    return (value for value, _ in _outcomes(slip, equation) if value != equation.value)


def diagnose(equation: Equation, typed: Number) -> Diagnosis | None:
    """The first kind of slip that leads to this wrong value, or None if none does.

    >>> from .rules import BOX
    >>> diagnose(Equation.parse("6 - (3 - 1)", BOX), 2).slip
    <Slip.BRACKETS: 'brackets'>
    """
    fits = [fit for slip in Slip for value, fit in _outcomes(slip, equation) if value == typed]
    if not fits:
        return None
    if all(fit.traced and fit.step == fits[0].step for fit in fits):
        return fits[0]
    return Diagnosis(fits[0].slip, 0, traced=False)


def only_brackets_explain(equation: Equation, typed: Number) -> bool:
    """Whether doing the other step first gives this wrong value, and no other slip does."""
    return [slip for slip in Slip if typed in wrong_values(slip, equation)] == [Slip.BRACKETS]


def diagnose_step(step: Step, typed: Number, index: int = 0) -> Diagnosis | None:
    """Find the slip behind a wrong value for one step.

    `index` is the step's place in its equation.
    """
    for slip, replays in _STEP_SLIPS.items():
        for result, instead in replays(step):
            if result == typed:
                return Diagnosis(slip, index, instead)
    return None

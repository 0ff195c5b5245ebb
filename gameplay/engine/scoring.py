"""Whether an equation counts, and what it scores."""

from dataclasses import dataclass

from plumbing.refusals import gettext_noop

from .dice import Hand
from .equation import Equation, is_whole
from .faces import Face, face_value
from .refusals import Illegal
from .rules import Rules


@dataclass(frozen=True)
class Play:
    """A way to end a turn. With no equation, all five dice are left over."""

    equation: Equation | None
    left_over: tuple[Face, ...]
    points: int


def objection(equation: Equation, rules: Rules) -> str | None:
    """Why the equation doesn't count, without giving its value away; None if it does."""
    if not rules.dividing_by_zero_gives_zero and equation.divides_by_zero:
        return gettext_noop("You cannot divide by 0.")
    if equation.right_first and not equation.shows_brackets(rules):
        return gettext_noop("Work from left to right, with no brackets.")
    value = equation.value
    if value < 0:
        return gettext_noop("The answer is below 0. It has to be 0 or more.")
    if not is_whole(value):
        return gettext_noop("The answer is a fraction. It has to be a whole number.")
    if not rules.only_the_result_counts:
        first = equation.steps[0].result
        if first < 0:
            return gettext_noop("The first step goes below 0. Every step has to be 0 or more.")
        if not is_whole(first):
            return gettext_noop("The first step is a fraction. Every step has to be whole.")
    return None


def score(hand: Hand, equation: Equation, rules: Rules) -> Play:
    """Score an equation.

    Raises `Illegal` if these dice cannot lay it, or if it doesn't count.

    >>> from .rules import BOX
    >>> score(Hand.parse("3 + 2 5 x"), Equation.parse("3 + 2", BOX), BOX).points
    12
    """
    left_over = hand.left_over(equation.faces)
    if reason := objection(equation, rules):
        raise Illegal(reason)
    return Play(equation, left_over, int(equation.value) + sum(map(face_value, left_over)))


def no_equation(hand: Hand) -> Play:
    return Play(None, hand.faces, hand.face_total)

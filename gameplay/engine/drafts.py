"""Drafting hands backwards from one step. The solver then decides whether a draft is dealt."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from .dice import Chance, Hand
from .equation import Equation, Step
from .faces import SIGN_VALUE, Face, Sign
from .facts import ADDENDS, FACTORS
from .reach import Reach

LOW_SCORES = range(1, 13)
# Drafts are tried in order of their score, plus these penalties, plus up to SHUFFLE by chance.
STEP_COMES_SECOND, AWKWARD_STEP, DICE_LEFT_OVER, SHUFFLE = 6, 10, 14, 7


class Draft(NamedTuple):
    """A play that might be the best of its dice."""

    score: int
    penalty: int
    faces: tuple[Face, ...]
    # The dice that are not the step's own.
    others: tuple[Face, ...]
    right_first: bool = False

    @property
    def equation(self) -> Equation:
        return Equation(self.faces, self.right_first)

    @property
    def hand(self) -> Hand:
        return Hand(self.faces if len(self.faces) > 3 else self.faces + self.others).sorted()


def _awkward(*factors: int) -> int:
    """Return a penalty for factors outside the times tables, which are too easy or too hard."""
    return 0 if all(factor in FACTORS for factor in factors) else AWKWARD_STEP


def starting_with(step: Step) -> Iterator[Draft]:
    """Yield drafts that start with the step, and use one more die to reach a low score."""
    own, result = (int(step.left), step.sign, int(step.right)), int(step.result)

    def then(sign: Sign, other: int, score: int, penalty: int = 0) -> Draft:
        return Draft(score, penalty, (*own, sign, other), (sign, other))

    def under(sign: Sign, other: int, score: int, penalty: int = 0) -> Draft:
        return Draft(score, penalty, (other, sign, *own), (sign, other), right_first=True)

    for score in LOW_SCORES:
        yield under(Sign.SUBTRACT, result + score, score)
        yield then(Sign.SUBTRACT, result - score, score)
        yield then(Sign.ADD, score, result + score)
        if result:
            yield under(Sign.DIVIDE, result * score, score, _awkward(result, score))
        if result % score == 0:
            yield then(Sign.DIVIDE, result // score, score, _awkward(result // score, score))
        if score > 1 and result * score in LOW_SCORES:
            yield then(Sign.MULTIPLY, score, result * score, _awkward(result, score))


def ending_with(step: Step) -> Iterator[Draft]:
    """Yield drafts that end with the step. Two dice in brackets make one of its numbers."""
    left, right, score = int(step.left), int(step.right), int(step.result)
    for made in _ways_to_make(left):
        yield Draft(score, STEP_COMES_SECOND, (*made, step.sign, right), made)
    for made in _ways_to_make(right):
        yield Draft(score, STEP_COMES_SECOND, (left, step.sign, *made), made, right_first=True)


def _ways_to_make(number: int) -> Iterator[tuple[int, Sign, int]]:
    for other in ADDENDS:
        yield number + other, Sign.SUBTRACT, other
        if other <= number - other:
            yield number - other, Sign.ADD, other


def with_dice_left_over(step: Step) -> Iterator[Draft]:
    """Yield drafts that play the step alone, with two dice left over.

    Some steps, such as 11 × 11, are never part of the best way to use five dice.
    """
    own, result = (int(step.left), step.sign, int(step.right)), int(step.result)
    # A number that is left over in a product must be too large to be worth using.
    start = int(max(step.left, step.right)) + 1 if step.sign is Sign.MULTIPLY else 1
    for other in range(start, start + 7):
        yield Draft(result + other + other + 1, DICE_LEFT_OVER, own, (other, other + 1))
        if step.sign is Sign.MULTIPLY:
            yield Draft(result + other + SIGN_VALUE, DICE_LEFT_OVER, own, (other, step.sign))
    for sign in Sign:
        yield Draft(result + 3 * SIGN_VALUE, DICE_LEFT_OVER, own, (sign, step.sign))


def best_first(drafts: list[Draft], step: Step, reach: Reach, chance: Chance) -> Iterator[Draft]:
    """Yield the drafts that are within reach and have no die that shows the step's result.

    The most promising come first.
    """
    reach = reach.stretched_to(step)
    numbers, result = range(1, reach.largest + 1), step.result

    def suits(face: Face) -> bool:
        return face in reach.signs if isinstance(face, Sign) else face in numbers and face != result

    drafts = [draft for draft in drafts if all(map(suits, draft.others))]
    drafts.sort(key=lambda draft: draft.score + draft.penalty + SHUFFLE * chance.random())
    for draft in drafts:
        if not is_plainly_beaten(draft) and all(
            its == step or reach.allows(its) for its in draft.equation.steps
        ):
            yield draft


def _whole_result(left: int, sign: Face, right: int) -> int | None:
    if sign == "+":
        return left + right
    if sign == "×":
        return left * right
    if sign == "−":
        return left - right if left >= right else None
    return left // right if right and left % right == 0 else None


def rough_scores(faces: tuple[Face, ...]) -> Iterator[tuple[int, int]]:
    """Yield the first step's result and the score of each play that keeps to whole numbers.

    It is many times quicker than the solver, and is used only to drop hopeless drafts early.
    """
    numbers = [face for face in faces if isinstance(face, int)]
    signs = [face for face in faces if not isinstance(face, int)]
    total = sum(numbers) + SIGN_VALUE * (len(signs) - 1)
    for sign, next_sign in ((signs[0], signs[-1]), (signs[-1], signs[0])):
        for left, right in permutations(numbers, 2):
            if (first := _whole_result(left, sign, right)) is None:
                continue
            yield first, first + total - left - right
            if len(numbers) == 3:
                last = sum(numbers) - left - right
                if (score := _whole_result(first, next_sign, last)) is not None:
                    yield first, score
                if (score := _whole_result(last, next_sign, first)) is not None:
                    yield first, score


def is_plainly_beaten(draft: Draft) -> bool:
    faces = draft.faces if len(draft.faces) > 3 else draft.faces + draft.others
    return any(score < draft.score for _, score in rough_scores(faces))

"""What the solver knows about making 0. Puzzles follow the school rules, as all the Trail does."""

from collections.abc import Hashable
from functools import lru_cache

from ..dice import Hand
from ..equation import Equation, Step
from ..faces import HIGHEST_NUMBER, Sign
from ..facts import Fact
from ..learning import Wider, topic_of
from ..learning.hardness import HARDNESS
from ..reach import size_of
from ..rules import SCHOOL
from ..solver import best_plays, lowest_points

# Where it makes no difference which number comes first.
_SWAPPABLE = (Sign.ADD, Sign.MULTIPLY)
UNDOES = {Sign.ADD: Sign.SUBTRACT, Sign.MULTIPLY: Sign.DIVIDE}


def makes_zero(hand: Hand) -> bool:
    return lowest_points(hand, SCHOOL) == 0


def way_of(equation: Equation) -> Hashable:
    """Return a value that is equal for two five-dice equations just when they are the same way.

    >>> one, other = (Equation.parse(it, SCHOOL) for it in ("(7 x 8) - 56", "(8 x 7) - 56"))
    >>> way_of(one) == way_of(other)
    True
    """
    first, second = equation.steps
    inside = _joined(first.left, first.sign, first.right)
    if equation.right_first:
        return _joined(second.left, second.sign, inside)
    return _joined(inside, second.sign, second.right)


def _joined(left: Hashable, sign: Sign, right: Hashable) -> Hashable:
    return sign, frozenset((left, right)) if sign in _SWAPPABLE else (left, right)


@lru_cache(maxsize=1024)
def ways_to_zero(hand: Hand) -> tuple[Equation, ...]:
    """Return one equation for each really different way. Those read from the left come first."""
    ways: dict[Hashable, Equation] = {}
    for play in best_plays(hand, SCHOOL):
        if play.equation and play.equation.uses_all_dice and play.points == 0:
            ways.setdefault(way_of(play.equation), play.equation)
    return tuple(ways.values())


def hardness_of_step(step: Step) -> float:
    """Return a fact's own hardness. For any other step, larger numbers are harder."""
    topic = topic_of(step) or Wider.TWO_DIGIT_TIMES
    return HARDNESS[topic] + (0 if isinstance(topic, Fact) else size_of(step) / HIGHEST_NUMBER)


def hardness_of_way(way: Equation) -> float:
    """Return the hardness of a way to 0, which comes from its first step.

    The second step takes no thought: it is a number less itself, or has a 0 in it.
    """
    return hardness_of_step(way.steps[0])


def near_misses(step: Step, number: int) -> list[int]:
    """Return numbers that a child might mistake for this one of the step's three."""
    gaps = {1, 2, 3, 4, 5}
    if number > 20:
        gaps = {1, 2, 3, 10, 20}
    if step.sign is Sign.MULTIPLY and number == step.result:
        gaps |= {int(step.left), int(step.right), 4}
    near = {number + gap * direction for gap in gaps for direction in (-1, 1)}
    return sorted(it for it in near if 1 <= it <= HIGHEST_NUMBER)

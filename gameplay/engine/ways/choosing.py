"""Listing the ways to a step, and choosing the one for a child."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from plumbing.refusals import gettext_noop

from ..equation import Step
from ..faces import Sign
from ..facts import Fact, fact_in
from ..learning import Knowledge, topic_of
from .products import ways_to_a_division, ways_to_a_product
from .sums import ways_to_a_difference, ways_to_a_sum
from .way import Method, Picture, Way, start
from .wider import ways_to_a_wider_step

# Counting along a picture is rated as if it went right this often. Any way that the child is
# likelier to manage comes first, as it will still work when the picture has gone.
COUNTING = 0.5
# Another way must be this many times likelier to replace the one that a fact was taught by, or one
# that its neighbours were.
KEEP_ITS_OWN, KEEP_ITS_NEIGHBOURS = 2.0, 1.3
# Halving 70 is this much as easy as halving 80.
HALVING_ODD_TENS = 0.7

_WAYS_BY_SIGN = {
    Sign.ADD: ways_to_a_sum,
    Sign.SUBTRACT: ways_to_a_difference,
    Sign.MULTIPLY: ways_to_a_product,
    Sign.DIVIDE: ways_to_a_division,
}


@lru_cache(maxsize=1024)
def ways_to(step: Step) -> tuple[Way, ...]:
    """Return at least one way. The step must have a topic: no fraction, and no negative number."""
    ways = _WAYS_BY_SIGN[step.sign](step) if fact_in(step) else ways_to_a_wider_step(step)
    says = gettext_noop("Think of the tens, and then of the ones.")
    return tuple(ways) or (start(Method.TENS_FIRST, step, says, Picture()),)


def way_named(step: Step, *keys: str) -> Way:
    """Return the way for the first of these keys that this step has, or else its first way."""
    ways = ways_to(step)
    return next((way for key in keys for way in ways if way.key == key), ways[0])


def best_way(step: Step, knowledge: Knowledge, today: int) -> Way:
    """Return the way whose steps the child is likeliest to get right, keeping to what they know."""
    return best_way_for_all(step, [knowledge], today)


def best_way_for_all(
    step: Step, children: Sequence[Knowledge], today: int, table: int | None = None
) -> Way:
    """Return the best way for a group, from the methods for this times table if it has any."""
    ways = [way for way in ways_to(step) if way.table == table] or ways_to(step)
    if len(ways) == 1:
        return ways[0]
    return max(ways, key=lambda way: sum(_merit(way, child, today) for child in children))


def _merit(way: Way, knowledge: Knowledge, today: int) -> float:
    chances = (_chance(led.step, knowledge, today) for led in way.steps)
    chance = COUNTING if way.is_a_start else prod(chances)
    if knowledge.ways.get(str(fact_in(way.fact))) == way.key:
        return chance * KEEP_ITS_OWN
    return chance * KEEP_ITS_NEIGHBOURS if way.key in knowledge.ways.values() else chance


def _chance(step: Step, knowledge: Knowledge, today: int) -> float:
    """Return the chance that the child gets this step right.

    A step beyond the facts is as hard as the fact inside it: 80 − 8 needs 10 − 8.
    """
    if fact := fact_in(step):
        return knowledge.chance(fact, today)
    left, right = int(step.left), int(step.right)
    if step.sign is Sign.DIVIDE:
        tens = left // 10
        halving = knowledge.chance(Fact(tens + tens % 2, Sign.DIVIDE, 2), today)
        return halving * HALVING_ODD_TENS if tens % 2 else halving
    ones, others = left % 10, right % 10
    borrows = step.sign is Sign.SUBTRACT and ones < others
    inside = fact_in(Step(ones + 10 * borrows, step.sign, others))
    family = topic_of(step)
    assert family is not None
    if inside is None:
        return (1 + knowledge.chance(family, today)) / 2
    crosses_a_ten = borrows or (step.sign is Sign.ADD and ones + others > 10)
    chances = knowledge.chance(inside, today), knowledge.chance(family, today)
    return prod(chances) if crosses_a_ten else chances[0] * (1 + chances[1]) / 2

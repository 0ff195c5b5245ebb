"""How hard each topic is, before anything is known about the child.

Hardness is in log-odds: an average child knows half of the topics at 0, and a quarter of those at
1.1. The figures follow the order in which schools teach, and the finding that facts with larger
numbers are harder, apart from doubles and tens.
"""

from ..faces import Sign
from ..facts import Fact
from .topics import ALL_TOPICS, Topic, Wider, parts_of

_EASIEST_SUM, _EASIEST_PRODUCT = -2.6, -1.2
_FOR_EACH_ONE_COUNTED_ON = 0.15
_FOR_CROSSING_TEN = 0.6
# Subtracting is harder than adding, and dividing than multiplying.
_FOR_UNDOING = 0.7
_OF_A_TABLE = {
    2: 0,
    10: 0,
    5: 0.2,
    3: 0.5,
    11: 0.6,
    4: 0.7,
    9: 1.2,
    6: 1.3,
    8: 1.4,
    7: 1.5,
    12: 1.7,
}
# A product is mostly as hard as the easier of its two tables.
_EASIER_TABLE, _HARDER_TABLE = 1.0, 0.6
_OF_WIDER = {
    Wider.ZERO_AND_ONE: 0.0,
    Wider.TENS_AND_ONES: 0.0,
    Wider.BRACKETS: 1.0,
    Wider.TWO_DIGIT_ADDING: 1.5,
    Wider.TWO_DIGIT_TIMES: 2.5,
    Wider.TRICKY: 2.5,
}


def _of_a_sum(one: int, other: int) -> float:
    is_learnt_early = one == other or 10 in (one, other)
    counted_on = min(one, other, 2) if is_learnt_early else min(one, other)
    crossing = _FOR_CROSSING_TEN if one + other > 10 else 0
    return _EASIEST_SUM + _FOR_EACH_ONE_COUNTED_ON * counted_on + crossing


def _of_a_product(one: int, other: int) -> float:
    easier, harder = sorted((_OF_A_TABLE[one], _OF_A_TABLE[other]))
    return _EASIEST_PRODUCT + _EASIER_TABLE * easier + _HARDER_TABLE * harder


def _hardness(topic: Topic) -> float:
    if not isinstance(topic, Fact):
        return _OF_WIDER[topic]
    of_its_parts = _of_a_sum if topic.sign in (Sign.ADD, Sign.SUBTRACT) else _of_a_product
    undoing = _FOR_UNDOING if topic.sign in (Sign.SUBTRACT, Sign.DIVIDE) else 0
    return of_its_parts(*parts_of(topic)) + undoing


HARDNESS = {topic: _hardness(topic) for topic in ALL_TOPICS}

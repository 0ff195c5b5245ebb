"""Hands for the Trail, within the reach of a child at each stop."""

from collections.abc import Iterable

from ..aims import Aim, Challenge
from ..dealer import deal
from ..diagnosis import Slip
from ..dice import Chance, Hand
from ..faces import Sign
from ..facts import Fact
from ..learning import STOP_BY_KEY, STOPS, Stop, Topic, Wider
from ..practice import Skill
from ..reach import ADD_AND_SUBTRACT, EVERYTHING, WITHIN_10, WITHIN_20, Reach
from ..rules import SCHOOL
from .items import DealtHand

_AIMS: dict[Topic, Aim] = {
    Wider.ZERO_AND_ONE: Slip.ZERO_OR_ONE,
    Wider.BRACKETS: Skill.BRACKETS,
    Wider.TWO_DIGIT_ADDING: Challenge.TWO_DIGITS,
    Wider.TWO_DIGIT_TIMES: Challenge.TWO_DIGITS,
    Wider.TRICKY: Challenge.NOT_OBVIOUS,
}
# The dealer has one aim for all two-digit work, and the signs in reach say which kind.
_OWN_REACH: dict[Topic, Reach] = {
    Wider.TWO_DIGIT_ADDING: Reach(ADD_AND_SUBTRACT, 100),
    Wider.TWO_DIGIT_TIMES: Reach(frozenset({Sign.MULTIPLY, Sign.DIVIDE})),
}


def _reach_at(stop: Stop) -> Reach:
    if stop.number < STOP_BY_KEY["add_over_10"].number:
        return WITHIN_10
    if stop.number >= STOP_BY_KEY["times_12"].number:
        return EVERYTHING
    tables = frozenset(it.times_table for it in STOPS[: stop.number + 1] if it.times_table)
    return Reach(largest=100, times_tables=tables) if tables else WITHIN_20


def hand_for(topic: Topic, stop: Stop, chance: Chance, avoid: Iterable[Hand] = ()) -> DealtHand:
    aim = topic if isinstance(topic, Fact) else _AIMS[topic]
    reach = _OWN_REACH.get(topic) or _reach_at(stop)
    return DealtHand(deal(aim, SCHOOL, chance, reach, avoid), topic)

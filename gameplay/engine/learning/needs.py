"""What a child most needs to be taught, with the answers that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..faces import Sign
from ..facts import ALL_FACTS, Fact
from .memory import MISSED
from .model import Model
from .stops import STOPS, Stop, easiest_first

# A family is a need once this many of its facts, and this share of those asked, show it.
FACTS_TO_SHOW, SHARE_TO_SHOW = 3, 1 / 3
MISSES_TO_BE_OFTEN = 2


class Need(NamedTuple):
    # None for dividing as a whole, where the child knows the products.
    stop: Stop | None
    # The child gets these right, but slowly. Otherwise they miss them.
    slow: bool
    # The facts whose latest answers show it, easiest first, and how many of the family were asked.
    # At a stop without facts there are none.
    facts: tuple[Fact, ...]
    asked: int


def often_missed(model: Model, today: int) -> list[Fact]:
    """The facts that are not known, and were missed at least twice lately. The worst is first."""
    missed = [
        fact
        for fact in ALL_FACTS
        if model.memory(fact).recent.count(MISSED) >= MISSES_TO_BE_OFTEN
        and not model.knows(fact, today)
    ]
    return sorted(missed, key=lambda fact: model.chance(fact, today))


def needs_of(model: Model, today: int) -> list[Need]:
    """Families that the child misses, in the Trail's order, and then those that are slow."""
    asked = {fact: model.estimate(fact, today) for fact in ALL_FACTS if model.memory(fact).recent}
    missed = {it for it in asked if not asked[it].is_known and MISSED in model.memory(it).recent}
    slow = {it for it in asked if asked[it].is_slow and model.memory(it).timed}

    def need(stop: Stop | None, facts: Sequence[Fact], showing: set[Fact]) -> list[Need]:
        shown = tuple(fact for fact in facts if fact in showing)
        count = sum(fact in asked for fact in facts)
        is_shown = len(shown) >= max(FACTS_TO_SHOW, SHARE_TO_SHOW * count)
        return [Need(stop, showing is slow, shown, count)] if is_shown else []

    dividing = [] if need(None, _PRODUCTS, missed) else need(None, _DIVISIONS, missed)
    if dividing and len({fact.right for fact in dividing[0].facts}) >= FACTS_TO_SHOW:
        missed -= set(_DIVISIONS)
    else:
        dividing = []
    needs: list[Need] = []
    for stop in STOPS:
        if stop is _FIRST_TABLE:
            needs += dividing
        needs += _wider_need(model, stop, today) or need(stop, stop.facts, missed)
    return needs + [it for stop in STOPS for it in need(stop, stop.facts, slow)]


def _wider_need(model: Model, stop: Stop, today: int) -> list[Need]:
    if not stop.topic or model.knows(stop.topic, today):
        return []
    recent = model.memory(stop.topic).recent
    return [Need(stop, False, (), len(recent))] if recent.count(MISSED) >= FACTS_TO_SHOW else []


_PRODUCTS, _DIVISIONS = easiest_first(Sign.MULTIPLY), easiest_first(Sign.DIVIDE)
_FIRST_TABLE = next(stop for stop in STOPS if stop.times_table)

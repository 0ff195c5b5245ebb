"""What a child most needs to be taught, with the answers that show it."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..equation import Step
from ..faces import Sign
from ..facts import ALL_FACTS, Fact, fact_in
from .memory import MISSED
from .model import Model
from .stops import FIRST_TABLE, STOPS, Stop, easiest_first

# A family is a need once this many of its facts, and this share of those asked, show it.
FACTS_TO_SHOW, SHARE_TO_SHOW = 3, 1 / 3
MISSES_TO_BE_OFTEN = 2


class Need(NamedTuple):
    # None for dividing as a whole, where the child knows the products.
    stop: Stop | None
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


def missed_families(model: Model, today: int) -> list[Need]:
    """The families that the child has lately missed and does not know, in the Trail's order."""
    recent = {fact: answers for fact in ALL_FACTS if (answers := model.memory(fact).recent)}
    missed = {it for it in recent if MISSED in recent[it] and not model.knows(it, today)}

    dividing = _need(None, _DIVISIONS, missed, recent)
    shown = (fact for need in dividing for fact in need.facts)
    divisors = {fact.right for fact in shown if _has_its_product(model, fact, today)}
    if len(divisors) >= FACTS_TO_SHOW and not _need(None, _PRODUCTS, missed, recent):
        missed -= set(_DIVISIONS)
    else:
        dividing = []
    needs: list[Need] = []
    for stop in STOPS:
        if stop is FIRST_TABLE:
            needs += dividing
        needs += _wider_need(model, stop, today) or _need(stop, stop.facts, missed, recent)
    return needs


def slow_families(model: Model, today: int) -> list[Need]:
    """The families that the child gets right, but slowly, in the Trail's order."""
    asked = {fact for fact in ALL_FACTS if model.memory(fact).recent}
    slow = {it for it in asked if model.memory(it).timed and model.estimate(it, today).is_slow}
    return [need for stop in STOPS for need in _need(stop, stop.facts, slow, asked)]


def _need(
    stop: Stop | None, facts: Sequence[Fact], showing: set[Fact], asked: Container[Fact]
) -> list[Need]:
    """The family's need if enough of its facts show it, and otherwise an empty list."""
    shown = tuple(fact for fact in facts if fact in showing)
    if len(shown) < FACTS_TO_SHOW:
        return []
    count = sum(fact in asked for fact in facts)
    return [Need(stop, shown, count)] if len(shown) >= SHARE_TO_SHOW * count else []


def _has_its_product(model: Model, division: Fact, today: int) -> bool:
    product = fact_in(Step(division.answer, Sign.MULTIPLY, division.right))
    assert product
    return model.memory(product).just_right or model.knows(product, today)


def _wider_need(model: Model, stop: Stop, today: int) -> list[Need]:
    if not stop.topic or model.knows(stop.topic, today):
        return []
    recent = model.memory(stop.topic).recent
    return [Need(stop, (), len(recent))] if recent.count(MISSED) >= FACTS_TO_SHOW else []


_PRODUCTS, _DIVISIONS = easiest_first(Sign.MULTIPLY), easiest_first(Sign.DIVIDE)

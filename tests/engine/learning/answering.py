"""Children whose answers are given by a plain rule."""

from random import Random

from gameplay.engine import Sign
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import Evidence, Knowledge

TODAY = 740_000
PRODUCTS = [fact for fact in ALL_FACTS if fact.sign is Sign.MULTIPLY]
DIVISIONS = [fact for fact in ALL_FACTS if fact.sign is Sign.DIVIDE]


def random_answers(count, gets_right=lambda fact: True, *, day=TODAY, seed=1, **how):
    facts = Random(seed).choices(ALL_FACTS, k=count)
    return [Evidence(fact, gets_right(fact), day, **how) for fact in facts]


def answers_to(facts, right, day=TODAY, **how):
    return [Evidence(fact, right, day, **how) for fact in facts]


def after(*lists):
    return Knowledge().after(answer for answers in lists for answer in answers)


def by_chance(share, seed=1):
    chance = Random(f"luck {seed}")
    return lambda fact: chance.random() < share

"""Each measure plays one simulated child, and gives a figure for them.

A measure takes the child's seed and their number, by which it spreads children over the stops.
"""

import time
from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from random import Random
from statistics import mean

from gameplay.engine import Sign
from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.engine.learning import STOP_BY_KEY, STOPS, often_missed
from gameplay.engine.learning.topics import parts_of
from gameplay.engine.trail.choosing import next_item
from gameplay.engine.trail.items import Answered

from .children import Child, KnowsAllBut, Lucky, Slow
from .playing import Playing

Measure = Callable[[str, int], float]

TEN_WEEKS_OF_VISITS = 30
FACTS_TO_LEARN = 60
MOST_VISITS_TO_LEARN = 80
SUMMER_DAYS = 42
# A family is being worked on if a visit asks it this often.
ASKS_TO_BE_WORKED_ON = 5
PRODUCTS_AND_DIVISIONS = [it for it in ALL_FACTS if it.sign in (Sign.MULTIPLY, Sign.DIVIDE)]
DIVISIONS = [fact for fact in ALL_FACTS if fact.sign is Sign.DIVIDE]
HARD = [fact for fact in PRODUCTS_AND_DIVISIONS if set(parts_of(fact)) <= {6, 7, 8, 9, 12}]


def _lacking(seed: str, facts: Collection[Fact]) -> Playing:
    return Playing(KnowsAllBut(seed, set(facts).__contains__))


def knows_all(seed: str, number: int) -> float:
    return _lacking(seed, ()).random_facts(100).counts.known


def all_but_division(seed: str, number: int) -> float:
    return _lacking(seed, DIVISIONS).random_facts(300).counts.known


def slow(seed: str, number: int) -> float:
    return Playing(Slow(seed)).random_facts(900).counts.by_heart


def quick(seed: str, number: int) -> float:
    return _lacking(seed, ()).random_facts(300).counts.by_heart


def lucky(seed: str, number: int) -> float:
    return Playing(Lucky(seed)).random_facts(900).counts.known


def lucky_on_the_trail(seed: str, number: int) -> float:
    playing = Playing(Lucky(seed))
    playing.visits(TEN_WEEKS_OF_VISITS)
    return sum(map(playing.knowledge.is_finished, STOPS))


def learns_division(seed: str, number: int) -> float:
    playing = _lacking(seed, DIVISIONS).random_facts(600)
    playing.child.learn(DIVISIONS)
    return playing.random_facts(300).counts.known


def forgets_the_tables(seed: str, number: int) -> float:
    playing = _lacking(seed, ()).random_facts(600)
    playing.child.forget(PRODUCTS_AND_DIVISIONS)
    return playing.random_facts(300).counts.known


def count_error(seed: str, number: int) -> float:
    playing = Playing(Child(number % len(STOPS), 1, seed))
    playing.visits(10)
    return playing.counts.known - sum(map(playing.child.knows, ALL_FACTS))


def _gain(playing: Playing) -> int:
    return len(playing.knowledge.learnt_since(1, playing.child.today))


def no_learning(seed: str, number: int) -> float:
    playing = Playing(Child(number % len(STOPS), 0, seed))
    playing.visits(TEN_WEEKS_OF_VISITS)
    return _gain(playing)


def learning(seed: str, number: int) -> float:
    """Plays until the child truly knows 60 facts that they did not know at the start."""
    playing = Playing(Child(number % 10, 1, seed))
    unknown = [fact for fact in ALL_FACTS if not playing.child.knows(fact)]
    for _ in range(MOST_VISITS_TO_LEARN):
        playing.visit()
        if sum(map(playing.child.knows, unknown)) >= FACTS_TO_LEARN:
            break
    return _gain(playing)


def learning_in_class(seed: str, number: int) -> float:
    """The child lacks 60 products and divisions. From the second week, lessons teach them three
    between one visit and the next."""
    lacked = Random(seed).sample(PRODUCTS_AND_DIVISIONS, FACTS_TO_LEARN)
    playing = _lacking(seed, lacked)
    playing.visits(5)
    for _ in range(TEN_WEEKS_OF_VISITS - 5):
        playing.child.learn(lacked[:3])
        lacked = lacked[3:]
        playing.visit()
    return _gain(playing)


def missing_family(seed: str, number: int) -> float:
    family = DIVISIONS if number % 2 else STOP_BY_KEY["subtract_over_10"].facts
    playing = _lacking(seed, family)
    playing.visit()
    asks = sum(topic in family for it in playing.visit() for topic in it.item.topics)
    return asks >= ASKS_TO_BE_WORKED_ON


def weak_facts(seed: str, number: int) -> float:
    """A fact is found if the teacher is shown it as often missed after the tenth visit."""
    weak = Random(seed).sample(HARD, 3)
    playing = _lacking(seed, weak)
    playing.visits(10)
    found = often_missed(playing.knowledge, playing.child.today)
    return mean(fact in found for fact in weak)


def summer(seed: str, number: int) -> float:
    """After six weeks of play, the child forgets the 2s and the table that they were working on."""
    playing = Playing(Child(4 + number % 6, 1, seed))
    playing.visits(18)
    playing.child.forget([*STOP_BY_KEY["times_2"].facts, *playing.stop.facts])
    playing.child.wait(SUMMER_DAYS)
    return max(_most_misses_in_a_row(playing.visit()) for _ in range(2))


def _most_misses_in_a_row(visit: Sequence[Answered]) -> int:
    runs = groupby(answered.right for answered in visit)
    return max((len(list(run)) for right, run in runs if not right), default=0)


def _right_first_time(places: range, pace: float) -> Measure:
    def measure(seed: str, number: int) -> float:
        playing = Playing(Child(places[number % len(places)], pace, seed))
        return 100 * mean(answered.right for answered in playing.visits(10))

    return measure


weak = _right_first_time(range(6), 0.7)
middling = _right_first_time(range(6, 14), 1)
strong = _right_first_time(range(14, 20), 1.4)


def placing(seed: str, number: int) -> float:
    """How many stops the child is from the first that they truly have work at, after two visits."""
    playing = Playing(Child(number % len(STOPS), 0, seed))
    playing.visits(2)
    with_facts = [stop for stop in STOPS if stop.facts]
    to_do = (it for it in with_facts if mean(map(playing.child.knows, it.facts)) < 0.8)
    true = next(to_do, STOPS[-1])
    low, high = sorted((true.number, playing.stop.number))
    return sum(low <= stop.number < high for stop in with_facts)


def choosing_time(seed: str, number: int) -> float:
    """The mean CPU, in ms, of choosing and dealing an item for a child with a term's history."""
    playing = Playing(Child(number % len(STOPS), 1, seed)).random_facts(1000)
    knowledge, stop, today = playing.knowledge, playing.stop, playing.child.today
    visit: list[Answered] = []
    spent = 0.0
    while True:
        began = time.process_time()
        item = next_item(knowledge, stop, visit, today=today, chance=playing.chance)
        spent += time.process_time() - began
        if not item:
            return 1000 * spent / len(visit)
        visit.append(playing.play(item))

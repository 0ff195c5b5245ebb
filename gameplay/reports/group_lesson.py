"""Five minutes' teaching for one group: a way to their facts, and work that needs it."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from gameplay.engine.dice import Hand
from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS, Fact, fact_in
from gameplay.engine.focus import Focus
from gameplay.engine.learning import FIRST_STOP, Stop
from gameplay.engine.reach import Reach
from gameplay.engine.rules import SCHOOL
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play, plays
from gameplay.engine.ways import Way, Working, best_way_for_all, ways_to

from .children import Child
from .teaching_groups import TeachingGroup

FACTS_ON_PAPER, HANDS = 6, 2
DEALS_TO_TRY = 10


@dataclass(frozen=True)
class GroupLesson:
    group: TeachingGroup
    # The same way to several facts. The first is shown, and the next is done together.
    ways: list[Way]
    # Each hand's best score can be reached only through a fact that has this way.
    hands: list[tuple[Hand, Play]]

    @property
    def way(self) -> Way:
        return self.ways[0]

    @property
    def slides(self) -> list[tuple[bool, Working]]:
        """Each step in turn, with whether the children are to answer it."""
        together = self.ways[:2][-1]
        return [
            (is_theirs, Working(way, done))
            for is_theirs, way in ((False, self.way), (True, together))
            for done in range(len(way.steps) + 1)
        ]

    @property
    def example(self) -> Working:
        return Working(self.way, len(self.way.steps))

    @property
    def on_paper(self) -> list[Working]:
        return [Working(way) for way in self.ways[1:] or self.ways]

    @property
    def stop(self) -> Stop:
        """Where the Trail asks these facts."""
        fact = fact_in(self.way.fact)
        assert fact is not None
        return self.group.stop or FIRST_STOP[fact]

    def has_reached_it(self, child: Child) -> bool:
        """Moving any other child there would pass over work that they still need."""
        return (child.stop or child.knowledge.current_stop(child.day)).number >= self.stop.number


def group_lesson(group: TeachingGroup) -> GroupLesson:
    """Choose the way that suits the most of the group's facts. The group must have some."""
    children = list(group.shown_by)
    knowledge, today = [child.knowledge for child in children], children[0].day
    table = group.stop.times_table if group.stop else None
    best = [best_way_for_all(_laid(fact), knowledge, today, table) for fact in group.facts]
    # A lesson on the 7s is not to be about doubling, even if 2 × 7 is among their misses.
    best = [way for way in best if table and way.table in (table, None)] or best
    keys = [way.key for way in best]
    key = max(best, key=lambda way: (not way.is_a_start, keys.count(way.key))).key
    # The easiest fact shows too little of a way, and the hardest is no place to begin.
    by_size = sorted((way for way in best if way.key == key), key=lambda way: way.fact.result)
    by_size = [way for way in by_size if _has_unlike_parts(way)] or by_size
    first = by_size[len(by_size) // 2]
    nearest = sorted(ALL_FACTS, key=lambda fact: abs(fact.answer - int(first.fact.result)))
    candidates = dict.fromkeys([*group.facts, *(group.stop.facts if group.stop else ()), *nearest])
    alike = (way for fact in candidates for way in ways_to(_laid(fact)) if way.key == first.key)
    ways = [first, *(way for way in alike if way.fact != first.fact)][:FACTS_ON_PAPER]
    needing = (hand for way in ways for hand in _a_hand_that_needs(way))
    hands = [(hand, best_play(hand, SCHOOL)) for hand in islice(needing, HANDS)]
    return GroupLesson(group, ways, hands)


def _laid(fact: Fact) -> Step:
    """A sum is laid with its larger number first, as its steps are."""
    if fact.sign is Sign.ADD:
        return Step(max(fact.left, fact.right), fact.sign, min(fact.left, fact.right))
    return fact.step


def _has_unlike_parts(way: Way) -> bool:
    """When 2 cracks into 1 and 1, a child can't see which part goes where."""
    return not way.crack or len(set(way.crack.parts)) > 1


def _a_hand_that_needs(way: Way) -> list[Hand]:
    """Return one hand whose every best play needs this way, if one turns up.

    Another fact of the same stop and way will do, as (13 − 8) − 4 can always be (13 − 4) − 8.
    """
    fact = fact_in(way.fact)
    assert fact is not None
    alike = {
        it for it in FIRST_STOP[fact].facts if any(its.key == way.key for its in ways_to(it.step))
    }
    # Seeded, so that the paper has the hands that the projector showed.
    chance = Random(f"a lesson on {fact}")
    for _ in range(DEALS_TO_TRY):
        hand = Focus.of_facts([fact]).deal(fact, SCHOOL, chance, Reach(largest=144))
        lowest = best_play(hand, SCHOOL).points
        best = [play.equation for play in plays(hand, SCHOOL) if play.points == lowest]
        if best and all(it and alike & set(map(fact_in, it.steps)) for it in best):
            return [hand]
    return []

"""How much a topic is worth asking now. docs/learning.md explains each term."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from math import sqrt

from ..equation import Step
from ..faces import Sign
from ..facts import ALL_FACTS, Fact, fact_in
from ..learning import FIRST_STOP, STOPS, Knowledge, Stop, Topic
from ..learning.estimates import Outlook
from ..learning.hardness import HARDNESS
from ..learning.memory import MISSED, Memory
from ..learning.stops import FIRST_TABLE
from .items import Answered

# The weight of each term.
TEACHES, TELLS, DUE, OWED, SUCCESS, STALE = 1.2, 0.8, 1.2, 0.6, 4.2, 0.7

# Teaching, telling and being due count for this much less with each stop ahead.
EACH_STOP_AHEAD = 0.5
# What a stop's first fact tells, beyond its own doubt. It falls with each one right there.
UNTRIED, EACH_RIGHT = 1.5, 0.55
VERY_LIKELY = 0.75
# A fact that has never been missed is this much less due than one that has.
NEVER_MISSED = 0.05
# The shares of a visit owed to its stop, to a stop without facts, and to this week's tables.
STOP_SHARE, WIDER_STOP_SHARE, TABLES_SHARE = 1 / 2, 1 / 3, 1 / 3
# A child who is still at the sums is ready for a table if they would get this much of it right.
READY_FOR_A_TABLE = 0.6
# The need of a success grows with the visit's misses over this share, and with misses in a row.
EASY_SHARE_OF_MISSES, EACH_MISS_OVER, EACH_MISS_IN_A_ROW = 0.13, 0.3, 0.3
# Nothing is more of a success for being likelier than this to be known.
SURE_SUCCESS = 0.95
# A success counts for this much if its sign was just missed, and again for each fact of its stop,
# after the first, that is still missed in this visit.
LIKE_A_MISS = 0.85
ITEMS_BEFORE_ASKING_AGAIN, MOST_ASKS_OF_A_FACT = 3, 3
# The easier half of a stop is beneath a child who is this many stops further on.
FAR_BEHIND = 6
# Far outside the other terms, so that they act as rules and still leave something to ask.
TOO_STALE, LEFT_OUT = 50.0, -100.0

_PRODUCT_OF: dict[Topic, Fact | None] = {
    fact: fact_in(Step(fact.answer, Sign.MULTIPLY, fact.right))
    for fact in ALL_FACTS
    if fact.sign is Sign.DIVIDE
}
_NEW_AT = {stop: [topic for topic in stop.topics if FIRST_STOP[topic] is stop] for stop in STOPS}
_EASIER_HALVES = {
    fact
    for stop in STOPS
    for fact in sorted(stop.facts, key=HARDNESS.__getitem__)[: len(stop.facts) // 2]
    if FIRST_STOP[fact] is stop
}


class Moment:
    """What the chooser knows of a child and their visit when it picks the next question."""

    def __init__(
        self,
        knowledge: Knowledge,
        stop: Stop | None,
        visit: Sequence[Answered],
        today: int,
        tables: Collection[int] = (),
    ) -> None:
        self.knowledge, self.today, self.visit = knowledge, today, visit
        self._outlooks: dict[Topic, Outlook] = {}
        self._tried: dict[Stop, int] = {}
        self.is_a_first_visit = stop is None
        self.stop = stop or knowledge.current_stop(today)
        asked = [(topic, it) for it in visit for topic in it.item.topics]
        self.asks = Counter(topic for topic, _ in asked)
        self.just_asked = {topic for topic, _ in asked[-ITEMS_BEFORE_ASKING_AGAIN:]}
        latest = dict(asked)
        self.unmended = {topic for topic, it in latest.items() if it.item.had_help or not it.right}
        self.unmended_at = Counter(FIRST_STOP.get(topic) for topic in self.unmended)
        run = list(takewhile(lambda it: not it.right, reversed(visit)))
        self.need_of_a_success = _need_of_a_success(visit, len(run))
        self.signs_just_missed = {_sign_of(topic) for it in run for topic in it.item.topics}

        this_weeks = {
            fact
            for it in STOPS
            if it.times_table in tables and self._is_ready_for(it)
            for fact in it.facts
        }
        own = set(self.stop.topics)
        share_of_stop = STOP_SHARE if self.stop.facts else WIDER_STOP_SHARE
        self.owed: set[Topic] = set()
        for topics, share in ((own, share_of_stop if stop else 0), (this_weeks, TABLES_SHARE)):
            if sum(self.asks[topic] for topic in topics & latest.keys()) < share * (len(visit) + 1):
                self.owed |= topics
        self.own_topics = own | this_weeks
        # Once this week's tables have had their share, they are only as near as their stop.
        self.set_work = own | self.owed

    def outlook(self, topic: Topic) -> Outlook:
        if topic not in self._outlooks:
            self._outlooks[topic] = self.knowledge.outlook(topic, self.today)
        return self._outlooks[topic]

    def tried(self, stop: Stop) -> int:
        """Count the stop's new topics that were right when they were last asked."""
        if stop not in self._tried:
            self._tried[stop] = sum(self.knowledge.memory(it).just_right for it in _NEW_AT[stop])
        return self._tried[stop]

    def score(self, topic: Topic) -> float:
        if self.is_beneath(topic):
            return LEFT_OUT
        memory, belief, doubt = self.outlook(topic)
        behind = self.stop.number - FIRST_STOP[topic].number
        nearness = self._nearness(topic, behind)
        teaches = nearness * (1 - belief) * sqrt(belief)
        untried = 0 if memory.recent else self._untried(topic, belief)
        tells = max(nearness, belief**2) * (doubt + untried * max(belief, doubt))
        asks = self.asks.get(topic, 0)
        return (
            TEACHES * teaches
            + TELLS * tells
            + DUE * nearness * self._due(memory)
            + OWED * (topic in self.owed)
            + SUCCESS * self.need_of_a_success * self._success(topic, belief, nearness)
            - (STALE * self._staleness(topic, asks) if asks else 0)
        )

    def is_beneath(self, topic: Topic) -> bool:
        """Whether it is far too easy to ask of a child at this stop."""
        if topic not in _EASIER_HALVES or self.stop.number - FIRST_STOP[topic].number < FAR_BEHIND:
            return False
        return not (topic in self.set_work or self.knowledge.memory(topic).is_a_weak_spot)

    def _untried(self, topic: Topic, belief: float) -> float:
        """How much a fact that has never been asked would tell of its stop.

        An easy one that the child very likely knows tells less: 11 − 1 says little of 15 − 8.
        """
        is_too_easy = topic in _EASIER_HALVES and belief >= VERY_LIKELY
        return UNTRIED * EACH_RIGHT ** (self.tried(FIRST_STOP[topic]) + is_too_easy)

    def _nearness(self, topic: Topic, behind: int) -> float:
        """Return a weight that falls the further ahead of the child's stop a topic lies.

        A division lies one stop further ahead while its product is not known.
        """
        ahead = 0 if behind >= 0 or topic in self.set_work else -behind
        if (product := _PRODUCT_OF.get(topic)) and self.outlook(product).belief < 0.5:
            ahead += 1
        return EACH_STOP_AHEAD**ahead

    def _success(self, topic: Topic, belief: float, nearness: float) -> float:
        """Return how likely the child is to get the topic right now.

        Today's misses lower this faster than they lower the model's chance. A topic from a later
        stop counts only if the child very likely knows it.
        """
        like_misses = max(self.unmended_at[FIRST_STOP[topic]] - 1, 0)
        like_misses += _sign_of(topic) in self.signs_just_missed
        return min(belief, SURE_SUCCESS) * max(nearness, belief) * LIKE_A_MISS**like_misses

    def _due(self, memory: Memory) -> float:
        """Return how far the topic is due to be asked again.

        A miss is due at once. After that the wait doubles with each day that it is right.
        """
        if not memory.recent:
            return 0
        if memory.just_missed:
            return 1
        waited = min(abs(self.today - memory.day) / 2**memory.days_right, 1)
        return waited if memory.lacked or MISSED in memory.recent else waited * NEVER_MISSED

    def _staleness(self, topic: Topic, asks: int) -> float:
        """Return how much to take off because this visit has already asked the topic.

        A miss may come back after a few items.
        """
        if not isinstance(topic, Fact):
            return 0 if topic in self.owed else asks / MOST_ASKS_OF_A_FACT
        if topic in self.just_asked or asks >= MOST_ASKS_OF_A_FACT:
            return TOO_STALE
        return 0 if topic in self.unmended else asks

    def _is_ready_for(self, table: Stop) -> bool:
        if self.stop.number >= FIRST_TABLE.number:
            return True
        products = [fact for fact in table.facts if fact.sign is Sign.MULTIPLY]
        chances = [self.knowledge.chance(fact, self.today) for fact in products]
        return sum(chances) >= READY_FOR_A_TABLE * len(chances)


def _need_of_a_success(visit: Sequence[Answered], misses_in_a_row: int) -> float:
    misses = sum(not it.right for it in visit)
    over = max(misses - EASY_SHARE_OF_MISSES * len(visit), 0)
    return min(EACH_MISS_OVER * over, 1) + EACH_MISS_IN_A_ROW * misses_in_a_row


def _sign_of(topic: Topic) -> Sign | None:
    return topic.sign if isinstance(topic, Fact) else None

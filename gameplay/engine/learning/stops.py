"""The Trail's stops, in order."""

from dataclasses import dataclass
from itertools import count

from ..faces import Sign
from ..facts import ALL_FACTS, Fact
from .hardness import HARDNESS
from .topics import Topic, Wider, parts_of


@dataclass(frozen=True, eq=False)
class Stop:
    """One stop on the Trail. It teaches either facts, easiest first, or one wider topic."""

    key: str
    number: int
    facts: tuple[Fact, ...] = ()
    topic: Wider | None = None
    times_table: int | None = None

    def __repr__(self) -> str:
        return f"<Stop {self.key}>"

    @property
    def is_endless(self) -> bool:
        """Say whether this is the last stop, whose puzzles nobody finishes."""
        return self.topic is Wider.TRICKY

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (self.topic,) if self.topic else self.facts


def easiest_first(sign: Sign) -> list[Fact]:
    return sorted((fact for fact in ALL_FACTS if fact.sign is sign), key=HARDNESS.__getitem__)


_numbers = count()


def _sums(key: str, sign: Sign, *, over_ten: bool) -> Stop:
    facts = (fact for fact in easiest_first(sign) if (sum(parts_of(fact)) > 10) == over_ten)
    return Stop(key, next(_numbers), tuple(facts))


def _times(table: int) -> Stop:
    products = (fact for fact in easiest_first(Sign.MULTIPLY) if table in parts_of(fact))
    divisions = (fact for fact in easiest_first(Sign.DIVIDE) if fact.right == table)
    return Stop(f"times_{table}", next(_numbers), (*products, *divisions), times_table=table)


def _wider(topic: Wider) -> Stop:
    return Stop(topic.value, next(_numbers), topic=topic)


STOPS = (
    _sums("add_within_10", Sign.ADD, over_ten=False),
    _sums("subtract_within_10", Sign.SUBTRACT, over_ten=False),
    _sums("add_over_10", Sign.ADD, over_ten=True),
    _sums("subtract_over_10", Sign.SUBTRACT, over_ten=True),
    *map(_times, (2, 10, 5, 3, 4, 8)),
    _wider(Wider.ZERO_AND_ONE),
    _wider(Wider.BRACKETS),
    *map(_times, (6, 9, 7, 11, 12)),
    _wider(Wider.TWO_DIGIT_ADDING),
    _wider(Wider.TWO_DIGIT_TIMES),
    _wider(Wider.TRICKY),
)
STOP_BY_KEY = {stop.key: stop for stop in STOPS}
FIRST_TABLE = next(stop for stop in STOPS if stop.times_table)
# Where the Trail first teaches each topic. 7 × 8 is at two stops, and first at the eights.
FIRST_STOP: dict[Topic, Stop] = {topic: stop for stop in STOPS[::-1] for topic in stop.topics}

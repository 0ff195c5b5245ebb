"""School years, and the Trail's stops that a class should have reached by the end of each.

England's Year and the US grade are two names for an age, but the two curricula teach the facts in
different years.

>>> year = YEAR_BY_KEY["year_3"]
>>> year.age, [stop.times_table for stop in year.new_stops]
(7, [3, 4, 8])
>>> year.next.key, YEAR_BY_KEY["grade_2"].age
('year_4', 7)
"""

from dataclasses import dataclass
from enum import StrEnum

from .dice import CLASSIC, STARTER, TIMES_TABLES, DiceSet
from .facts import Fact
from .learning import STOPS, Stop
from .learning.topics import parts_of


class Curriculum(StrEnum):
    ENGLAND = "year"
    COMMON_CORE = "grade"


_WITHIN_10 = ("add_within_10", "subtract_within_10")
_OVER_10 = ("add_over_10", "subtract_over_10")

# The stops that are new in each year. Stops that have no facts, such as brackets, are in none.
_NEW_STOPS: dict[Curriculum, dict[int, tuple[str, ...]]] = {
    # The national curriculum in England, mathematics programmes of study (2014). Year 1 only uses
    # number bonds, and we ask for those within 10. Year 2 recalls sums and differences to 20.
    # Years 2 to 4 each name their times tables, with the divisions.
    Curriculum.ENGLAND: {
        1: _WITHIN_10,
        2: (*_OVER_10, "times_2", "times_5", "times_10"),
        3: ("times_3", "times_4", "times_8"),
        4: ("times_6", "times_7", "times_9", "times_11", "times_12"),
    },
    # The Common Core standards 1.OA.6, 2.OA.2 and 3.OA.7. They never ask for the 11s or the 12s.
    Curriculum.COMMON_CORE: {
        1: _WITHIN_10,
        2: _OVER_10,
        3: tuple(f"times_{table}" for table in range(2, 11)),
    },
}
_LARGEST_FACTOR = {Curriculum.ENGLAND: 12, Curriculum.COMMON_CORE: 10}
_AGE_IN_THE_FIRST_YEAR = {Curriculum.ENGLAND: 5, Curriculum.COMMON_CORE: 6}
_OLDEST = 13
# Dice that multiply can ask any small product, so a year needs more tables than the 2s, 5s and 10s.
_MOST_TABLES_FOR_STARTER_DICE = 3


@dataclass(frozen=True)
class Year:
    curriculum: Curriculum
    number: int

    @property
    def key(self) -> str:
        return f"{self.curriculum}_{self.number}"

    @property
    def age(self) -> int:
        """How old its children are when it begins."""
        return _AGE_IN_THE_FIRST_YEAR[self.curriculum] + self.number - 1

    @property
    def next(self) -> "Year":
        """The year after this one. The last is followed by itself."""
        return Year(self.curriculum, self.number + 1) if self.age < _OLDEST else self

    @property
    def new_stops(self) -> tuple[Stop, ...]:
        """The stops that this year adds, in the Trail's order."""
        keys = _NEW_STOPS[self.curriculum].get(self.number, ())
        return tuple(stop for stop in STOPS if stop.key in keys)

    @property
    def stops(self) -> tuple[Stop, ...]:
        """The stops of this year and of all before it, in the Trail's order."""
        so_far = [Year(self.curriculum, number) for number in range(1, self.number + 1)]
        return tuple(stop for stop in STOPS if any(stop in year.new_stops for year in so_far))

    @property
    def earlier_stops(self) -> tuple[Stop, ...]:
        return tuple(stop for stop in self.stops if stop not in self.new_stops)

    @property
    def facts(self) -> tuple[Fact, ...]:
        """The facts that a child should know by the end of this year."""
        largest = _LARGEST_FACTOR[self.curriculum]
        asked_for = {
            fact
            for stop in self.stops
            for fact in stop.facts
            if not stop.times_table or max(parts_of(fact)) <= largest
        }
        return tuple(sorted(asked_for))

    @property
    def dice(self) -> DiceSet:
        """The dice that suit it: only + and − at first, and up to 12 once it has the 7s."""
        tables = [stop.times_table for stop in self.stops if stop.times_table]
        if len(tables) <= _MOST_TABLES_FOR_STARTER_DICE:
            return STARTER
        return TIMES_TABLES if 7 in tables else CLASSIC


YEARS = tuple(
    Year(curriculum, number)
    for curriculum, first_age in _AGE_IN_THE_FIRST_YEAR.items()
    for number in range(1, _OLDEST - first_age + 2)
)
YEAR_BY_KEY = {year.key: year for year in YEARS}

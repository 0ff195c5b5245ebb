"""Where a first visit starts: with what is usual in the child's year.

The year only steers which questions are asked. It is no part of what is kept about the child, so
it can never show as a fact known or a gain, and a change of year leaves nothing to rebuild.
"""

from statistics import fmean

from ..learning import STOPS, Knowledge, Stop
from ..learning.hardness import HARDNESS
from ..learning.model import KNOWN_FROM
from ..years import Year

# Once a curriculum has no new facts, a child is expected to be this much surer of them each year.
EACH_LATER_YEAR, HIGHEST_LEVEL = 0.5, 2.5


def usual_level(year: Year) -> float:
    """The level of a child who knows about half of the facts that are new in this year."""
    new_facts = [fact for stop in year.new_stops for fact in stop.facts]
    if new_facts:
        return fmean(HARDNESS[fact] for fact in new_facts)
    year_before = Year(year.curriculum, year.number - 1)
    return min(usual_level(year_before) + EACH_LATER_YEAR, HIGHEST_LEVEL)


def expected_in(year: Year, knowledge: Knowledge, today: int) -> Knowledge:
    """Return a copy that also allows for the child's year. Each answer makes that count for less.

    Its current stop is the first that such a child is unlikely to know. Before any answer the
    year is ignored, so that every child's very first question is an easy one.
    """
    expected = knowledge.copy()
    if knowledge.answers:
        expected.ratings.start_from(usual_level(year))
        to_learn = (stop for stop in STOPS if not _seems_to_know(expected, stop, today))
        expected.keep({}, reached=next(to_learn))
    return expected


def _seems_to_know(knowledge: Knowledge, stop: Stop, today: int) -> bool:
    """Say whether the child probably knows this stop's facts.

    A stop without facts, such as brackets, is never assumed to be known.
    """
    chances = [knowledge.chance(fact, today) for fact in stop.facts]
    return bool(chances) and fmean(chances) >= KNOWN_FROM

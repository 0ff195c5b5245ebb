"""The questions of a check, and how far luck can move its mark. See docs/checks.md.

>>> from random import Random
>>> paper = paper_named("tables")
>>> questions = paper.questions(Random(1))
>>> len(questions), paper.seconds, questions[0].left
(28, 6, 1)
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import product
from math import sqrt
from statistics import fmean

from .dice import Chance
from .equation import Step
from .faces import Sign
from .facts import FACTORS, Fact, fact_in
from .learning.hardness import HARDNESS
from .years import YEAR_BY_KEY, Year

PRACTICE_QUESTIONS, QUESTIONS = 3, 25
TABLES_CHECK = "tables"
# This many sets of questions are drawn. A sitting gets the one nearest to the usual hardness.
DRAWS = 20
# Luck moves a mark by more than this many standard errors one time in twenty.
STANDARD_ERRORS = 1.96


def _fact(question: Step) -> Fact:
    fact = fact_in(question)
    assert fact is not None
    return fact


def hardness_of(questions: Iterable[Step]) -> float:
    return fmean(HARDNESS[_fact(question)] for question in questions)


class Paper:
    """One form of check. Marks can be compared only between sittings of the same paper."""

    # The time for each question, or None if there is no limit, and the rest between two.
    seconds: int | None = None
    seconds_between = 0.4
    # Every question that it may ask, and the mean hardness of a sitting.
    pool: Sequence[Step]
    usual_hardness: float

    def questions(self, chance: Chance, last_time: Collection[Step] = ()) -> list[Step]:
        """Draw the practice questions and then the marked ones, avoiding those in `last_time`."""
        draws = (self._draw(chance, set(last_time)) for _ in range(DRAWS))
        marked = min(draws, key=lambda draw: abs(hardness_of(draw) - self.usual_hardness))
        marked = chance.sample(marked, len(marked))
        return [*chance.sample(self._for_practice(marked), PRACTICE_QUESTIONS), *marked]

    def stand_in(self, question: Step, used: Iterable[Step]) -> Step:
        """Find the unused question that is most like this one, to ask in its place."""
        taken, hardness = set(map(fact_in, used)), hardness_of([question])
        free = (it for it in self._alike(question) if _fact(it) not in taken)
        return min(free, key=lambda it: abs(hardness_of([it]) - hardness), default=question)

    def _alike(self, question: Step) -> list[Step]:
        """List the questions that may stand in for this one."""
        return [other for other in self.pool if other.sign is question.sign]

    def _draw(self, chance: Chance, avoided: set[Step]) -> list[Step]:
        """Draw one set of marked questions."""
        raise NotImplementedError

    def _for_practice(self, marked: list[Step]) -> list[Step]:
        """List some easy questions that are not among the marked ones."""
        raise NotImplementedError


class YearsFacts(Paper):
    """A sample of a year's facts.

    They are sorted by sign and hardness and cut into bands. Each band gives one question.
    """

    def __init__(self, year: Year) -> None:
        in_order = sorted(year.facts, key=lambda fact: (fact.sign, HARDNESS[fact]))
        self.pool = pool = [fact.step for fact in in_order]
        cuts = [len(pool) * band // QUESTIONS for band in range(QUESTIONS + 1)]
        self.bands = [pool[cuts[band] : cuts[band + 1]] for band in range(QUESTIONS)]
        self.usual_hardness = fmean(map(hardness_of, self.bands))

    def _draw(self, chance: Chance, avoided: set[Step]) -> list[Step]:
        fresh = ([it for it in band if it not in avoided] or band for band in self.bands)
        return [chance.choice(band) for band in fresh]

    def _for_practice(self, marked: list[Step]) -> list[Step]:
        others = (question for question in self.pool if question not in marked)
        return sorted(others, key=lambda it: hardness_of([it]))[: 2 * PRACTICE_QUESTIONS]


class TablesCheck(Paper):
    """A rehearsal of England's multiplication tables check.

    Its framework gives each table a range of questions. Every sitting here takes the middle of each
    range, for the first number and for the second, so that sittings are alike.
    """

    seconds = 6
    seconds_between = 3
    QUESTIONS_FROM = {2: 1, 3: 2, 4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 3, 10: 1, 11: 2, 12: 3}

    def __init__(self) -> None:
        self.numbers = [table for table, count in self.QUESTIONS_FROM.items() for _ in range(count)]
        self.pool = _products(FACTORS)
        self.usual_hardness = hardness_of(_products(self.numbers))

    def _alike(self, question: Step) -> list[Step]:
        return [other for other in self.pool if other.left == question.left]

    def _draw(self, chance: Chance, avoided: set[Step]) -> list[Step]:
        taken = {(question.left, question.right) for question in avoided}
        # About one try in three works. If none does, last time's questions are allowed again.
        for _ in range(200):
            if pairs := self._pair_up(chance, set(taken)):
                return [Step(first, Sign.MULTIPLY, second) for first, second in pairs]
        return self._draw(chance, set())

    def _pair_up(self, chance: Chance, taken: set[tuple[object, object]]) -> list[tuple[int, int]]:
        """Pair each first number with a second, so that no question is repeated or reversed.

        The result is empty if the numbers that are left can't be paired.
        """
        seconds, pairs = list(self.numbers), []
        for first in chance.sample(self.numbers, QUESTIONS):
            free = [second for second in seconds if (first, second) not in taken]
            if not free:
                return []
            seconds.remove(second := chance.choice(free))
            taken |= {(first, second), (second, first)}
            pairs.append((first, second))
        return pairs

    def _for_practice(self, marked: list[Step]) -> list[Step]:
        return [Step(1, Sign.MULTIPLY, number) for number in FACTORS]


def _products(numbers: Sequence[int]) -> list[Step]:
    return [Step(first, Sign.MULTIPLY, second) for first, second in product(numbers, repeat=2)]


@cache
def paper_named(key: str) -> Paper:
    """Return the paper whose key is `TABLES_CHECK`, or a year's key."""
    return TablesCheck() if key == TABLES_CHECK else YearsFacts(YEAR_BY_KEY[key])


def change_by_chance(marks: Collection[tuple[int, int]]) -> float:
    """Return how far luck could move these children's mean. `marks` has each child's two marks.

    Each answer is treated as a toss of a coin, weighted by that child's marks. Two right answers
    and two wrong ones are added, so that even full marks twice leave some doubt.

    >>> round(change_by_chance([(12, 13)]), 1), round(change_by_chance([(12, 13)] * 25), 1)
    (6.9, 1.4)
    """
    shares = ((before + after + 2) / (2 * QUESTIONS + 4) for before, after in marks)
    variance = sum(2 * QUESTIONS * share * (1 - share) for share in shares)
    return STANDARD_ERRORS * sqrt(variance) / len(marks)


# The most that luck could move one child's mark. It moves middling marks furthest.
MOST_BY_CHANCE = int(change_by_chance([(0, QUESTIONS)]))

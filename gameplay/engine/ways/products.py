"""The ways to the facts of multiplying and dividing. Each is drawn as rows of an array.

Each table is reached only from those before it in 10, 2, 5, 3, 4, 11, 6, 8, 9, 7, 12. So no fact
can depend on itself, whichever of its dice is cracked.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from plumbing.refusals import gettext_noop

from ..equation import Step
from ..faces import Sign
from .way import (
    ARRIVING,
    FIRST,
    FOUND,
    LEAVING,
    PLAIN,
    SECOND,
    WAITING,
    Counters,
    Crack,
    LedStep,
    Method,
    Way,
    rows_of,
    start,
)


def ways_to_a_product(fact: Step) -> Iterator[Way]:
    """Give the ways to a product. Either die can be the number of rows, which is cracked."""
    left, right = int(fact.left), int(fact.right)
    pairs = list(dict.fromkeys([(left, right), (right, left)]))
    # Nobody cracks the 7 of 7 × 10 or of 7 × 2.
    easy = [pair for pair in pairs if pair[0] == 10] or [pair for pair in pairs if pair[0] == 2]
    for rows, each in easy or pairs:
        for way in _WAYS_BY_TABLE[rows]:
            yield replace(way(fact, rows, each), table=rows)


def ways_to_a_division(fact: Step) -> Iterator[Way]:
    whole, each, rows = int(fact.left), int(fact.right), int(fact.result)
    step = LedStep(
        Step(each, Sign.MULTIPLY, rows),
        gettext_noop("Think of times. How many rows of %(each)s make %(whole)s?"),
        rows_of(each, *(Counters(1, FIRST, ARRIVING, each * row) for row in range(1, rows + 1))),
        (FIRST, SECOND),
        has_a_gap=True,
    )
    yield Way(Method.THINK_OF_THE_PRODUCT, fact, (step,), {"each": each, "whole": whole})


def _count_in_rows(fact: Step, table: int, rows: int) -> Way:
    counted = (Counters(1, FIRST, label=table * row) for row in range(1, rows))
    picture = rows_of(table, *counted, Counters(1, SECOND, ARRIVING))
    says = gettext_noop("Count the rows in %(table)ss. What comes last?")
    return start(Method.COUNT_IN_ROWS, fact, says, picture, table=table)


def _add_it_twice(fact: Step, rows: int, each: int) -> Way:
    step = LedStep(
        Step(each, Sign.ADD, each),
        gettext_noop("Two rows of %(each)s is double %(each)s."),
        rows_of(each, Counters(1, FIRST, label=each), Counters(1, SECOND, ARRIVING, each)),
        (FIRST, SECOND),
    )
    return Way(Method.DOUBLE, fact, (step,), {"each": each}, Crack(2, (1, 1)))


def _double(fact: Step, rows: int, each: int) -> Way:
    half = rows // 2
    found = half * each
    steps = (
        LedStep(
            Step(half, Sign.MULTIPLY, each),
            gettext_noop("%(rows)s is double %(half)s. Start with %(half)s rows of %(each)s."),
            rows_of(each, Counters(half, FIRST), Counters(half, SECOND, WAITING)),
            (FIRST, PLAIN),
        ),
        LedStep(
            Step(found, Sign.ADD, found),
            gettext_noop("Now double it."),
            rows_of(
                each, Counters(half, FIRST, label=found), Counters(half, SECOND, ARRIVING, found)
            ),
            (FOUND, SECOND),
        ),
    )
    numbers = {"rows": rows, "half": half, "each": each}
    return Way(Method.DOUBLE, fact, steps, numbers, Crack(rows, (half, half)))


def _halve_the_tens(fact: Step, rows: int, each: int) -> Way:
    steps = (
        LedStep(
            Step(10, Sign.MULTIPLY, each),
            gettext_noop("5 is half of 10. Start with 10 rows of %(each)s."),
            rows_of(each, Counters(10, FIRST)),
            (FIRST, PLAIN),
        ),
        LedStep(
            Step(10 * each, Sign.DIVIDE, 2),
            gettext_noop("Now keep half of it."),
            rows_of(each, Counters(5, FIRST), Counters(5, SECOND, LEAVING)),
            (FOUND, SECOND),
        ),
    )
    crack = Crack(rows, (10, 2), Sign.DIVIDE)
    return Way(Method.HALVE_THE_TENS, fact, steps, {"each": each}, crack)


def _one_more(fact: Step, rows: int, each: int) -> Way:
    known = rows - 1
    found = known * each
    steps = (
        LedStep(
            Step(known, Sign.MULTIPLY, each),
            gettext_noop("%(rows)s is %(known)s and 1. Start with %(known)s rows of %(each)s."),
            rows_of(each, Counters(known, FIRST), Counters(1, SECOND, WAITING)),
            (FIRST, PLAIN),
        ),
        LedStep(
            Step(found, Sign.ADD, each),
            gettext_noop("Now add one more row of %(each)s."),
            rows_of(each, Counters(known, FIRST, label=found), Counters(1, SECOND, ARRIVING, each)),
            (FOUND, SECOND),
        ),
    )
    numbers = {"rows": rows, "known": known, "each": each}
    return Way(Method.ONE_MORE, fact, steps, numbers, Crack(rows, (known, 1)))


def _one_fewer(fact: Step, rows: int, each: int) -> Way:
    known = rows + 1
    steps = (
        LedStep(
            Step(known, Sign.MULTIPLY, each),
            gettext_noop("%(rows)s is nearly %(known)s. Start with %(known)s rows of %(each)s."),
            rows_of(each, Counters(known, FIRST)),
            (FIRST, PLAIN),
        ),
        LedStep(
            Step(known * each, Sign.SUBTRACT, each),
            gettext_noop("That is one row too many. Take %(each)s away."),
            rows_of(each, Counters(rows, FIRST), Counters(1, SECOND, LEAVING)),
            (FOUND, SECOND),
        ),
    )
    numbers = {"rows": rows, "known": known, "each": each}
    return Way(Method.ONE_FEWER, fact, steps, numbers, Crack(rows, (known, 1), Sign.SUBTRACT))


def split(fact: Step, rows: int, each: int) -> Way:
    """Crack the rows into five, or into their tens, and the rest."""
    known = 5 if rows < 10 else rows // 10 * 10
    rest = rows - known
    found = Counters(known, FIRST, label=known * each)
    steps = (
        LedStep(
            Step(known, Sign.MULTIPLY, each),
            gettext_noop("%(rows)s is %(known)s and %(rest)s. Start with the %(known)s."),
            rows_of(each, Counters(known, FIRST), Counters(rest, SECOND, WAITING)),
            (FIRST, PLAIN),
        ),
        LedStep(
            Step(rest, Sign.MULTIPLY, each),
            gettext_noop("Now do the %(rest)s."),
            rows_of(each, found._replace(doing=WAITING), Counters(rest, SECOND, ARRIVING)),
            (SECOND, PLAIN),
        ),
        LedStep(
            Step(known * each, Sign.ADD, rest * each),
            gettext_noop("Put the two parts together."),
            rows_of(each, found, Counters(rest, SECOND, label=rest * each)),
            (FOUND, FOUND),
        ),
    )
    numbers = {"rows": rows, "known": known, "rest": rest}
    return Way(Method.SPLIT, fact, steps, numbers, Crack(rows, (known, rest)))


_WAYS_BY_TABLE: dict[int, tuple[Callable[[Step, int, int], Way], ...]] = {
    2: (_add_it_twice, _count_in_rows),
    3: (_one_more,),
    4: (_double, _one_fewer),
    5: (_halve_the_tens, _count_in_rows),
    6: (_one_more, _double),
    7: (split,),
    8: (_double, split),
    9: (_one_fewer, split),
    10: (_count_in_rows,),
    11: (_one_more,),
    12: (split,),
}

"""The ways to the facts of adding and subtracting. Each is drawn in ten-frames."""

from collections.abc import Iterator

from plumbing.refusals import gettext_noop

from ..equation import Step
from ..faces import Sign
from .way import (
    ARRIVING,
    FIRST,
    FOUND,
    GONE,
    LEAVING,
    PLAIN,
    SECOND,
    WAITING,
    Counters,
    Crack,
    LedStep,
    Method,
    Way,
    frames,
    start,
)

MOST_TO_COUNT_ON = 3


def ways_to_a_sum(fact: Step) -> Iterator[Way]:
    small, large = sorted((int(fact.left), int(fact.right)))
    both = frames(Counters(large, FIRST), Counters(small, SECOND, ARRIVING))
    if small + large == 10:
        says = gettext_noop("These two fill the frame. How many is that?")
        yield start(Method.BOND_TO_TEN, fact, says, both)
    elif large == 10:
        says = gettext_noop("A full frame is 10. Add %(small)s more.")
        yield start(Method.TEN_AND_ONES, fact, says, both, small=small)
    elif small == 1:
        says = gettext_noop("Add one more. What comes after %(large)s?")
        yield start(Method.COUNT, fact, says, both, large=large)
    elif small + large <= 5 or small == large <= 5:
        yield start(Method.COUNT, fact, gettext_noop("Count all the dots."), both)
    elif small == large:
        yield _double_the_fives(fact, small)
    else:
        if small + large > 10:
            yield _bridge_ten(fact, large, small)
        if large - small <= 2 and small > 2:
            yield _near_double(fact, large, small)
        if small <= MOST_TO_COUNT_ON:
            yield _count_on(fact, large, small)


def ways_to_a_difference(fact: Step) -> Iterator[Way]:
    whole, taken, left = int(fact.left), int(fact.right), int(fact.result)
    crossed_out = frames(Counters(left), Counters(taken, SECOND, LEAVING))
    if taken == 1 or whole <= 5:
        says = gettext_noop("Take %(taken)s away. Count the dots that are left.")
        yield start(Method.COUNT, fact, says, crossed_out, taken=taken)
    elif taken == 10:
        says = gettext_noop("Take the full frame away. Count the dots that are left.")
        picture = frames(Counters(10, SECOND, LEAVING), Counters(left))
        yield start(Method.TEN_AND_ONES, fact, says, picture)
    elif left == 10:
        says = gettext_noop("Take %(taken)s away. One full frame is left.")
        yield start(Method.TEN_AND_ONES, fact, says, crossed_out, taken=taken)
    else:
        yield _think_of_the_sum(fact, whole, taken)
        if whole > 10:
            yield _back_through_ten(fact, whole, taken)
        if taken <= MOST_TO_COUNT_ON:
            yield _count_back(fact, whole, taken)


def _count_on(fact: Step, large: int, small: int) -> Way:
    first = gettext_noop("Start at %(large)s. Count on one at a time.")
    steps = tuple(
        LedStep(
            Step(large + done, Sign.ADD, 1),
            gettext_noop("And one more.") if done else first,
            frames(
                Counters(large),
                *(Counters(1, _tone(each)) for each in range(done)),
                Counters(1, _tone(done), ARRIVING),
                Counters(small - done - 1, PLAIN, WAITING),
            ),
            (FOUND if done else PLAIN, _tone(done)),
        )
        for done in range(small)
    )
    return Way(Method.COUNT_ON, fact, steps, {"large": large}, Crack(small, (1,) * small))


def _count_back(fact: Step, whole: int, taken: int) -> Way:
    first = gettext_noop("Start at %(whole)s. Count back one at a time.")
    steps = tuple(
        LedStep(
            Step(whole - done, Sign.SUBTRACT, 1),
            gettext_noop("And one fewer.") if done else first,
            frames(
                Counters(whole - done - 1),
                Counters(1, _tone(done), LEAVING),
                *(Counters(1, _tone(each), GONE) for each in reversed(range(done))),
            ),
            (FOUND if done else PLAIN, _tone(done)),
        )
        for done in range(taken)
    )
    return Way(Method.COUNT_BACK, fact, steps, {"whole": whole}, Crack(taken, (1,) * taken))


def _tone(part: int) -> str:
    return (FIRST, SECOND)[part % 2]


def _bridge_ten(fact: Step, large: int, small: int) -> Way:
    to_ten, rest = 10 - large, large + small - 10
    steps = (
        LedStep(
            Step(large, Sign.ADD, to_ten),
            gettext_noop("Move %(to_ten)s across to fill the frame."),
            frames(
                Counters(large),
                Counters(to_ten, FIRST, moved_back=small),
                Counters(rest, SECOND, WAITING),
            ),
            (PLAIN, FIRST),
        ),
        LedStep(
            Step(10, Sign.ADD, rest),
            gettext_noop("Now add %(rest)s more."),
            frames(Counters(large), Counters(to_ten, FIRST), Counters(rest, SECOND, ARRIVING)),
            (FOUND, SECOND),
        ),
    )
    numbers = {"to_ten": to_ten, "rest": rest}
    return Way(Method.BRIDGE_TEN, fact, steps, numbers, Crack(small, (to_ten, rest)))


def _back_through_ten(fact: Step, whole: int, taken: int) -> Way:
    ones = whole - 10
    rest = taken - ones
    steps = (
        LedStep(
            Step(whole, Sign.SUBTRACT, ones),
            gettext_noop("Take %(ones)s away first, to leave a full frame."),
            frames(Counters(10), Counters(ones, FIRST, LEAVING)),
            (PLAIN, FIRST),
        ),
        LedStep(
            Step(10, Sign.SUBTRACT, rest),
            gettext_noop("Now take %(rest)s more away."),
            frames(
                Counters(10 - rest), Counters(rest, SECOND, LEAVING), Counters(ones, FIRST, GONE)
            ),
            (FOUND, SECOND),
        ),
    )
    numbers = {"ones": ones, "rest": rest}
    return Way(Method.BACK_THROUGH_TEN, fact, steps, numbers, Crack(taken, (ones, rest)))


def _near_double(fact: Step, large: int, small: int) -> Way:
    rest = large - small
    # A small double fills both rows of one frame, and a large one has a frame for each half.
    gap = Counters((5 if large <= 5 else 10) - small, None)
    double = (Counters(small), gap, Counters(small, FIRST))
    steps = (
        LedStep(
            Step(small, Sign.ADD, small),
            gettext_noop("This is nearly a double. Double %(small)s first."),
            frames(*double, Counters(rest, SECOND, WAITING)),
            (PLAIN, FIRST),
        ),
        LedStep(
            Step(2 * small, Sign.ADD, rest),
            gettext_noop("Now add %(rest)s more."),
            frames(*double, Counters(rest, SECOND, ARRIVING)),
            (FOUND, SECOND),
        ),
    )
    numbers = {"small": small, "rest": rest}
    return Way(Method.NEAR_DOUBLE, fact, steps, numbers, Crack(large, (small, rest)))


def _double_the_fives(fact: Step, number: int) -> Way:
    rest = number - 5

    def twice(fives: Counters, rests: Counters) -> tuple[Counters, ...]:
        return (fives, rests, Counters(10 - number, None), fives, rests)

    steps = (
        LedStep(
            Step(5, Sign.ADD, 5),
            gettext_noop("Each %(number)s has a 5 in it. Add the fives."),
            frames(*twice(Counters(5, FIRST), Counters(rest, SECOND, WAITING))),
            (FIRST, FIRST),
        ),
        LedStep(
            Step(rest, Sign.ADD, rest),
            gettext_noop("Now add what is left."),
            frames(*twice(Counters(5, FIRST, WAITING), Counters(rest, SECOND, ARRIVING))),
            (SECOND, SECOND),
        ),
        LedStep(
            Step(10, Sign.ADD, 2 * rest),
            gettext_noop("Put the two parts together."),
            frames(Counters(10, FIRST), Counters(2 * rest, SECOND, ARRIVING)),
            (FOUND, FOUND),
        ),
    )
    return Way(Method.DOUBLE_THE_FIVES, fact, steps, {"number": number}, Crack(number, (5, rest)))


def _think_of_the_sum(fact: Step, whole: int, taken: int) -> Way:
    step = LedStep(
        Step(taken, Sign.ADD, whole - taken),
        gettext_noop("Think of adding. %(taken)s and how many more make %(whole)s?"),
        frames(Counters(taken, FIRST), Counters(whole - taken, SECOND, ARRIVING)),
        (FIRST, SECOND),
        has_a_gap=True,
    )
    return Way(Method.THINK_OF_THE_SUM, fact, (step,), {"taken": taken, "whole": whole})

"""What an answer can be about: one of the 342 facts, or something wider."""

from enum import StrEnum

from ..equation import Step, is_whole
from ..faces import Sign
from ..facts import ALL_FACTS, Fact, fact_in
from ..practice import takes_thought


class Wider(StrEnum):
    """The topics that are wider than one fact."""

    ZERO_AND_ONE = "zero_and_one"
    BRACKETS = "brackets"
    # Adding or subtracting past the facts, where one number has a single digit: 80 − 8.
    TENS_AND_ONES = "tens_and_ones"
    TWO_DIGIT_ADDING = "two_digit_adding"
    TWO_DIGIT_TIMES = "two_digit_times"
    # Looking past the obvious, which is what puzzles ask.
    TRICKY = "tricky"


# Each kind of puzzle is a skill of its own, as a child can be good at one and not at another.
PUZZLE_SKILLS = ("hidden_die", "every_way", "keep_or_roll")

Topic = Fact | Wider

ALL_TOPICS: tuple[Topic, ...] = (*ALL_FACTS, *Wider)


def topic_of(step: Step) -> Topic | None:
    """The step's fact, or else its family. A step with a fraction or a negative has neither.

    >>> str(topic_of(Step(8, Sign.MULTIPLY, 7))), str(topic_of(Step(80, Sign.SUBTRACT, 8)))
    ('7 × 8', 'tens_and_ones')
    """
    if fact := fact_in(step):
        return fact
    numbers = (step.left, step.right, step.result)
    if step.divides_by_zero or not all(map(is_whole, numbers)):
        return None
    if not takes_thought(step):
        return Wider.ZERO_AND_ONE
    if step.sign in (Sign.MULTIPLY, Sign.DIVIDE):
        return Wider.TWO_DIGIT_TIMES
    return Wider.TWO_DIGIT_ADDING if min(numbers) >= 10 else Wider.TENS_AND_ONES


def parts_of(fact: Fact) -> tuple[int, int]:
    """The two numbers that are added or multiplied: 7 and 8, for 7 × 8 and for 56 ÷ 8."""
    undoes = fact.sign in (Sign.SUBTRACT, Sign.DIVIDE)
    return (fact.answer if undoes else fact.left), fact.right

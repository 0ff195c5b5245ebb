"""The 342 facts that a child is to know by heart."""

import re
from typing import NamedTuple

from plumbing.refusals import gettext_noop

from .equation import Number, Step
from .faces import Sign
from .refusals import Unreadable
from .typed import plain

ADDENDS = range(1, 11)
FACTORS = range(2, 13)


class Fact(NamedTuple):
    """One of `ALL_FACTS`. In + and × the order doesn't matter, so the smaller number is first.

    It is a tuple because choosing a question looks facts up thousands of times.
    """

    left: int
    sign: Sign
    right: int

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    @property
    def step(self) -> Step:
        return Step(self.left, self.sign, self.right)

    @property
    def answer(self) -> int:
        return int(self.step.result)


ALL_FACTS = (
    *(Fact(a, Sign.ADD, b) for a in ADDENDS for b in ADDENDS if a <= b),
    *(Fact(a + b, Sign.SUBTRACT, b) for b in ADDENDS for a in ADDENDS),
    *(Fact(a, Sign.MULTIPLY, b) for a in FACTORS for b in FACTORS if a <= b),
    *(Fact(a * b, Sign.DIVIDE, b) for b in FACTORS for a in FACTORS),
)
_BY_PARTS: dict[tuple[Number, Sign, Number], Fact] = {
    (fact.left, fact.sign, fact.right): fact for fact in ALL_FACTS
}


def fact_in(step: Step) -> Fact | None:
    """
    >>> str(fact_in(Step(8, Sign.MULTIPLY, 7)))
    '7 × 8'
    >>> fact_in(Step(8, Sign.MULTIPLY, 0)) is None
    True
    """
    left, right = step.left, step.right
    if step.sign in (Sign.ADD, Sign.MULTIPLY) and left > right:
        left, right = right, left
    return _BY_PARTS.get((left, step.sign, right))


_WRITTEN_FACT = re.compile(r"([0-9]+) *([+−×÷]) *([0-9]+)(?: *= *([0-9]+|[?_]*))?")
_WHICH_ARE_FACTS = {
    Sign.ADD: gettext_noop("%(step)s is not one of the facts. They add numbers from 1 to 10."),
    Sign.SUBTRACT: gettext_noop(
        "%(step)s is not one of the facts. They take away 1 to 10, and leave 1 to 10."
    ),
    Sign.MULTIPLY: gettext_noop(
        "%(step)s is not one of the facts. They multiply numbers from 2 to 12."
    ),
    Sign.DIVIDE: gettext_noop(
        "%(step)s is not one of the facts. They divide by 2 to 12, and give exactly 2 to 12."
    ),
}


def read_fact(text: str) -> Fact:
    """
    >>> [str(read_fact(text)) for text in ("8x7", "56 / 7 = 8")]
    ['7 × 8', '56 ÷ 7']
    """
    written = _WRITTEN_FACT.fullmatch(plain(text))
    if not written:
        raise Unreadable(gettext_noop("A fact is two whole numbers and a sign, like 7 × 8."))
    step = Step(int(written[1]), Sign(written[2]), int(written[3]))
    fact = fact_in(step)
    if fact is None:
        raise Unreadable(_WHICH_ARE_FACTS[step.sign], step=step)
    if (answer := written[4] or "").isdigit() and int(answer) != fact.answer:
        raise Unreadable(
            gettext_noop("%(step)s is %(right)s, not %(typed)s."),
            step=step,
            right=fact.answer,
            typed=answer,
        )
    return fact

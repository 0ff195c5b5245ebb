"""Equations of three or five dice, and their exact arithmetic."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import cast

from plumbing.refusals import gettext_noop

from .faces import Face, Sign
from .refusals import Unreadable
from .rules import BOX, Rules
from .typed import read_face, tokens, write_number

Number = Fraction | int

# For each shape of equation, whether its right-hand step comes first. n is a number and s a sign.
# None leaves it to the rule set.
_RIGHT_FIRST = {"nsn": False, "(nsn)sn": False, "ns(nsn)": True, "nsnsn": None}
_BRACKETS = {"(": "(", "[": "(", ")": ")", "]": ")"}


@dataclass(frozen=True)
class Step:
    left: Number
    sign: Sign
    right: Number

    @staticmethod
    def parse(text: str) -> "Step":
        """Read a step of two whole numbers.

        >>> Step.parse("144 ÷ 12").result
        12
        """
        [step] = Equation.parse(text, BOX).steps
        return step

    def __str__(self) -> str:
        return f"{_operand(self.left)} {self.sign} {_operand(self.right)}"

    @property
    def divides_by_zero(self) -> bool:
        return self.sign is Sign.DIVIDE and self.right == 0

    @property
    def result(self) -> Number:
        return OPERATIONS[self.sign](self.left, self.right)


def _divide(left: Number, right: Number) -> Number:
    """Dividing by zero gives 0 here; a rule set that refuses it checks `divides_by_zero`."""
    if not right:
        return 0
    quotient, remainder = divmod(left, right)
    return Fraction(left, right) if remainder else quotient


OPERATIONS: dict[Sign, Callable[[Number, Number], Number]] = {
    Sign.ADD: operator.add,
    Sign.SUBTRACT: operator.sub,
    Sign.MULTIPLY: operator.mul,
    Sign.DIVIDE: _divide,
}


def _operand(number: Number) -> str:
    return write_number(number) if is_whole(number) else f"({write_number(number)})"


def is_whole(number: Number) -> bool:
    """Whether the number is one of 0, 1, 2 and so on."""
    return number.denominator == 1 and number.numerator >= 0


@dataclass(frozen=True)
class Equation:
    faces: tuple[Face, ...]
    right_first: bool = False

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str, rules: Rules) -> "Equation":
        """
        >>> from .rules import BOX, SCHOOL
        >>> [str(Equation.parse("5+2x0", rules)) for rules in (BOX, SCHOOL)]
        ['(5 + 2) × 0', '5 + (2 × 0)']
        """
        shape = ""
        faces: list[Face] = []
        for token in tokens(text):
            if token in _BRACKETS:
                shape += _BRACKETS[token]
            else:
                faces.append(read_face(token))
                shape += "s" if isinstance(faces[-1], Sign) else "n"
        right_first = _RIGHT_FIRST[_known_shape(shape)]
        if right_first is None:
            right_first = rules.reads_right_first(cast(Sign, faces[1]), cast(Sign, faces[3]))
        return Equation(tuple(faces), right_first)

    def __str__(self) -> str:
        return " ".join(map(str, self.written)).replace("( ", "(").replace(" )", ")")

    @property
    def uses_all_dice(self) -> bool:
        return len(self.faces) > 3

    @property
    def written(self) -> tuple[Face | str, ...]:
        """The faces with the brackets, which a five-dice equation always shows."""
        if not self.uses_all_dice:
            return self.faces
        start = self.first_step_places[0]
        return (
            *self.faces[:start],
            "(",
            *self.faces[start : start + 3],
            ")",
            *self.faces[start + 3 :],
        )

    def shows_brackets(self, rules: Rules) -> bool:
        is_a_sum = all(sign in (Sign.ADD, Sign.SUBTRACT) for sign in self.faces[1::2])
        return self.uses_all_dice and (rules.sums_have_brackets or not is_a_sum)

    def shown(self, rules: Rules) -> str:
        """Write it for a player. What is stored is `str(self)`, which any rule set reads alike.

        >>> from .rules import LEFT_TO_RIGHT
        >>> Equation.parse("(3 + 2) - 5", LEFT_TO_RIGHT).shown(LEFT_TO_RIGHT)
        '3 + 2 − 5'
        """
        is_bare = not (self.shows_brackets(rules) or self.right_first)
        return " ".join(map(str, self.faces)) if is_bare else str(self)

    @property
    def first_step_places(self) -> range:
        return range(2, 5) if self.right_first else range(3)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        left, sign, right = (self.faces[place] for place in self.first_step_places)
        first = Step(cast(int, left), cast(Sign, sign), cast(int, right))
        return (first, self.second_step(first.result)) if self.uses_all_dice else (first,)

    def second_step(self, first_result: Number) -> Step:
        if self.right_first:
            return Step(cast(int, self.faces[0]), cast(Sign, self.faces[1]), first_result)
        return Step(first_result, cast(Sign, self.faces[3]), cast(int, self.faces[4]))

    @property
    def value(self) -> Number:
        return self.steps[-1].result

    @property
    def divides_by_zero(self) -> bool:
        return any(step.divides_by_zero for step in self.steps)

    @property
    def first_step_is_wiped_out(self) -> bool:
        """Whether the first step's result is multiplied or divided by zero, so nobody needs it."""
        if not self.uses_all_dice:
            return False
        second = self.steps[1]
        if self.right_first:
            return second.sign is Sign.MULTIPLY and second.left == 0
        return second.sign in (Sign.MULTIPLY, Sign.DIVIDE) and second.right == 0

    def regrouped(self) -> "Equation":
        return Equation(self.faces, self.uses_all_dice and not self.right_first)


def _known_shape(shape: str) -> str:
    bare = re.sub("[()]", "", shape)
    if "nn" in bare:
        raise Unreadable(gettext_noop("Put a sign between two numbers. Dice are never joined."))
    if bare.startswith("s") or "ss" in bare:
        raise Unreadable(gettext_noop("A sign needs a number on each side of it."))
    if bare not in ("nsn", "nsnsn"):
        raise Unreadable(gettext_noop("Use 3 dice or all 5: number, sign, number."))
    # Drop brackets that change nothing: around one number, doubled, or around everything.
    while True:
        simpler = shape.replace("(n)", "n").replace("((nsn))", "(nsn)")
        simpler = re.sub(r"^\((.*)\)$", r"\1", simpler) if simpler == shape else simpler
        if shape in _RIGHT_FIRST:
            return shape
        if simpler == shape:
            raise Unreadable(gettext_noop("Brackets go round one step, like (5 + 2) × 3."))
        shape = simpler

"""Every way: find all the really different ways to make 0, or say that there is none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from plumbing.refusals import gettext_noop

from ..dice import DICE, Chance, Hand
from ..equation import Equation, Step
from ..faces import Face, Sign
from ..learning import Stop
from ..refusals import Illegal
from ..rules import SCHOOL
from ..scoring import objection
from ..solver import best_play
from .puzzle import (
    NOT_SOLVED,
    SHOW_ME,
    SOLVED_FIRST_TIME,
    SOLVED_IN_THE_END,
    TRYING_AGAIN,
    UNDECIDED,
    Marked,
    Puzzle,
)
from .zero import UNDOES, hardness_of_way, near_misses, way_of, ways_to_zero

# The answer of a child who says that there are no more ways, or none at all.
THAT_IS_ALL = "all"
# A slip is an equation that does not make 0, or saying "that is all" too soon.
SLIPS_TO_END_IT = 3
SHARE_OF_NEAR_MISSES, SHARE_WITH_A_ZERO, SHARE_WITH_A_PAIR = 0.2, 0.12, 0.08
# What each of these adds to the hardness of the hardest way.
FOR_EACH_WAY, FOR_SHOWING_THERE_IS_NONE = 0.5, 0.6


@dataclass(frozen=True)
class EveryWay(Puzzle):
    dice: Hand

    kind = "every_way"
    usual_seconds = 60
    usual_extra_hardness = 1.5

    @classmethod
    def made_from(cls, step: Step, stop: Stop, chance: Chance) -> Self:
        """Make a hand from this step.

        Most hands use the step's own three numbers. The rest do not, so that a child can't guess
        how many ways there are.
        """
        one, other, result = int(step.left), int(step.right), int(step.result)
        sign = chance.choice((step.sign, UNDOES[step.sign]))
        faces: tuple[Face, ...] = (one, other, result, sign, Sign.SUBTRACT)
        variety = chance.random()
        if (variety := variety - SHARE_OF_NEAR_MISSES) < 0:
            faces = (one, other, chance.choice(near_misses(step, result)), sign, Sign.SUBTRACT)
        elif (variety := variety - SHARE_WITH_A_ZERO) < 0:
            other_sign = chance.choice((Sign.ADD, Sign.SUBTRACT, Sign.DIVIDE))
            faces = (0, other, result, Sign.MULTIPLY, other_sign)
        elif variety < SHARE_WITH_A_PAIR:
            faces = (other, other, result, sign, Sign.SUBTRACT)
        return cls(Hand(tuple(chance.sample(faces, DICE))))

    @classmethod
    def read(cls, faces: str, state: Mapping[str, Any]) -> Self:
        return cls(Hand.parse(faces))

    @property
    def faces(self) -> str:
        return str(self.dice)

    @property
    def ways(self) -> tuple[Equation, ...]:
        return ways_to_zero(self.dice)

    @cached_property
    def hardness(self) -> float:
        if self.ways:
            return max(map(hardness_of_way, self.ways)) + FOR_EACH_WAY * len(self.ways)
        nearest = best_play(self.dice, SCHOOL).equation
        return (hardness_of_way(nearest) if nearest else 0) + FOR_SHOWING_THERE_IS_NONE

    def found(self, answers: Sequence[str]) -> list[Equation]:
        """Return the ways among these answers, as the child laid them."""
        return [
            equation for equation in map(equation_in, answers) if equation and not equation.value
        ]

    def missing(self, answers: Sequence[str]) -> list[Equation]:
        found = set(map(way_of, self.found(answers)))
        return [way for way in self.ways if way_of(way) not in found]

    @property
    def solution(self) -> list[str]:
        return [*map(str, self.ways), THAT_IS_ALL]

    def read_answer(self, text: str, earlier: Sequence[str]) -> str:
        """Return an answer as it is stored.

        An equation that comes to 0 is never a slip, even if it is a repeat or breaks a rule.
        """
        if text in (SHOW_ME, THAT_IS_ALL):
            return text
        equation = Equation.parse(text, SCHOOL) if text.strip() else None
        if equation is None or not equation.uses_all_dice:
            raise Illegal(gettext_noop("Use all five dice."))
        self.dice.find(equation.faces)
        reason = objection(equation, SCHOOL)
        if reason and (equation.value == 0 or equation.divides_by_zero):
            raise Illegal(reason)
        if way_of(equation) in map(way_of, self.found(earlier)):
            raise Illegal(
                gettext_noop("You have that way. Swapping the numbers of + or × is not a new one.")
            )
        return str(equation)

    def mark(self, answers: Sequence[str]) -> Marked:
        if SHOW_ME in answers:
            return NOT_SOLVED
        is_solved = bool(answers) and answers[-1] == THAT_IS_ALL and not self.missing(answers)
        slips = len(answers) - len(self.found(answers)) - is_solved
        if is_solved:
            return SOLVED_IN_THE_END if slips else SOLVED_FIRST_TIME
        if slips >= SLIPS_TO_END_IT:
            return NOT_SOLVED
        return TRYING_AGAIN if slips else UNDECIDED


def equation_in(answer: str) -> Equation | None:
    return None if answer in (SHOW_ME, THAT_IS_ALL) else Equation.parse(answer, SCHOOL)

"""A warm-up question of five dice, which shows whether the child does the brackets first."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, ClassVar

from ..aims import needs_its_brackets
from ..dice import Chance
from ..equation import Equation
from ..faces import Sign
from ..facts import fact_in
from ..learning import FIRST_STOP, Topic, Wider
from ..rules import SCHOOL


@dataclass(frozen=True)
class Bracketed:
    equation: Equation

    kind: ClassVar[str] = "bracketed"
    had_help: ClassVar[bool] = False
    topics: ClassVar[tuple[Topic, ...]] = (Wider.BRACKETS,)
    usual_seconds: ClassVar[int] = 12

    @staticmethod
    def lay(chance: Chance) -> "Bracketed":
        return Bracketed(chance.choice(chance.choice(_equations_of_each_shape())))

    @staticmethod
    def read(faces: str, state: Mapping[str, Any]) -> "Bracketed":
        return Bracketed(Equation.parse(faces, SCHOOL))

    @property
    def faces(self) -> str:
        return str(self.equation)


@cache
def _equations_of_each_shape() -> list[list[Equation]]:
    """List the equations that may be asked, grouped by their shape.

    Each needs its brackets, and both of its steps are facts from earlier on the Trail.
    """
    shapes = ("+ × (", "− × (", "× + )", "× − )", "− + )", "− − )", "+ ÷ (")
    found = []
    for left, right, brackets in map(str.split, shapes):
        laid = (
            Equation((a, Sign(left), b, Sign(right), c), right_first=brackets == ")")
            for a, b, c in product(range(2, 10), repeat=3)
        )
        found.append([it for it in laid if _has_earlier_facts(it) and needs_its_brackets(it)])
    return found


def _has_earlier_facts(equation: Equation) -> bool:
    here = FIRST_STOP[Wider.BRACKETS].number
    return all(fact and FIRST_STOP[fact].number < here for fact in map(fact_in, equation.steps))

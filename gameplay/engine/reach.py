"""The numbers and signs that suit a child."""

from dataclasses import dataclass, replace
from functools import lru_cache

from .dice import DiceSet
from .equation import Step
from .faces import HIGHEST_NUMBER, Sign
from .facts import ALL_FACTS, FACTORS, Fact, fact_in

ADD_AND_SUBTRACT = frozenset({Sign.ADD, Sign.SUBTRACT})
ALL_TIMES_TABLES = frozenset(FACTORS)


@dataclass(frozen=True)
class Reach:
    """What a dealt hand may ask for, besides the thing that it was made for."""

    signs: frozenset[Sign] = frozenset(Sign)
    # No die, and no step of the intended play, is larger.
    largest: int = HIGHEST_NUMBER
    times_tables: frozenset[int] = ALL_TIMES_TABLES

    @staticmethod
    def of_dice(dice: DiceSet) -> "Reach":
        """Return the reach that suits children who usually roll these dice."""
        faces = {face for die in dice.dice for face in die}
        signs = frozenset(face for face in faces if isinstance(face, Sign))
        highest = max((face for face in faces if isinstance(face, int)), default=0)
        largest = max(10, 2 * highest, highest**2 if signs - ADD_AND_SUBTRACT else 0)
        return Reach(signs, min(largest, HIGHEST_NUMBER))

    def allows(self, step: Step) -> bool:
        if step.sign not in self.signs or size_of(step) > self.largest:
            return False
        if step.sign in ADD_AND_SUBTRACT or self.times_tables == ALL_TIMES_TABLES:
            return True
        fact = fact_in(step)
        return fact is not None and bool(times_tables_of(fact) & self.times_tables)

    def stretched_to(self, step: Step) -> "Reach":
        """Return this reach, widened to include the step's sign and numbers of its size."""
        largest = max(self.largest, size_of(step))
        return replace(self, signs=self.signs | {step.sign}, largest=largest)


EVERYTHING = Reach()
WITHIN_20 = Reach(ADD_AND_SUBTRACT, 20)


def size_of(step: Step) -> int:
    return int(max(step.left, step.right, step.result))


def times_tables_of(fact: Fact) -> set[int]:
    """Return a fact's times tables. 7 × 8 is in the 7s and the 8s, and 56 ÷ 7 only in the 7s."""
    if fact.sign is Sign.MULTIPLY:
        return {fact.left, fact.right}
    return {fact.right} if fact.sign is Sign.DIVIDE else set()


@lru_cache(maxsize=256)
def facts_within(reach: Reach, sign: Sign) -> tuple[Fact, ...]:
    """The facts of a sign that are in reach, or all of them if none is."""
    facts = tuple(fact for fact in ALL_FACTS if fact.sign is sign)
    with_sign = replace(reach, signs=frozenset({sign}))
    return tuple(fact for fact in facts if with_sign.allows(fact.step)) or facts

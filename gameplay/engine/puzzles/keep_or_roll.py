"""Keep or roll: with one roll left, which dice give the best chance of making 0?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple, Self, cast

from plumbing.refusals import gettext_noop

from ..dice import ALL_DICE, DICE, SIDES, Chance, Hand
from ..equation import OPERATIONS, Equation, Step
from ..faces import HIGHEST_NUMBER, Face, Sign
from ..learning import Stop
from ..refusals import Illegal
from ..typed import read_faces
from .puzzle import (
    NOT_SOLVED,
    SHOW_ME,
    SOLVED_FIRST_TIME,
    SOLVED_IN_THE_END,
    UNDECIDED,
    Marked,
    Puzzle,
)
from .zero import hardness_of_way, makes_zero, ways_to_zero

Die = tuple[Face, ...]
# The dice to roll again, in order.
Choice = tuple[int, ...]

# The first three dice have only numbers, none of them 0, and the last two only signs.
NUMBER_DICE = 3
_SIGN_DICE = {
    Sign.ADD: (read_faces("+ + × × × ÷", SIDES), read_faces("− − + + × ÷", SIDES)),
    Sign.MULTIPLY: (read_faces("× × + + + −", SIDES), read_faces("− − + + × ÷", SIDES)),
}
# Fewest dice first, so that a tie is shown as the simpler choice.
CHOICES = [dice for count in range(1, DICE + 1) for dice in combinations(ALL_DICE, count)]
# Nobody can work out the odds of more dice than this in their head.
MOST_DICE_IN_A_BEST_CHOICE = 2
# Nor can they tell 7 in 36 from 1 in 6, so the next best choice has at most this share of the best.
CLOSEST_SECOND = 0.7
TRIES_WITH_A_STEP = 5
# A choice with this share of the best chance earns a star.
NEARLY_THE_BEST = Fraction(1, 2)
# What each of these adds to the hardness of the easiest way that the best choice can roll.
FOR_EACH_DIE_ROLLED, FOR_A_CLOSE_SECOND, FOR_EACH_OTHER_BEST = 0.5, 2.5, -0.6


class Odds(NamedTuple):
    """How many of the equally likely rolls can make 0."""

    zeros: int
    rolls: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.zeros, self.rolls)


@dataclass(frozen=True)
class KeepOrRoll(Puzzle):
    showing: Hand
    dice: tuple[Die, ...]

    kind = "keep_or_roll"
    usual_seconds = 45
    usual_extra_hardness = 1.5

    @classmethod
    def made_from(cls, step: Step, stop: Stop, chance: Chance) -> Self:
        """Make a fair puzzle from this step.

        Some steps, such as 1 + 1, never give one. Another step is then used.
        """
        while True:
            for _ in range(TRIES_WITH_A_STEP):
                puzzle = cls._spoilt_zero(step, chance)
                if not makes_zero(puzzle.showing) and puzzle._is_fair:
                    return puzzle
            step = Step(chance.choice(range(6, 11)), Sign.MULTIPLY, chance.choice(range(2, 6)))

    @classmethod
    def _spoilt_zero(cls, step: Step, chance: Chance) -> Self:
        """Take a roll that makes 0, and change the faces of one or two of its dice."""
        zero = (int(step.left), int(step.right), int(step.result), step.sign, Sign.SUBTRACT)
        dice = (*_number_dice(step, chance), *_SIGN_DICE[step.sign])
        turned = chance.sample(range(NUMBER_DICE + 1), chance.choice((1, 1, 2)))
        others = [[face for face in dice[n] if face != zero[n]] or dice[n] for n in ALL_DICE]
        faces = (chance.choice(others[n]) if n in turned else zero[n] for n in ALL_DICE)
        return cls(Hand(tuple(faces)), dice)

    @classmethod
    def read(cls, faces: str, state: Mapping[str, Any]) -> Self:
        return cls(Hand.parse(faces), tuple(read_faces(die, SIDES) for die in state["dice"]))

    @property
    def faces(self) -> str:
        return str(self.showing)

    @property
    def state(self) -> dict[str, Any]:
        return {"dice": [" ".join(map(str, die)) for die in self.dice]}

    def _may_show(self, choice: Choice) -> tuple[Die, ...]:
        return tuple(self.dice[n] if n in choice else (self.showing.faces[n],) for n in ALL_DICE)

    def odds(self, choice: Choice) -> Odds:
        may_show = self._may_show(choice)
        numbers = _count_numbers(may_show[:NUMBER_DICE])
        signs = _count_signs(may_show[NUMBER_DICE:])
        zeros = sum(count * signs[sign] for suited, count in numbers.items() for sign in suited)
        return Odds(zeros, SIDES ** len(choice))

    @cached_property
    def _chances(self) -> dict[Choice, int]:
        """Each choice's chance, in 7,776ths."""
        return {it: self.odds(it).zeros * SIDES ** (DICE - len(it)) for it in CHOICES}

    @cached_property
    def best(self) -> list[Choice]:
        """Every choice that ties for the best chance."""
        highest = max(self._chances.values())
        return [choice for choice, chance in self._chances.items() if chance == highest]

    @property
    def _second_best(self) -> float:
        """The next best choice's chance, as a share of the best."""
        highest = self._chances[self.best[0]]
        return max((it for it in self._chances.values() if it < highest), default=0) / highest

    @property
    def _is_fair(self) -> bool:
        is_simple = len(self.best[0]) <= MOST_DICE_IN_A_BEST_CHOICE
        return is_simple and self._second_best <= CLOSEST_SECOND

    def ways_after(self, choice: Choice) -> Iterator[Equation]:
        """Yield one equation for each different roll of these dice that makes 0."""
        for faces in dict.fromkeys(product(*self._may_show(choice))):
            if _sign_beside_minus(faces[NUMBER_DICE:]) in _signs_that_suit(faces[:NUMBER_DICE]):
                yield ways_to_zero(Hand(faces))[0]

    @cached_property
    def hardness(self) -> float:
        return (
            hardness_of_way(next(self.ways_after(self.best[0])))
            + FOR_EACH_DIE_ROLLED * len(self.best[0])
            + FOR_A_CLOSE_SECOND * self._second_best
            + FOR_EACH_OTHER_BEST * min(len(self.best) - 1, 2)
        )

    @property
    def solution(self) -> list[str]:
        return ["".join(map(str, self.best[0]))]

    def read_answer(self, text: str, earlier: Sequence[str]) -> str:
        """An answer lists the dice to roll by their places: "02" is the first and the third."""
        if text != SHOW_ME and choice_in(text) not in CHOICES:
            raise Illegal(gettext_noop("Tap the dice that you want to roll."))
        return text

    def mark(self, answers: Sequence[str]) -> Marked:
        if not answers:
            return UNDECIDED
        choice = choice_in(answers[0])
        if choice in self.best:
            return SOLVED_FIRST_TIME
        is_near = self._chances.get(choice, 0) >= NEARLY_THE_BEST * self._chances[self.best[0]]
        return SOLVED_IN_THE_END if is_near else NOT_SOLVED


def choice_in(answer: str) -> Choice:
    """Return the dice that an answer lists, or none if it is no such list."""
    choice = tuple(die for die in ALL_DICE if str(die) in answer)
    return choice if len(choice) == len(answer) else ()


def _number_dice(step: Step, chance: Chance) -> tuple[Die, ...]:
    """Two dice with numbers near the step's own, and a third with results that those can make."""
    one, other, result = int(step.left), int(step.right), int(step.result)
    left, right = (_die_with(it, range(max(it - 4, 2), it + 5), chance) for it in (one, other))
    results = {int(OPERATIONS[step.sign](a, b)) for a in left for b in right}
    fitting = sorted(it for it in results if it <= HIGHEST_NUMBER)
    return left, right, _die_with(result, fitting, chance)


def _die_with(number: int, others: Sequence[int], chance: Chance) -> tuple[int, ...]:
    """Make a die with the number on one to three faces, so that some dice are better bets."""
    own = [number] * chance.choice((1, 2, 3))
    return tuple(sorted([*own, *(chance.choice(others) for _ in range(SIDES - len(own)))]))


# Asking the solver about all 7,776 rolls would take half a second. With no 0 on the dice, a roll
# makes 0 only by taking a number from itself, so the numbers and the signs can be counted apart.
# A property test checks these counts against the solver's.
_FOR_A_SUM = frozenset({Sign.ADD, Sign.SUBTRACT})
_FOR_A_PRODUCT = frozenset({Sign.MULTIPLY, Sign.DIVIDE})


def _signs_that_suit(numbers: Sequence[Face]) -> frozenset[Sign]:
    """Return the signs that make 0 with these three numbers and a minus."""
    low, middle, high = sorted(cast(Sequence[int], numbers))
    suited = _FOR_A_SUM if low + middle == high else frozenset()
    is_a_product_or_a_pair = low * middle == high or middle in (low, high)
    return suited | _FOR_A_PRODUCT if is_a_product_or_a_pair else suited


def _sign_beside_minus(signs: Sequence[Face]) -> Face | None:
    one, other = signs
    return other if one is Sign.SUBTRACT else one if other is Sign.SUBTRACT else None


@lru_cache(maxsize=64)
def _count_numbers(dice: tuple[Die, ...]) -> Counter[frozenset[Sign]]:
    return Counter(map(_signs_that_suit, product(*dice)))


@lru_cache(maxsize=64)
def _count_signs(dice: tuple[Die, ...]) -> Counter[Face | None]:
    return Counter(map(_sign_beside_minus, product(*dice)))

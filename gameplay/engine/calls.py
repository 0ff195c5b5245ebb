"""Calling a die: before it is rolled again, saying which number on it would make 0."""

from dataclasses import dataclass
from itertools import permutations

from .dice import ALL_DICE, DiceSet, Hand
from .equation import Equation, Step
from .faces import Sign
from .practice import takes_thought

_UNDONE_BY = {
    Sign.ADD: Sign.SUBTRACT,
    Sign.SUBTRACT: Sign.ADD,
    Sign.MULTIPLY: Sign.DIVIDE,
    Sign.DIVIDE: Sign.MULTIPLY,
}


@dataclass(frozen=True)
class Call:
    """An equation worth 0, made of the four kept dice and the number that is wanted."""

    equation: Equation
    # The wanted number's place in the equation.
    gap: int
    # The step on the two kept numbers whose answer is the wanted number.
    step: Step

    @property
    def number(self) -> int:
        return int(self.step.result)


def call_for(hand: Hand, die: int, dice: DiceSet) -> Call | None:
    """Return what to ask before this die is rolled, if it has a face that would make 0.

    >>> dice = DiceSet.parse("7 7 7 7 7 7|3 4 6 8 9 12|21 28 42 56 63 84|x x x x / /|- - - - - +")
    >>> [str(call_for(Hand.parse("7 8 42 x -"), die, dice).step) for die in (2, 1)]
    ['7 × 8', '42 ÷ 7']
    """
    kept = [face for other, face in enumerate(hand.faces) if other != die]
    numbers = [face for face in kept if not isinstance(face, Sign)]
    signs = [face for face in kept if isinstance(face, Sign)]
    if len(numbers) != 2 or Sign.SUBTRACT not in signs:
        return None
    signs.remove(Sign.SUBTRACT)
    calls = (call for a, b in permutations(numbers, 2) for call in _calls(a, b, signs[0]))
    worth_asking = [it for it in calls if takes_thought(it.step) and it.number in dice.dice[die]]
    if any(call.number == hand.faces[die] for call in worth_asking):
        return None
    # A gap at the end is the easiest to read.
    return max(worth_asking, key=lambda call: call.gap, default=None)


def die_to_call(hand: Hand, dice: DiceSet) -> int | None:
    """Return the die whose call is the easiest to read, if any can be called.

    >>> dice = DiceSet.parse("7 7 7 7 7 7|2 3 4 4 5 6|14 21 28 28 35 42|x x x x / /|- - - - - -")
    >>> [die_to_call(Hand.parse(faces), dice) for faces in ("7 6 28 x -", "7 6 42 x -")]
    [2, None]
    """
    calls = {die: call for die in ALL_DICE if (call := call_for(hand, die, dice))}
    return max(calls, key=lambda die: (calls[die].gap, die), default=None)


def _calls(first: int, second: int, sign: Sign) -> list[Call]:
    """Return the equations worth 0 that these faces could make, each with one number to call.

    One is (first sign second) − ?. The others end in `second`, and have their gap in the brackets.
    """

    def call(step: Step, gap: int) -> Call:
        numbers = [first, second]
        numbers.insert(gap // 2, int(step.result))
        a, b, c = numbers
        return Call(Equation((a, sign, b, Sign.SUBTRACT, c)), gap, step)

    at_the_end = call(Step(first, sign, second), 4)
    if sign in (Sign.ADD, Sign.MULTIPLY):
        return [at_the_end, call(Step(second, _UNDONE_BY[sign], first), 2)]
    return [at_the_end, call(Step(first, _UNDONE_BY[sign], second), 0)]

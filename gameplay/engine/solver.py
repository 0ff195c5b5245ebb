"""The exact solver: it tries every arrangement."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from .dice import Hand
from .equation import Equation
from .faces import Sign, face_value
from .rules import SCHOOL, Rules
from .scoring import Play, no_equation, objection


def arrangements(hand: Hand) -> Iterator[Equation]:
    """Every different equation that the dice can lay, whether or not it counts."""
    faces = hand.sorted().faces
    numbers = [face for face in faces if not isinstance(face, Sign)]
    signs = [face for face in faces if isinstance(face, Sign)]
    for a, b in dict.fromkeys(permutations(numbers, 2)):
        for sign in dict.fromkeys(signs):
            yield Equation((a, sign, b))
    if len(numbers) == 3:
        for right_first in (False, True):
            for a, b, c in dict.fromkeys(permutations(numbers)):
                for left, right in dict.fromkeys(permutations(signs)):
                    yield Equation((a, left, b, right, c), right_first)


def _scores(hand: Hand, rules: Rules) -> Iterator[tuple[Equation, int]]:
    face_total = hand.face_total
    for equation in arrangements(hand):
        if objection(equation, rules) is None:
            yield equation, int(equation.value) + face_total - sum(map(face_value, equation.faces))


def plays(hand: Hand, rules: Rules) -> list[Play]:
    """Every equation that counts."""
    return [
        Play(equation, hand.left_over(equation.faces), points)
        for equation, points in _scores(hand, rules)
    ]


def lowest_points(hand: Hand, rules: Rules) -> int | None:
    """The best equation's points, or None if the dice have no equation."""
    return min((points for _, points in _scores(hand, rules)), default=None)


def best_plays(hand: Hand, rules: Rules) -> list[Play]:
    """Every equation that ties for best."""
    found = plays(hand, rules)
    lowest = min((play.points for play in found), default=None)
    return [play for play in found if play.points == lowest]


def _awkwardness(play: Play) -> tuple[bool, bool]:
    equation = play.equation
    assert equation is not None
    return objection(equation, SCHOOL) is not None, equation.divides_by_zero


@lru_cache(maxsize=1024)
def best_play(hand: Hand, rules: Rules) -> Play:
    """The play to show: of those that tie, one that also counts in school if there is one."""
    return min(best_plays(hand, rules), key=_awkwardness, default=no_equation(hand))

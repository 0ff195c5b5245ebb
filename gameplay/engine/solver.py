"""The exact solver: it tries every arrangement."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from operator import itemgetter

from .dice import Hand
from .equation import OPERATIONS, Equation, Number, is_whole
from .faces import Face, Sign, face_value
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
    """Return the best equation's points, or None if the dice have no equation.

    A coach asks this of thousands of hands, so only the lowest few arrangements are checked against
    the rules.
    """
    numbers = [face for face in hand.faces if not isinstance(face, Sign)]
    signs = [face for face in hand.faces if isinstance(face, Sign)]
    total = hand.face_total
    laid: list[tuple[Number, tuple[Face, ...], bool]] = []
    for a, b in permutations(numbers, 2):
        for sign in signs:
            left_over = total - a - b - face_value(sign)
            if is_whole(value := OPERATIONS[sign](a, b)):
                laid.append((value + left_over, (a, sign, b), False))
    if len(numbers) == 3:
        for (a, b, c), (left, right) in product(permutations(numbers), permutations(signs)):
            faces, on_left, on_right = (a, left, b, right, c), OPERATIONS[left], OPERATIONS[right]
            if is_whole(value := on_right(on_left(a, b), c)):
                laid.append((value, faces, False))
            if is_whole(value := on_left(a, on_right(b, c))):
                laid.append((value, faces, True))
    for points, laid_faces, right_first in sorted(laid, key=itemgetter(0)):
        if objection(Equation(laid_faces, right_first), rules) is None:
            return int(points)
    return None


def best_plays(hand: Hand, rules: Rules) -> list[Play]:
    """Every equation that ties for best."""
    scores = list(_scores(hand, rules))
    lowest = min((points for _, points in scores), default=None)
    return [
        Play(equation, hand.left_over(equation.faces), points)
        for equation, points in scores
        if points == lowest
    ]


def _awkwardness(play: Play) -> tuple[bool, bool]:
    equation = play.equation
    assert equation is not None
    return objection(equation, SCHOOL) is not None, equation.divides_by_zero


@lru_cache(maxsize=1024)
def best_play(hand: Hand, rules: Rules) -> Play:
    """Return the best play. In a tie, it prefers one that also counts under the school rules."""
    best = _best_in_any_order(hand.sorted(), rules)
    if best.equation is None:
        return no_equation(hand)
    return Play(best.equation, hand.left_over(best.equation.faces), best.points)


# The classic dice have 7,776 rolls, but far fewer once order is ignored, so the cache is small.
@lru_cache(maxsize=4096)
def _best_in_any_order(hand: Hand, rules: Rules) -> Play:
    return min(best_plays(hand, rules), key=_awkwardness, default=no_equation(hand))

"""What a child does next. No move repeats, so each one leaves exactly one row in the database."""

from functools import cache
from random import Random

from gameplay.engine.dice import ALL_DICE, CLASSIC, Hand
from gameplay.engine.equation import Equation
from gameplay.engine.faces import face_value
from gameplay.engine.rules import BOX
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play
from gameplay.engine.typed import read_face

from .browser import Fields
from .pages import TablePage

# The chance of each, whenever it is open to the child.
ASKS_THE_COACH = 0.05
TAKES_A_HINT = 0.1
ROLLS_FOR_BETTER = 0.6
SLIPS = 0.2
GOOD_ENOUGH_POINTS = 3

_solve = cache(lambda hand: best_play(hand, BOX))


@cache
def _best(faces: str) -> Play:
    return _solve(Hand(tuple(map(read_face, faces.split()))).sorted())


def solve_every_hand() -> None:
    """Solve and remember every hand, so that the players need no time to think."""
    for hand in CLASSIC.hands():
        _best(str(hand))


class Habits:
    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self._roll = ("", "")
        self._done: set[str] = set()

    def choose(self, page: TablePage) -> tuple[str, Fields]:
        """The kind of move, and what the form sends for it."""
        if page.roll != self._roll:
            self._roll, self._done = page.roll, set()
        if page.phase == "ready":
            return "roll", {"move": "roll"}
        if page.phase == "checking":
            total = _points_shown(page) + self._does("miscount", SLIPS)
            return "score check", {"move": "check_score", "total": str(total)}
        best = _best(page.faces)
        if "add_faces" in page.buttons:
            slip = self._does("slip", SLIPS)
            return "sum of the dice", {"move": "add_faces", "total": str(best.points + slip)}
        if "coach" in page.buttons and self._does("coach", ASKS_THE_COACH):
            return "coach", {"move": "coach"}
        if "hint" in page.buttons and self._does("hint", TAKES_A_HINT):
            return "hint", {"move": "hint"}
        if "roll" in page.buttons and (best.equation is None or self._wants_better(best)):
            dice = sorted(self._chance.sample(ALL_DICE, self._chance.randint(1, len(ALL_DICE))))
            return "reroll", {"move": "roll", "dice": "".join(map(str, dice))}
        if best.equation is None:
            return "no equation", {"move": "no_equation"}
        slip = self._does("slip", SLIPS)
        return "wrong answer" if slip else "right answer", {
            "move": "check",
            "equation": str(best.equation),
            "value": str(best.equation.value + slip),
            "total": str(best.points + slip) if best.left_over else "",
        }

    def _wants_better(self, best: Play) -> bool:
        return best.points > GOOD_ENOUGH_POINTS and self._does("reroll", ROLLS_FOR_BETTER)

    def _does(self, what: str, chance: float) -> bool:
        """Decide by chance whether the child does this. They never do it twice with one roll."""
        if what in self._done or self._chance.random() >= chance:
            return False
        self._done.add(what)
        return True


def _points_shown(page: TablePage) -> int:
    laid, left_over = page.dice_in("laid"), page.dice_in("left-over")
    if not left_over and "(" not in laid:  # Five dice with no brackets are no equation.
        return Hand.parse(laid).face_total
    rest = sum(face_value(read_face(face)) for face in left_over.split())
    return int(Equation.parse(laid, BOX).value) + rest

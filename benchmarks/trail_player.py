"""A student who plays matches on the Trail through HTTP, knowing only what the page shows."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, Self

from gameplay.engine.dice import ALL_DICE, Hand
from gameplay.engine.equation import Equation, Number
from gameplay.engine.rules import LEFT_TO_RIGHT, SCHOOL, Rules
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play

from .browser import Browser, Fields
from .habits import GOOD_ENOUGH_POINTS, ROLLS_FOR_BETTER
from .pages import TablePage, csrf_field
from .player import Player

QUICK_FACT = "quick fact"
# Three visits a week, for 13 weeks and for 39.
VISITS_IN_A_TERM, VISITS_IN_A_YEAR = 39, 117
MISSES_A_FACT = 0.1
TOOK_MS = (1500, 6000)


@cache
def _best(faces: str, rules: Rules) -> Play:
    return best_play(Hand.parse(faces), rules)


def asks_a_quick_fact(page: TablePage) -> bool:
    """Whether the page waits for the first answer to three dice."""
    return 'class="asked fact"' in page.html and "Have another go" not in page.html


def _answer_to(led_step: str) -> Number:
    """Answer `8 + 2 =`, or fill the gap in `8 + ? = 13`."""
    asked, _, result = led_step.partition("=")
    if "?" not in asked:
        return Equation.parse(asked, SCHOOL).value
    left, sign, _ = asked.split()
    return int(result) - int(left) if sign == "+" else int(result) // int(left)


class TrailHabits:
    def __init__(self, seed: int, misses: float) -> None:
        self._chance, self._misses = Random(seed), misses

    def choose(self, page: TablePage) -> tuple[str, Fields]:
        """The kind of move, and what the form sends for it."""
        if page.phase == "playing":
            return self._in_a_turn(page)
        if page.phase == "calling":
            return "call", {"move": "show_call"}
        if "answer" not in page.buttons:
            return "next", {"move": "roll"}
        if page.led_step:
            return "led step", {"move": "answer", "value": str(_answer_to(page.led_step))}
        value = Equation.parse(page.asked, SCHOOL).value
        if not asks_a_quick_fact(page):
            return "second go or brackets", {"move": "answer", "value": str(value)}
        value += self._chance.random() < self._misses
        took_ms = str(self._chance.randint(*TOOK_MS))
        return QUICK_FACT, {"move": "answer", "value": str(value), "took_ms": took_ms}

    def _in_a_turn(self, page: TablePage) -> tuple[str, Fields]:
        if "add_faces" in page.buttons:
            total = Hand.parse(page.faces).face_total
            return "sum of the dice", {"move": "add_faces", "total": str(total)}
        best = _best(page.faces, LEFT_TO_RIGHT if "data-no-brackets" in page.html else SCHOOL)
        wants_better = best.points > GOOD_ENOUGH_POINTS and self._chance.random() < ROLLS_FOR_BETTER
        if "roll" in page.buttons and (best.equation is None or wants_better):
            dice = sorted(self._chance.sample(ALL_DICE, self._chance.randint(1, 3)))
            return "reroll", {"move": "roll", "dice": "".join(map(str, dice))}
        if best.equation is None:
            return "no equation", {"move": "no_equation"}
        return "right answer", {
            "move": "check",
            "equation": str(best.equation),
            "first": str(best.equation.steps[0].result),
            "value": str(best.equation.value),
            "total": str(best.points) if best.left_over else "",
        }


class TrailPlayer(Player):
    stop: str

    @classmethod
    async def set_off(
        cls, student: dict[str, Any], browser: Browser, misses: float = MISSES_A_FACT
    ) -> Self:
        """Sign in one of `trail_history`'s students, and start a match at one of their stops."""
        player = cls(browser, student["id"])
        player.habits = TrailHabits(student["id"], misses)
        player.stop = student["stops"][student["id"] % len(student["stops"])]
        _, home = await browser.visit(student["card_link"])
        player.csrf = csrf_field(home)
        await player.start_another()
        return player

    @property
    def has_the_move(self) -> bool:
        return not self.is_done

    async def start_another(self) -> None:
        await self.open("/trail/", {**self.csrf, "stop": self.stop})


def count_quick_facts(players: Sequence[Player]) -> int:
    return sum(move.kind == QUICK_FACT for player in players for move in player.moves)

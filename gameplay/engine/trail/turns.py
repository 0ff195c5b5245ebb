"""The scored turns of a match, as items of a visit, and how the match stands after them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..coach import coach_for
from ..dice import Chance, Hand
from ..learning import Topic
from ..solver import best_play
from .robot import robots_rolls
from .stop_dice import StopDice

ROUNDS = 3


@dataclass(frozen=True)
class RobotsTurn:
    """The robot's turn, already played. The child only watches it."""

    # The set that both players roll in this round, as a game stores it.
    dice: str
    # The dice as they lay after each roll.
    rolls: tuple[Hand, ...]
    # Empty if the last roll had none.
    equation: str
    points: int

    kind: ClassVar[str] = "robots_turn"
    had_help: ClassVar[bool] = False
    topics: ClassVar[tuple[Topic, ...]] = ()
    usual_seconds: ClassVar[int] = 6

    @staticmethod
    def play(stop_dice: StopDice, chance: Chance) -> "RobotsTurn":
        coach = coach_for(stop_dice.dice, stop_dice.rules)
        rolls = robots_rolls(coach, stop_dice.robot_settles_for, chance)
        best = best_play(rolls[-1], coach.rules)
        return RobotsTurn(str(coach.dice), rolls, str(best.equation or ""), best.points)

    @staticmethod
    def read(faces: str, state: Mapping[str, Any]) -> "RobotsTurn":
        rolls = tuple(map(Hand.parse, state["rolls"]))
        return RobotsTurn(state["dice"], rolls, state["equation"], state["points"])

    @property
    def faces(self) -> str:
        return str(self.rolls[-1])

    @property
    def state(self) -> dict[str, Any]:
        rolls = [str(hand) for hand in self.rolls]
        return {"dice": self.dice, "rolls": rolls, "equation": self.equation, "points": self.points}


@dataclass(frozen=True)
class OwnTurn:
    """The child's turn on the table. Nobody chooses its dice: they are thrown."""

    kind: ClassVar[str] = "hand"
    faces: ClassVar[str] = ""
    had_help: ClassVar[bool] = False
    topics: ClassVar[tuple[Topic, ...]] = ()
    usual_seconds: ClassVar[int] = 42

    @staticmethod
    def read(faces: str, state: Mapping[str, Any]) -> "OwnTurn":
        return OwnTurn()


def robots_points(items: Iterable[object]) -> int:
    return sum(item.points for item in items if isinstance(item, RobotsTurn))

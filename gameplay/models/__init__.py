from .assignments import Assignment
from .classes import ClassSettings, TeacherDice
from .games import Game, Seat
from .options import Mode
from .turns import Attempt, Hint, Roll, ScoreCheck, Turn

__all__ = [
    "Assignment",
    "Attempt",
    "ClassSettings",
    "Game",
    "Hint",
    "Mode",
    "Roll",
    "ScoreCheck",
    "Seat",
    "TeacherDice",
    "Turn",
]

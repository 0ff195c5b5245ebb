from .answers import FirstAnswer
from .assignments import Assignment
from .checks import Sitting
from .class_game import ClassGame, ClassGameAnswer, ClassGamePlayer
from .classes import ClassSettings, TeacherDice
from .formats import Mode
from .games import Game, Seat
from .learning import EarlierStars, KeptKnowledge
from .plans import Group, Series
from .trail import TrailMove, Visit, VisitItem
from .turns import Attempt, Hint, Roll, ScoreCheck, Turn

__all__ = [
    "Assignment",
    "Attempt",
    "ClassGame",
    "ClassGameAnswer",
    "ClassGamePlayer",
    "ClassSettings",
    "EarlierStars",
    "FirstAnswer",
    "Game",
    "Group",
    "Hint",
    "KeptKnowledge",
    "Mode",
    "Roll",
    "ScoreCheck",
    "Seat",
    "Series",
    "Sitting",
    "TeacherDice",
    "TrailMove",
    "Turn",
    "Visit",
    "VisitItem",
]

"""A visit to the Trail: its kinds of item, and choosing the next. See docs/learning.md."""

from .bracketed import Bracketed
from .choosing import how_far, next_item, warm_up_done
from .items import KINDS, Answered, Help, Item, QuickFact
from .puzzle_visit import hand_of_the_day
from .turns import ROUNDS, OwnTurn, RobotsTurn, robots_points

__all__ = [
    "KINDS",
    "ROUNDS",
    "Answered",
    "Bracketed",
    "Help",
    "Item",
    "OwnTurn",
    "QuickFact",
    "RobotsTurn",
    "hand_of_the_day",
    "how_far",
    "next_item",
    "robots_points",
    "warm_up_done",
]

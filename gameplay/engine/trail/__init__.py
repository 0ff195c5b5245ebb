"""A visit to the Trail: its kinds of item, and choosing the next. See docs/learning.md."""

from .choosing import how_far, next_item
from .items import KINDS, Answered, Item, Puzzle, QuickFact
from .puzzles import hand_of_the_day, level_of

__all__ = [
    "KINDS",
    "Answered",
    "Item",
    "Puzzle",
    "QuickFact",
    "hand_of_the_day",
    "how_far",
    "level_of",
    "next_item",
]

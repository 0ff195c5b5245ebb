"""A visit to the Trail: its kinds of item, and choosing the next. See docs/learning.md."""

from .choosing import how_far, next_item
from .items import KINDS, Answered, DealtHand, Item, QuickFact
from .puzzle_visit import hand_of_the_day

__all__ = [
    "KINDS",
    "Answered",
    "DealtHand",
    "Item",
    "QuickFact",
    "hand_of_the_day",
    "how_far",
    "next_item",
]

"""Puzzles about making 0, which the solver sets and judges. See docs/puzzles.md.

>>> from ..dice import Hand
>>> puzzle = EveryWay(Hand.parse("7 8 56 x -"))
>>> [str(way) for way in puzzle.ways]
['(7 × 8) − 56', '56 − (7 × 8)']
"""

from .every_way import EveryWay
from .hidden_die import HiddenDie
from .keep_or_roll import KeepOrRoll
from .puzzle import SHOW_ME, Marked, Puzzle
from .setting import PUZZLE_KINDS, PUZZLE_NAMES, kinds_at, set_puzzle

__all__ = [
    "PUZZLE_KINDS",
    "PUZZLE_NAMES",
    "SHOW_ME",
    "EveryWay",
    "HiddenDie",
    "KeepOrRoll",
    "Marked",
    "Puzzle",
    "kinds_at",
    "set_puzzle",
]

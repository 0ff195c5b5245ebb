"""Each stop's dice. Playing them well needs the stop's facts.

`python -m benchmarks.match` measures how often it does.
"""

from dataclasses import dataclass

from ..dice import DiceSet
from ..facts import FACTORS
from ..learning import STOP_BY_KEY, STOPS, Stop
from ..rules import LEFT_TO_RIGHT, SCHOOL, Rules

# Brackets are first met at the times tables, and the signs are laid for a child up to 10.
FIRST_WITH_BRACKETS = STOP_BY_KEY["times_2"]
FIRST_TO_LAY_SIGNS = STOP_BY_KEY["add_over_10"]

_PLUS_MINUS = "+ + + + + + | − − − − − −"
_MINUS_MINUS = "− − − − − − | − − − − − −"


@dataclass(frozen=True)
class StopDice:
    stop: Stop
    dice: DiceSet
    # The robot stops rolling at this many points or fewer, which is what makes it beatable.
    robot_settles_for: int

    @property
    def rules(self) -> Rules:
        return LEFT_TO_RIGHT if self.stop.number < FIRST_WITH_BRACKETS.number else SCHOOL

    @property
    def has_its_signs_laid(self) -> bool:
        return self.stop.number < FIRST_TO_LAY_SIGNS.number


def _times_table(table: int) -> list[tuple[str, int]]:
    """Return a set for each half of the table. With ÷ the same three numbers ask its divisions.

    The table's own number is on one die only. Two 7s would give (7 − 7) × 42, which needs no fact.
    """
    factors = [factor for factor in FACTORS if factor != table]
    halves = (sorted([*half, half[2]]) for half in (factors[:5], factors[5:]))
    dice = (([table] * 6, half, [table * factor for factor in half]) for half in halves)
    numbers = (" | ".join(" ".join(map(str, die)) for die in three) for three in dice)
    signs = "× × × × ÷ ÷ | − − − − − −"
    # The higher half of a large table is harder to bring near 0, so its robot settles for more.
    groups_away = (2, 3 if table in range(8, 12) else 2)
    return [
        (f"{three} | {signs}", groups * table)
        for three, groups in zip(numbers, groups_away, strict=True)
    ]


# By the stop's key: its sets, and what the robot settles for on each.
_SETS = {
    "add_within_10": [
        (f"1 2 3 4 5 5 | 1 2 3 3 4 5 | 2 4 5 6 7 8 | {_PLUS_MINUS}", 4),
        (f"1 1 2 2 3 4 | 5 6 6 7 8 9 | 7 8 9 9 10 10 | {_PLUS_MINUS}", 5),
    ],
    "subtract_within_10": [
        (f"3 4 5 6 7 8 | 1 2 2 3 3 4 | 1 1 2 2 3 4 | {_MINUS_MINUS}", 4),
        (f"7 8 9 9 10 10 | 4 5 6 7 8 9 | 1 1 2 2 3 4 | {_MINUS_MINUS}", 5),
    ],
    "add_over_10": [
        (f"6 7 7 8 8 9 | 4 4 5 5 6 6 | 11 11 12 12 13 14 | {_PLUS_MINUS}", 10),
        (f"7 8 8 9 9 10 | 6 7 7 8 9 10 | 14 15 15 16 16 17 | {_PLUS_MINUS}", 13),
        (f"8 9 9 10 10 10 | 1 2 3 4 5 6 | 11 11 12 12 13 14 | {_PLUS_MINUS}", 4),
    ],
    "subtract_over_10": [
        (f"11 12 13 13 14 15 | 5 6 6 7 8 9 | 4 5 5 6 7 7 | {_MINUS_MINUS}", 10),
        (f"15 16 17 18 19 20 | 7 8 8 9 9 10 | 6 7 8 8 9 9 | {_MINUS_MINUS}", 16),
        (f"11 12 12 13 13 14 | 8 8 9 9 10 10 | 1 2 2 3 3 4 | {_MINUS_MINUS}", 3),
    ],
    **{stop.key: _times_table(stop.times_table) for stop in STOPS if stop.times_table},
    "zero_and_one": [("0 1 1 1 1 1 | 2 3 4 5 6 8 | 2 3 4 5 6 8 | × × × ÷ ÷ + | − − − − + +", 10)],
    "brackets": [("2 2 3 3 4 5 | 2 3 4 5 6 8 | 6 8 10 12 15 20 | × × × ÷ ÷ ÷ | − − − − + +", 8)],
    "two_digit_adding": [
        (f"15 15 25 25 27 27 | 18 18 28 28 30 30 | 43 45 45 53 55 55 | {_PLUS_MINUS}", 10)
    ],
    "two_digit_times": [
        ("3 3 3 3 3 3 | 13 14 15 16 17 18 | 39 42 45 48 51 54 | × × × × ÷ ÷ | − − − − − −", 12),
        ("4 4 4 4 4 4 | 13 14 15 16 17 18 | 52 56 60 64 68 72 | × × × × ÷ ÷ | − − − − − −", 16),
    ],
}

# The last stop is puzzles, and has no dice.
DICE_AT: dict[Stop, list[StopDice]] = {
    stop: [StopDice(stop, DiceSet.parse(faces), points) for faces, points in _SETS[stop.key]]
    for stop in STOPS[:-1]
}
# By their faces, as a game stores them.
STOP_DICE = {str(it.dice): it for sets in DICE_AT.values() for it in sets}


def dice_for(stop: Stop, visits_so_far: int) -> StopDice:
    """Return the stop's set of dice for this time, as its sets take turns.

    The last stop has no dice, so a first visit that reaches it uses those of the stop before.
    """
    sets = DICE_AT.get(stop) or DICE_AT[STOPS[stop.number - 1]]
    return sets[visits_so_far % len(sets)]

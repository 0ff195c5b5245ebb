"""The roll coach: the exact best dice to keep, for any dice set.

A "keep" is a hand in which some dice are about to be rolled. Each die is then on one of six sides
or rolling, so a keep is a five-digit number in base 7, and a table has 16,807 entries. Points are
whole numbers scaled by 7,776 for each roll to come, so that nothing is rounded.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product

from .dice import ALL_DICE, DICE, SIDES, DiceSet, Hand
from .rules import ROLLS_IN_A_TURN, Rules
from .solver import best_play, lowest_points

COACHES_IN_MEMORY = 24

_ROLLS = SIDES**DICE
_ROLLING = SIDES
_BASE = SIDES + 1
_PLACE_VALUES = [_BASE ** (DICE - 1 - die) for die in ALL_DICE]
# Fewest dice first, so that a tie goes to the simpler advice.
_REROLLS = [dice for count in range(1, DICE + 1) for dice in combinations(ALL_DICE, count)]


@dataclass(frozen=True)
class Advice:
    # The dice to roll again; none means stop.
    reroll: tuple[int, ...]
    expected: Fraction


@dataclass(frozen=True)
class Odds:
    """What a dice set is like to play with."""

    rolls: int
    rolls_with_an_equation: int
    rolls_that_can_score_zero: int
    # Expected points of a turn under best play, with one, two and three rolls allowed.
    expected: tuple[Fraction, ...]


def _keep(sides: Sequence[int], reroll: Sequence[int] = ()) -> int:
    return sum(_PLACE_VALUES[die] * (_ROLLING if die in reroll else sides[die]) for die in ALL_DICE)


def _lines(die: int) -> list[slice]:
    """For each keep in which this die is rolling, the six keeps in which it has landed."""
    step = _PLACE_VALUES[die]
    return [
        slice(keep - SIDES * step, keep, step)
        for keep in range(_BASE**DICE)
        if keep // step % _BASE == _ROLLING
    ]


def _average_over_rolls(points: dict[int, int]) -> "array[int]":
    table = array("q", bytes(8 * _BASE**DICE))
    for keep, value in points.items():
        table[keep] = value * _ROLLS
    for die in ALL_DICE:
        for line in _lines(die):
            table[line.stop] = sum(table[line]) // SIDES
    return table


def _best_keeps(table: "array[int]", must_roll: set[int]) -> list[int]:
    """For each hand, the least of all its keeps, stopping included where that is allowed."""
    best = list(table)
    too_many = max(best) + 1
    for keep in must_roll:
        best[keep] = too_many
    for die in ALL_DICE:
        for line in _lines(die):
            rolled = best[line.stop]
            best[line] = [value if value < rolled else rolled for value in best[line]]
    return best


class Coach:
    """Get one from `coach_for`. Making one is slow, so never do it inside a transaction."""

    def __init__(self, dice: DiceSet, rules: Rules) -> None:
        self.dice, self.rules = dice, rules
        solved: dict[Hand, int | None] = {}
        final: dict[int, int] = {}
        must_roll: set[int] = set()
        for sides, hand in zip(product(range(SIDES), repeat=DICE), dice.hands(), strict=True):
            hand, keep = hand.sorted(), _keep(sides)
            if hand not in solved:
                solved[hand] = lowest_points(hand, rules)
            lowest = solved[hand]
            final[keep] = hand.face_total if lowest is None else lowest
            if lowest is None:
                must_roll.add(keep)

        # Entry n holds each keep's expected points when n + 1 rolls are left.
        self._tables = [_average_over_rolls(final)]
        while len(self._tables) < ROLLS_IN_A_TURN:
            table = self._tables[-1]
            for keep, points in final.items():
                table[keep] = points * _ROLLS ** len(self._tables)
            best = _best_keeps(table, must_roll)
            self._tables.append(_average_over_rolls({keep: best[keep] for keep in final}))

        self.odds = Odds(
            rolls=_ROLLS,
            rolls_with_an_equation=_ROLLS - len(must_roll),
            rolls_that_can_score_zero=sum(points == 0 for points in final.values()),
            expected=tuple(
                Fraction(table[-1], _ROLLS**rolls) for rolls, table in enumerate(self._tables, 1)
            ),
        )

    def expected(self, hand: Hand, reroll: Sequence[int], rolls_left: int) -> Fraction:
        """The points to expect from rolling these dice again or, with none, from stopping."""
        if not reroll:
            return Fraction(best_play(hand, self.rules).points)
        keep = _keep(self.dice.sides(hand), reroll)
        return Fraction(self._tables[rolls_left - 1][keep], _ROLLS**rolls_left)

    def advise(self, hand: Hand, rolls_left: int) -> Advice:
        stop = Advice((), self.expected(hand, (), rolls_left))
        if not rolls_left:
            return stop
        sides, table = self.dice.sides(hand), self._tables[rolls_left - 1]
        # Each die adds its own share to a keep, so six calls do for every choice of dice.
        all_kept = _keep(sides)
        shares = [_keep(sides, (die,)) - all_kept for die in ALL_DICE]
        reroll = min(_REROLLS, key=lambda dice: table[all_kept + sum(shares[die] for die in dice)])
        roll = Advice(reroll, self.expected(hand, reroll, rolls_left))
        may_stop = best_play(hand, self.rules).equation is not None
        return stop if may_stop and stop.expected <= roll.expected else roll

    def given_away(self, hand: Hand, reroll: Sequence[int], rolls_left: int) -> Fraction:
        """How many expected points a choice costs, beside the best choice."""
        return self.expected(hand, reroll, rolls_left) - self.advise(hand, rolls_left).expected


@lru_cache(maxsize=COACHES_IN_MEMORY)
def coach_for(dice: DiceSet, rules: Rules) -> Coach:
    """The coach for these dice. Those that were used last are remembered."""
    return Coach(dice, rules)

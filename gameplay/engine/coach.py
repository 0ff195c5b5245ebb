"""The roll coach: the exact best dice to keep, for any dice set.

A "keep" is a hand in which some dice are about to be rolled. Each die then shows one of its
different faces or is rolling, so a keep is a number with one digit for each die. A table has at
most 16,807 entries, and far fewer where dice repeat a face. Points are whole numbers scaled by
7,776 for each roll to come, so that nothing is rounded.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import prod
from operator import mul

from .dice import ALL_DICE, DICE, SIDES, DiceSet, Hand
from .rules import ROLLS_IN_A_TURN, Rules
from .solver import best_play, lowest_points

# Enough for all of the Trail's dice, whose coaches are small, and a school's own.
COACHES_IN_MEMORY = 64

_ROLLS = SIDES**DICE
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


class _Keeps:
    """Numbers the keeps of one dice set. A die's highest digit means that it is rolling."""

    def __init__(self, dice: DiceSet) -> None:
        counted = [Counter(die) for die in dice.dice]
        # Each die's different faces, and how many of its sides show each.
        self.faces = [list(die) for die in counted]
        self.weights = [list(die.values()) for die in counted]
        bases = [len(die) + 1 for die in counted]
        self.place_values = [prod(bases[die + 1 :]) for die in ALL_DICE]
        self.count = prod(bases)

    def number(self, hand: Hand, reroll: Sequence[int] = ()) -> int:
        return sum(
            self.place_values[die] * (len(faces) if die in reroll else faces.index(hand.faces[die]))
            for die, faces in enumerate(self.faces)
        )

    def lines(self, die: int) -> list[slice]:
        """For each keep in which this die is rolling, return the keeps in which it has landed."""
        step, rolling = self.place_values[die], len(self.faces[die])
        return [
            slice(keep - rolling * step, keep, step)
            for keep in range(self.count)
            if keep // step % (rolling + 1) == rolling
        ]

    def average_over_rolls(self, points: dict[int, int]) -> "array[int]":
        table = array("q", bytes(8 * self.count))
        for keep, value in points.items():
            table[keep] = value * _ROLLS
        for die, weights in enumerate(self.weights):
            for line in self.lines(die):
                table[line.stop] = sum(map(mul, table[line], weights)) // SIDES
        return table

    def best(self, table: "array[int]", must_roll: set[int]) -> list[int]:
        """For each hand, return the lowest expected points among its keeps.

        Keeping all five dice is one of them, unless the hand is in `must_roll`.
        """
        best = list(table)
        too_many = max(best) + 1
        for keep in must_roll:
            best[keep] = too_many
        for die in ALL_DICE:
            for line in self.lines(die):
                rolled = best[line.stop]
                best[line] = [value if value < rolled else rolled for value in best[line]]
        return best


class Coach:
    """Says which dice to keep, for one dice set and one rule set.

    Get one from `coach_for`. Making one is slow, so never do it inside a transaction.
    """

    def __init__(self, dice: DiceSet, rules: Rules) -> None:
        self.dice, self.rules = dice, rules
        keeps = self._keeps = _Keeps(dice)
        solved: dict[Hand, int | None] = {}
        final: dict[int, int] = {}
        must_roll: set[int] = set()
        with_an_equation = scoring_zero = 0
        for faces, weights in zip(product(*keeps.faces), product(*keeps.weights), strict=True):
            hand, keep = Hand(faces).sorted(), keeps.number(Hand(faces))
            if hand not in solved:
                solved[hand] = lowest_points(hand, rules)
            lowest = solved[hand]
            final[keep] = hand.face_total if lowest is None else lowest
            if lowest is None:
                must_roll.add(keep)
            with_an_equation += prod(weights) * (lowest is not None)
            scoring_zero += prod(weights) * (final[keep] == 0)

        # Entry n holds each keep's expected points when n + 1 rolls are left.
        self._tables = [keeps.average_over_rolls(final)]
        while len(self._tables) < ROLLS_IN_A_TURN:
            table = self._tables[-1]
            for keep, points in final.items():
                table[keep] = points * _ROLLS ** len(self._tables)
            best = keeps.best(table, must_roll)
            self._tables.append(keeps.average_over_rolls({keep: best[keep] for keep in final}))

        self.odds = Odds(
            rolls=_ROLLS,
            rolls_with_an_equation=with_an_equation,
            rolls_that_can_score_zero=scoring_zero,
            expected=tuple(
                Fraction(table[-1], _ROLLS**rolls) for rolls, table in enumerate(self._tables, 1)
            ),
        )

    def expected(self, hand: Hand, reroll: Sequence[int], rolls_left: int) -> Fraction:
        """The points to expect from rolling these dice again or, with none, from stopping."""
        if not reroll:
            return Fraction(best_play(hand, self.rules).points)
        self.dice.check(hand)
        keep = self._keeps.number(hand, reroll)
        return Fraction(self._tables[rolls_left - 1][keep], _ROLLS**rolls_left)

    def advise(self, hand: Hand, rolls_left: int) -> Advice:
        stop = Advice((), self.expected(hand, (), rolls_left))
        if not rolls_left:
            return stop
        self.dice.check(hand)
        table = self._tables[rolls_left - 1]
        # A keep's number is a sum with one term for each die, so six calls cover every choice of
        # dice.
        all_kept = self._keeps.number(hand)
        shares = [self._keeps.number(hand, (die,)) - all_kept for die in ALL_DICE]
        reroll = min(_REROLLS, key=lambda dice: table[all_kept + sum(shares[die] for die in dice)])
        roll = Advice(reroll, self.expected(hand, reroll, rolls_left))
        may_stop = best_play(hand, self.rules).equation is not None
        return stop if may_stop and stop.expected <= roll.expected else roll

    def given_away(self, hand: Hand, reroll: Sequence[int], rolls_left: int) -> Fraction:
        """Return the expected points that a choice costs, compared with the best choice."""
        return self.expected(hand, reroll, rolls_left) - self.advise(hand, rolls_left).expected


@lru_cache(maxsize=COACHES_IN_MEMORY)
def coach_for(dice: DiceSet, rules: Rules) -> Coach:
    """Return the coach for these dice. The most recently used coaches are cached."""
    return Coach(dice, rules)

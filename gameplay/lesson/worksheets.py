"""Hands to print."""

from itertools import cycle, islice
from random import Random

from gameplay.engine.dice import DiceSet, Hand
from gameplay.engine.focus import Focus
from gameplay.engine.reach import Reach
from gameplay.engine.rules import Rules
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play


def worksheet_hands(
    focus: Focus, dice: DiceSet, rules: Rules, count: int, sheet: int
) -> list[tuple[Hand, Play]]:
    """Deal different hands with their best plays. There are fewer than `count` if hands run out.

    The same `sheet` number always gives the same hands, so that the answer key matches.
    """
    chance, reach = Random(sheet), Reach.of_dice(dice)
    dealt: dict[Hand, Hand] = {}
    for aim in islice(cycle(focus.rota(reach, chance)), count):
        hand = focus.deal(aim, rules, chance, reach, avoid=dealt)
        dealt.setdefault(hand.sorted(), hand)
    return [(hand, best_play(hand, rules)) for hand in dealt.values()]

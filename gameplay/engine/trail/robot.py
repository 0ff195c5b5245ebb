"""The robot of a match. Its dice are honest, but it stops once its score is good enough."""

from ..coach import Coach
from ..dice import Chance, Hand
from ..rules import ROLLS_IN_A_TURN
from ..solver import best_play


def robots_reroll(hand: Hand, rolls_left: int, coach: Coach, settles_for: int) -> tuple[int, ...]:
    """Return the best dice to roll again, or none if the robot's score is good enough."""
    play = best_play(hand, coach.rules)
    is_content = play.equation is not None and play.points <= settles_for
    return () if is_content else coach.advise(hand, rolls_left).reroll


def robots_rolls(coach: Coach, settles_for: int, chance: Chance) -> tuple[Hand, ...]:
    """Play a turn, and return the dice as they lay after each roll."""
    hands = [coach.dice.roll(chance)]
    while reroll := robots_reroll(hands[-1], ROLLS_IN_A_TURN - len(hands), coach, settles_for):
        hands.append(hands[-1].after_rolling(reroll, coach.dice.roll(chance)))
    return tuple(hands)

"""The four hints. Each holds only what its level shows."""

from dataclasses import dataclass

from .dice import Hand
from .rules import Rules
from .scoring import Play
from .solver import best_play

HIGHEST_HINT = 4


@dataclass(frozen=True)
class Hint:
    level: int
    # Level 1: the best score, or None where the dice have no equation.
    points: int | None
    # Level 2: the dice to use, and those of the first step where all five are used.
    dice: tuple[int, ...] = ()
    first_step_dice: tuple[int, ...] = ()
    # Levels 3 and 4: the die for each place of the equation, None where it is not shown yet.
    places: tuple[int | None, ...] = ()
    right_first: bool = False
    # Level 4.
    play: Play | None = None


def hint(hand: Hand, rules: Rules, level: int) -> Hint:
    play = best_play(hand, rules)
    equation = play.equation
    shown_play = play if level >= 4 else None
    if equation is None:
        return Hint(level, None, play=shown_play)
    if level == 1:
        return Hint(level, play.points)
    dice = hand.find(equation.faces)
    first_step = [dice[place] for place in equation.first_step_places]
    places = tuple(die if level >= 4 or die in first_step else None for die in dice)
    return Hint(
        level,
        play.points,
        dice=tuple(sorted(dice)),
        first_step_dice=tuple(sorted(first_step)) if equation.uses_all_dice else (),
        places=places if level >= 3 else (),
        right_first=level >= 3 and equation.right_first,
        play=shown_play,
    )

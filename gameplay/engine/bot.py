"""Computer players. They choose a move, and `moves.play` makes it like anyone else's."""

from enum import StrEnum

from .coach import Coach
from .dice import ALL_DICE, Chance
from .judging import Answer
from .moves import AddFaces, ClaimNoEquation, Move, Roll
from .scoring import Play
from .solver import best_play, plays
from .table import Table

# A medium player rolls everything again rather than take more points than this.
GOOD_ENOUGH = 5


class Level(StrEnum):
    # Takes any equation that counts, and rolls again only when there is none.
    EASY = "easy"
    # Finds the best equation, but has no idea which dice to keep.
    MEDIUM = "medium"
    # Plays for the lowest expected points, exactly.
    HARD = "hard"


def next_move(table: Table, level: Level, coach: Coach, chance: Chance) -> Move:
    turn = table.turn
    if turn is None:
        return Roll(coach.dice.roll(chance))
    best = best_play(turn.hand, coach.rules)
    if table.rolls_left:
        if level is Level.HARD:
            reroll = coach.advise(turn.hand, table.rolls_left).reroll
        elif best.equation is None or (level is Level.MEDIUM and best.points > GOOD_ENOUGH):
            reroll = ALL_DICE
        else:
            reroll = ()
        if reroll:
            return Roll(coach.dice.roll(chance), reroll)
    if best.equation is None:
        return AddFaces(best.points) if turn.no_equation else ClaimNoEquation()
    return right_answer(
        chance.choice(plays(turn.hand, coach.rules)) if level is Level.EASY else best
    )


def right_answer(play: Play) -> Answer:
    assert play.equation is not None
    return Answer(play.equation, play.equation.value, play.points if play.left_over else None)

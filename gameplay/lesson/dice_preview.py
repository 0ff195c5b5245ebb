"""What a dice set is like to play with, worked out over every roll."""

from dataclasses import dataclass

from gameplay.engine.coach import Coach
from gameplay.engine.practice import skills_with
from gameplay.engine.reach import Reach
from gameplay.names import SKILLS_IN_A_SENTENCE
from gameplay.reports.figures import Share


@dataclass(frozen=True)
class DicePreview:
    with_an_equation: Share
    scoring_zero: Share
    # A turn's points under best play.
    expected_in_one_roll: float
    expected: float
    skills: list[str]


def preview(coach: Coach) -> DicePreview:
    dice, odds = coach.dice, coach.odds
    return DicePreview(
        Share(odds.rolls_with_an_equation, odds.rolls),
        Share(odds.rolls_that_can_score_zero, odds.rolls),
        float(odds.expected[0]),
        float(odds.expected[-1]),
        [str(SKILLS_IN_A_SENTENCE[skill]) for skill in skills_with(Reach.of_dice(dice).signs)],
    )

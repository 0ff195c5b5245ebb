"""How often one child slips or is lucky, and how evenly they know a family of facts.

These habits are learnt from the child's answers. They tell a child who is right 60% of the time by
chance from one who knows 60% of the facts.
"""

from dataclasses import dataclass

USUAL_CARE, USUAL_LUCK, USUAL_PATCHINESS = 0.95, 0.25, 0.15
MOST_CARE, LEAST_LUCK, MOST_LUCK = 0.97, 0.1, 0.55
# How far a surprise moves care and luck. At first, care moves as if it were the mean of the answers
# so far and this many usual ones.
CARE_STEP, LUCK_STEP, ANSWERS_OF_USUAL_CARE = 0.007, 0.02, 20
# Patchiness moves half as fast after this many answers, and is always drawn a little to the usual.
PATCHINESS_SETTLES, PATCHINESS_RETURNS = 200, 0.005


@dataclass
class Habits:
    # The chance of a right answer to what the child knows, and to what they don't.
    care: float = USUAL_CARE
    luck: float = USUAL_LUCK
    # The chance that the child knows some facts and not their neighbours, so that a fact's own
    # answers foretell its next one better than its skills do.
    patchiness: float = USUAL_PATCHINESS

    def chance(self, belief: float) -> float:
        """The chance of a right answer, given the chance that the child knows it."""
        return self.luck + (self.care - self.luck) * belief

    def learn_care_and_luck(self, belief: float, right: bool, answers: int) -> None:
        """Move care and luck towards this answer.

        Care moves most when the child seemed to know the topic, and luck when they seemed not to.
        """
        surprise = right - self.chance(belief)
        care_step = CARE_STEP + 1 / (ANSWERS_OF_USUAL_CARE + answers)
        care = self.care + care_step * surprise * belief**2
        luck = self.luck + LUCK_STEP * surprise * (1 - belief) ** 2
        self.care = min(max(care, MOST_LUCK), MOST_CARE)
        self.luck = min(max(luck, LEAST_LUCK), MOST_LUCK)

    def learn_patchiness(self, beliefs: tuple[float, float], right: bool, answers: int) -> None:
        """Move patchiness, by Bayes' rule, towards the belief that foretold this answer better.

        The first of `beliefs` comes from the fact's skills alone. The second also uses the fact's
        own answers.
        """
        if_even, if_patchy = (self.chance(it) if right else 1 - self.chance(it) for it in beliefs)
        patchy = self.patchiness * if_patchy
        patchy /= patchy + (1 - self.patchiness) * if_even
        patchy += PATCHINESS_RETURNS * (USUAL_PATCHINESS - patchy)
        share = PATCHINESS_SETTLES / (PATCHINESS_SETTLES + answers)
        self.patchiness += share * (patchy - self.patchiness)

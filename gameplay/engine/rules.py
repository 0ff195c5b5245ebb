"""The two rule sets."""

from dataclasses import dataclass, replace

from .faces import Sign

ROLLS_IN_A_TURN = 3
USUAL_LIMIT = 30
MOST_PLAYERS = 6


@dataclass(frozen=True)
class Rules:
    name: str
    times_and_divide_first: bool
    dividing_by_zero_gives_zero: bool
    only_the_result_counts: bool
    # If not, a line of + and − is read from the left, and is shown with no brackets.
    sums_have_brackets: bool = True

    def reads_right_first(self, left: Sign, right: Sign) -> bool:
        """Whether an equation with no brackets starts at its right-hand sign."""
        strong = (Sign.MULTIPLY, Sign.DIVIDE)
        return self.times_and_divide_first and right in strong and left not in strong


BOX = Rules(
    "box",
    times_and_divide_first=False,
    dividing_by_zero_gives_zero=True,
    only_the_result_counts=True,
)
SCHOOL = Rules(
    "school",
    times_and_divide_first=True,
    dividing_by_zero_gives_zero=False,
    only_the_result_counts=False,
)
RULE_SETS = {rules.name: rules for rules in (BOX, SCHOOL)}
# For the youngest on the Trail, who have not met brackets. No menu offers it.
LEFT_TO_RIGHT = replace(SCHOOL, name="left_to_right", sums_have_brackets=False)

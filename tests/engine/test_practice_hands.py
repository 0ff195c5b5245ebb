from collections import Counter
from random import Random

import pytest

from gameplay.engine import BOX, CLASSIC, SCHOOL, Equation
from gameplay.engine.dice import STARTER
from gameplay.engine.practice import (
    SKILL_OF_SIGN,
    Skill,
    practice_hands,
    shuffled_hands,
    skills_in,
    weakest_skill,
)
from gameplay.engine.solver import best_play, best_plays


@pytest.mark.parametrize("rules", [BOX, SCHOOL], ids=["box", "school"])
@pytest.mark.parametrize(("sign", "skill"), SKILL_OF_SIGN.items())
def test_every_best_play_of_a_practice_hand_uses_its_sign(rules, sign, skill):
    hands = list(shuffled_hands(CLASSIC, rules, skill, Random(1)))
    assert len(hands) >= 50
    assert all(sign in play.equation.faces for hand in hands for play in best_plays(hand, rules))


@pytest.mark.parametrize(
    ("equation", "skills"),
    [
        ("(5 + 2) x 0", set()),
        ("3 - 3", {"leftovers"}),
        ("4 / 1", {"leftovers"}),
        ("6 / 3", {"dividing", "leftovers"}),
        ("(1 + 2) + 3", {"adding"}),
        ("6 - (3 - 1)", {"subtracting", "brackets"}),
        ("(2 x 3) - 6", {"times_tables", "brackets"}),
    ],
)
def test_steps_that_take_no_thought_are_no_practice(equation, skills):
    assert skills_in(Equation.parse(equation, BOX)) == skills


@pytest.mark.parametrize("seed", range(5))
def test_each_of_the_seven_dividing_facts_comes_before_any_comes_again(seed):
    hands = list(shuffled_hands(CLASSIC, BOX, Skill.DIVIDING, Random(seed)))[:7]
    steps = [step for hand in hands for step in best_play(hand, BOX).equation.steps]
    assert len({step for step in steps if step.sign == "÷"}) == 7


def test_dice_offer_only_the_skills_that_they_can_exercise():
    assert set(practice_hands(STARTER, BOX)) == {"adding", "subtracting", "brackets", "leftovers"}


def test_untried_skills_come_up_evenly():
    chance = Random(1)
    drawn = Counter(weakest_skill(list(Skill), {}, chance) for _ in range(1200))
    assert all(160 < drawn[skill] < 240 for skill in Skill)

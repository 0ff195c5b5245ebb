"""Hands made for a fact, a skill or a mistake."""

from itertools import islice
from random import Random

import pytest

from gameplay.engine import BOX, SCHOOL, DiceSet, Hand, Sign, Unreadable, best_play
from gameplay.engine.aims import Challenge
from gameplay.engine.dealer import deal, hands_for
from gameplay.engine.diagnosis import Slip, diagnose
from gameplay.engine.facts import ALL_FACTS, Fact, fact_in
from gameplay.engine.hints import hint
from gameplay.engine.practice import Skill, skills_in
from gameplay.engine.reach import ADD_AND_SUBTRACT, Reach, facts_within
from gameplay.engine.solver import best_plays, plays

SEVEN_EIGHTS = Fact(7, Sign.MULTIPLY, 8)

WITHIN_10 = Reach(ADD_AND_SUBTRACT, 10)


def some_hands(aim, rules=SCHOOL, count=15, **more):
    hands = list(islice(hands_for(aim, rules, Random(1), **more), count))
    assert len(set(hands)) == count
    return hands


def best_equations(hand, rules=SCHOOL):
    return [play.equation for play in best_plays(hand, rules)]


@pytest.mark.parametrize("rules", [SCHOOL, BOX], ids=lambda rules: rules.name)
def test_every_fact_has_five_hands_that_need_it_and_keep_its_answer_secret(rules):
    for fact in ALL_FACTS:
        enough = all if fact.sign in "×÷" else any
        for hand in some_hands(fact, rules, 5):
            assert enough(fact in map(fact_in, best.steps) for best in best_equations(hand, rules))
            assert hand.faces.count(fact.answer) <= [fact.left, fact.right].count(fact.answer)
            assert Hand.parse(str(hand)) == hand


def test_hands_have_a_low_best_score_and_a_worse_play_to_pass_over():
    hands = [deal(fact, SCHOOL, Random(1)) for fact in ALL_FACTS]
    assert sum(best_play(hand, SCHOOL).points < 10 for hand in hands) >= 340
    assert all(len({play.points for play in plays(hand, SCHOOL)}) > 1 for hand in hands)


def test_a_child_who_adds_within_ten_sees_nothing_else():
    facts = [*facts_within(WITHIN_10, Sign.ADD), *facts_within(WITHIN_10, Sign.SUBTRACT)]
    assert len(facts) == 25 + 45
    for aim in [*facts, Skill.BRACKETS, Skill.LEFTOVERS, Slip.ZERO_OR_ONE, Slip.ONE_STEP]:
        for hand in some_hands(aim, count=2, reach=WITHIN_10):
            assert set(hand.faces) <= {*range(11), "+", "−"}, aim


def test_the_other_step_keeps_to_the_times_tables_in_reach():
    twos = Reach(times_tables=frozenset({2}))
    hands = list(hands_for(Fact(3, Sign.ADD, 4), SCHOOL, Random(1), twos))
    assert [str(hand) for hand in hands if "÷" in hand.faces and max(hand.faces[:3]) > 24] == []
    assert Hand.parse("3 4 21 + ÷") in hands_for(Fact(3, Sign.ADD, 4), SCHOOL, Random(1))
    assert Hand.parse("3 4 21 + ÷") not in hands


def test_the_same_chance_deals_the_same_hand():
    assert deal(SEVEN_EIGHTS, SCHOOL, Random(3)) == deal(SEVEN_EIGHTS, SCHOOL, Random(3))
    assert len({deal(SEVEN_EIGHTS, SCHOOL, Random(seed)).sorted() for seed in range(20)}) > 4


def test_the_dice_never_lie_as_the_best_play():
    for seed in range(200):
        hand = deal(SEVEN_EIGHTS, SCHOOL, Random(seed))
        assert hand.faces not in [best.faces for best in best_equations(hand)]


def test_a_hand_comes_again_only_when_all_have_been_seen():
    every = set(hands_for(SEVEN_EIGHTS, SCHOOL, Random(1)))
    dealt = []
    for seed in range(len(every) + 1):
        dealt.append(deal(SEVEN_EIGHTS, SCHOOL, Random(seed), avoid=dealt))
    assert {hand.sorted() for hand in dealt[:-1]} == every
    assert dealt[-1].sorted() in every


@pytest.mark.parametrize("skill", Skill)
def test_every_best_play_of_a_skills_hand_needs_the_skill(skill):
    for hand in some_hands(skill):
        assert all(skill in skills_in(best) for best in best_equations(hand))


@pytest.mark.parametrize("slip", Slip)
def test_a_named_mistake_can_be_made_in_the_best_play(slip):
    for hand in some_hands(slip, count=8):
        best = best_play(hand, SCHOOL).equation
        wrong = [best.regrouped().value, *range(-30, 230)]
        first = best.steps[0]
        if slip is Slip.REVERSED:
            assert any(s.sign in "−÷" and s.left != s.right for s in best.steps)
        elif slip is Slip.ZERO_OR_ONE:
            assert any({s.left, s.right} & {0, 1} or s.left == s.right for s in best.steps), first
        else:
            named = (diagnose(best, value) for value in wrong if value != best.value)
            assert slip in (diagnosis.slip for diagnosis in named if diagnosis)


def test_the_rules_of_zero_and_one_all_come_up():
    shown = " ".join(
        str(best_play(h, SCHOOL).equation) for h in some_hands(Slip.ZERO_OR_ONE, count=40)
    )
    assert all(rule in shown for rule in ("× 0", "× 1", "÷ 1", "0 ÷", "− 0"))


def test_brackets_hands_would_have_another_value_without_them():
    for hand in some_hands(Skill.BRACKETS):
        for best in best_equations(hand):
            bare = type(best).parse(" ".join(map(str, best.faces)), SCHOOL)
            assert bare.value != best.value


def test_brackets_hands_come_in_several_shapes():
    best = [best_play(hand, SCHOOL).equation for hand in some_hands(Skill.BRACKETS, count=40)]
    assert len({(equation.faces[1::2], equation.right_first) for equation in best}) >= 5


def test_two_digit_hands_go_beyond_the_facts():
    for hand in some_hands(Challenge.TWO_DIGITS):
        steps = best_play(hand, SCHOOL).equation.steps
        assert any(fact_in(step) is None and max(step.left, step.right) > 12 for step in steps)


def test_starting_with_the_smallest_step_is_not_best_in_a_tricky_hand():
    for hand in some_hands(Challenge.NOT_OBVIOUS):
        obvious = min(plays(hand, SCHOOL), key=lambda p: (p.equation.steps[0].result, p.points))
        assert obvious.points > best_play(hand, SCHOOL).points


def test_dealt_dice_go_up_to_200_but_the_dice_of_a_set_do_not():
    assert str(hint(Hand.parse("7 200 196 - -"), SCHOOL, 4).play.equation) == "7 − (200 − 196)"
    with pytest.raises(Unreadable, match="up to 144"):
        DiceSet.parse(" | ".join(["1 2 3 + - 145"] * 5))

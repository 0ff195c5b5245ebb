from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay.engine import BOX, CLASSIC, SCHOOL, DiceSet, Hand, Illegal, best_play
from gameplay.engine.coach import Advice, coach_for
from tests.engine.strategies import classic_hands

OWN_DICE = DiceSet.parse("1 1 2 100 + + | 3 3 3 3 3 3 | 0 7 7 x x / | 9 - - - 50 50 | 2 4 6 + / /")


def test_the_coach_says_stop_on_a_zero():
    assert coach_for(CLASSIC, BOX).advise(Hand.parse("1 - 1 / 4"), 2) == Advice((), 0)


def test_a_player_with_no_equation_is_never_told_to_stop():
    hand = Hand.parse("0 2 1 0 1")
    assert best_play(hand, BOX).equation is None
    assert coach_for(CLASSIC, BOX).advise(hand, 1).reroll


@settings(max_examples=25)
@given(
    st.tuples(*map(st.sampled_from, OWN_DICE.dice)).map(Hand),
    st.sets(st.integers(0, 4), min_size=1, max_size=2).map(sorted),
    st.sampled_from([1, 2]),
)
def test_expected_points_are_the_exact_mean_over_every_landing(hand, reroll, rolls_left):
    coach = coach_for(OWN_DICE, SCHOOL)
    sides = [OWN_DICE.dice[die] if die in reroll else [hand.faces[die]] for die in range(5)]
    after = [coach.advise(Hand(faces), rolls_left - 1).expected for faces in product(*sides)]
    assert coach.expected(hand, reroll, rolls_left) == Fraction(sum(after), len(after))


@given(classic_hands, st.sets(st.integers(0, 4), min_size=1).map(sorted), st.sampled_from([1, 2]))
def test_no_choice_beats_the_advice(hand, reroll, rolls_left):
    coach = coach_for(CLASSIC, BOX)
    assert coach.given_away(hand, reroll, rolls_left) >= 0
    assert coach.given_away(hand, coach.advise(hand, rolls_left).reroll, rolls_left) == 0


def test_a_face_that_its_die_lacks_is_refused():
    with pytest.raises(Illegal, match="Die 5 has no 3"):
        coach_for(CLASSIC, BOX).advise(Hand.parse("4 - 6 / 3"), 1)

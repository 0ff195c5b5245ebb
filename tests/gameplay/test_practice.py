from collections import Counter
from random import Random

import pytest
from django.urls import reverse

from gameplay.engine import BOX, Hand, Illegal, best_play
from gameplay.engine.dice import DiceSet
from gameplay.engine.facts import fact_in
from gameplay.engine.judging import Answer
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.models import Game, Mode
from gameplay.models.running import running
from tests.cast import signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_game, finish_turn, move, roll, solo_game


def test_practice_deals_different_hands_of_one_skill(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill=Skill.DIVIDING)
    finish_game(game)
    hands = {Hand.parse(faces) for faces in game.turns.values_list("faces", flat=True)}
    assert len(hands) == 10
    divisions = [
        {fact_in(step) for step in best_play(hand, BOX).equation.steps if step.sign == "÷"}
        for hand in hands
    ]
    assert all(divisions)
    assert len(set().union(*divisions)) >= 9


def test_practice_has_no_rerolls(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill=Skill.ADDING)
    roll(game)
    with pytest.raises(Illegal, match="no rolls left"):
        roll(game)


def test_a_times_table_is_practised_with_its_own_hands(ada):
    browser = signed_in(ada)
    page = browser.post(reverse("gameplay:play_alone"), {"skill": "tables:12"}, follow=True)
    assert "Practice: The 12 times table" in words(page)
    game = Game.objects.get()
    finish_game(game)
    assert all(12 in Hand.parse(turn.faces).faces for turn in game.turns.all())
    assert set(game.turns.values_list("skill", flat=True)) == {"times_tables", "dividing"}


def test_one_fact_is_practised_with_different_hands(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill="facts:7×8")
    finish_game(game)
    assert len({Hand.parse(turn.faces).sorted() for turn in game.turns.all()}) == 10


def test_a_hand_that_is_on_the_table_stays_there_whoever_dealt_it(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill=Skill.DIVIDING, rounds=2)
    roll(game)
    game.turns.update(faces="4 − 6 ÷ 3")
    finish_game(game)
    assert game.turns.get(number=1).equation == "4 − (6 ÷ 3)"


@pytest.mark.parametrize("skill", ["weak_spots", "brackets"])
def test_practice_never_goes_through_every_roll_of_the_dice(ada, monkeypatch, skill):
    monkeypatch.setattr(DiceSet, "hands", lambda dice: pytest.fail("Every roll was asked for."))
    never_warmed = " | ".join(["1 2 3 97 − ×"] * 5)
    game = solo_game(ada, mode=Mode.PRACTICE, skill=skill, dice=never_warmed, rounds=2)
    finish_game(game)
    assert game.turns.count() == 2


def off_by_one(best, in_the_brackets):
    equation = best.equation
    if not equation.uses_all_dice:
        return Answer(equation, equation.value + 1, best.points)
    first = equation.steps[0].result
    if in_the_brackets:
        return Answer(equation, equation.second_step(first + 1).result, first=first + 1)
    return Answer(equation, equation.value + 1, first=first)


def practise_weak_spots(student, weak_sign, turns, seed):
    """A child who gets the weak sign's step wrong three times in four, and all else right."""
    chance = Random(seed)
    game = solo_game(student, mode=Mode.PRACTICE, skill="weak_spots", rounds=turns, seed=seed)
    for _ in range(turns):
        best = best_play(roll(game).turn.hand, BOX)
        signs = [step.sign for step in best.equation.steps]
        if weak_sign in signs and chance.random() < 0.75:
            move(game, off_by_one(best, in_the_brackets=signs[0] is weak_sign))
        finish_turn(game)
    return Counter(game.turns.values_list("skill", flat=True))


@pytest.mark.parametrize(("sign", "skill"), SKILL_OF_SIGN.items())
def test_a_student_who_is_weak_in_one_sign_gets_mostly_that_sign(ada, sign, skill):
    practise_weak_spots(ada, sign, turns=15, seed="first")
    assert practise_weak_spots(ada, sign, turns=30, seed="second")[skill] > 15


def test_weak_spots_move_on_as_the_student_improves(ada):
    practise_weak_spots(ada, next(s for s in SKILL_OF_SIGN if s == "÷"), turns=20, seed="first")
    practise_weak_spots(ada, None, turns=15, seed="second")
    assert practise_weak_spots(ada, None, turns=30, seed="third")[Skill.DIVIDING] < 10


def test_weak_spots_deal_for_a_fact_that_the_student_often_misses(ada):
    missing = solo_game(ada, mode=Mode.PRACTICE, skill="facts:7×8", rounds=3)
    for _ in range(3):
        best = best_play(roll(missing, "7 8 53 × −").turn.hand, BOX)
        move(missing, off_by_one(best, in_the_brackets=True))
        finish_turn(missing)
    game = solo_game(ada, mode=Mode.PRACTICE, skill="weak_spots", rounds=1)
    dealt = []
    for seed in range(30):
        game.seed = str(seed)
        dealt.append(running(game).deal(game, game.seats.get(), 1).hand)
    assert sum("7 × 8" in str(best_play(hand, BOX).equation) for hand in dealt) >= 6

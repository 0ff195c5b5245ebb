from collections import Counter
from random import Random

import pytest
from django.urls import reverse

from gameplay.engine import BOX, CLASSIC, Hand, Illegal, best_play
from gameplay.engine.dice import STARTER
from gameplay.engine.judging import Answer
from gameplay.engine.practice import SKILL_OF_SIGN, Skill, practice_hands
from gameplay.models import ClassSettings, Game, Mode
from tests.cast import signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_game, finish_turn, move, roll, solo_game


def test_practice_deals_different_hands_of_one_skill(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill=Skill.DIVIDING)
    finish_game(game)
    hands = {Hand.parse(faces) for faces in game.turns.values_list("faces", flat=True)}
    assert len(hands) == 10
    assert hands <= set().union(*practice_hands(CLASSIC, BOX)[Skill.DIVIDING])


def test_practice_has_no_rerolls(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill=Skill.ADDING)
    roll(game)
    with pytest.raises(Illegal, match="no rolls left"):
        roll(game)


def test_a_skill_that_the_class_dice_lack_is_not_offered_or_started(ada, classroom):
    ClassSettings.objects.create(classroom=classroom, dice=str(STARTER))
    browser = signed_in(ada)
    assert "Dividing" not in words(browser.get("/"))
    response = browser.post(reverse("gameplay:play_alone"), {"skill": "dividing"}, follow=True)
    assert "no hands for that skill" in words(response)
    assert not Game.objects.exists()


def practise_weak_spots(student, weak_sign, turns, seed):
    """A child who gets the weak sign's step wrong three times in four, and all else right."""
    chance = Random(seed)
    game = solo_game(student, mode=Mode.PRACTICE, skill="weak_spots", rounds=turns, seed=seed)
    for _ in range(turns):
        best = best_play(roll(game).turn.hand, BOX)
        signs = [step.sign for step in best.equation.steps]
        if weak_sign in signs and chance.random() < 0.75:
            first = best.equation.steps[0].result
            slips_early = len(signs) == 2 and signs[0] is weak_sign
            value = best.equation.second_step(first + 1).result if slips_early else None
            value = best.equation.value + 1 if value in (None, best.equation.value) else value
            move(game, Answer(best.equation, value, best.points))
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

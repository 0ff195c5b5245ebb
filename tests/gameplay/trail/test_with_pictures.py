"""A child who has pictures as a support, on the Trail and in its reports."""

import csv

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.models import User
from gameplay.actions import trail
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact
from gameplay.models import FirstAnswer, VisitItem
from gameplay.reports.learning import knowledge_of
from tests.cast import signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import answer, state_of

from .visiting import answer_fact, asked, start_visit, to_own_turn

SEVEN_EIGHTS = Fact(7, Sign.MULTIPLY, 8)


def say_seven_eights_each_day(child, clock, *rights):
    child.picture_with_every_fact = True
    child.save()
    for right in rights:
        game = start_visit(child)
        VisitItem.objects.filter(pk=asked(game).pk).update(faces=str(SEVEN_EIGHTS))
        answer_fact(game, right)
        clock.wait(days=1)


def test_every_report_says_what_was_right_with_a_picture(teacher, classroom, ada, clock):
    say_seven_eights_each_day(ada, clock, *[True] * 8)

    def page(route, *more):
        return signed_in(teacher).get(reverse(f"gameplay:{route}", args=[classroom.pk, *more]))

    counts = knowledge_of(ada).counts(timezone.localdate().toordinal())
    assert counts.known == counts.with_picture > counts.by_heart == 0
    assert f"Only with a picture: {counts.known}" in words(page("student_facts", ada.pk))
    assert "with a picture to help" in words(page("student_for_parents", ada.pk))
    listed = words(page("student_report", ada.pk))
    assert "The Trail · The 4 times table" in listed
    assert "1 of 1 quick fact right (1 had a picture)" in listed
    export = page("class_export", "facts", "csv").getvalue().decode("utf-8-sig")
    today = next(csv.DictReader(export.splitlines()))
    assert today["Known"] == today["Right, with a picture showing"] == str(counts.known)


def test_dots_on_the_dice_are_a_picture_of_a_sum_but_not_of_a_product(ada, omar):
    for child, stop, proves_it in [(ada, "add_within_10", False), (omar, "two_digit_times", True)]:
        child.dice_pictures = "dots"
        child.save()
        game = start_visit(child, stop)
        if stop == "two_digit_times":
            while asked(game).step.sign in "+−":
                answer_fact(game)
        item = asked(game)
        answer_fact(game)
        assert (item.supported, item.helped) == (not proves_it, False)
    assert ada.first_answers.get().help == FirstAnswer.Help.SUPPORT


@pytest.mark.parametrize("dice_pictures", ["", "frames"])
def test_dots_on_a_hand_are_a_picture_of_its_difference_but_not_of_its_product(
    teacher, classroom, ada, dice_pictures
):
    ada.dice_pictures = dice_pictures
    ada.save()
    game = to_own_turn(start_visit(ada, "times_2"), "2 7 8 × −")
    answer(game, "(2 × 7) − 8", 6, first=14)
    trail.go_on(state_of(game))
    # What was showing then is what counts, whatever the teacher sets later.
    User.objects.filter(pk=ada.pk).update(dice_pictures="" if dice_pictures else "dots")

    knowledge, difference = knowledge_of(ada), Fact(14, Sign.SUBTRACT, 8)
    assert not knowledge.memory(Fact(2, Sign.MULTIPLY, 7)).with_picture
    assert knowledge.memory(difference).with_picture == bool(dice_pictures)
    replay = reverse("gameplay:student_game", args=[classroom.pk, ada.pk, game.pk])
    said = words(signed_in(teacher).get(replay))
    assert ("Dots or ten-frames on the dice" in said) == bool(dice_pictures)

"""Every first answer to a step is one row, however it was asked."""

from django.utils import timezone

from gameplay.actions.crediting import leave_out, move_game, put_back
from gameplay.engine.moves import CheckScore
from gameplay.models import FirstAnswer
from tests.gameplay.playing import answer, hint, move, roll, solo_game, versus_game
from tests.gameplay.trail.visiting import answer_fact, start_visit


def rows(student):
    return list(student.first_answers.order_by("pk").values_list("step", "typed", "right", "help"))


def dealt(student, hand="7 8 53 × −"):
    game = solo_game(student, mode="practice", skill="times_tables")
    roll(game, hand)
    return game


def test_a_right_equation_is_a_row_for_each_step(ada, classroom):
    answer(dealt(ada), "(8 × 7) − 53", 3, first=56)
    assert rows(ada)[:2] == [("8 × 7", "56", True, ""), ("56 − 53", "3", True, "")]
    first = ada.first_answers.earliest("pk")
    assert (first.classroom, first.day, first.asked) == (classroom, timezone.localdate(), "hand")


def test_a_step_counts_once_in_a_turn(ada):
    game = dealt(ada)
    answer(game, "(7 × 8) − 53", 1, first=54)
    answer(game, "(7 × 8) − 53", 2, first=55)
    answer(game, "(7 × 8) − 53", 3, first=56)
    steps = [row for row in rows(ada) if row[0]]
    assert steps == [("7 × 8", "54", False, ""), ("56 − 53", "3", True, "second_try")]
    assert list(ada.first_answers.first_tries().values_list("right", flat=True)) == [False]


def test_a_miss_that_no_step_explains_is_still_a_miss(ada):
    answer(dealt(ada), "(7 × 8) − 53", 40)
    assert rows(ada) == [("7 × 8; 56 − 53", "40", False, "")]


def test_steps_done_in_the_wrong_order_blame_the_brackets_and_no_fact(ada):
    answer(dealt(ada, "9 4 2 − ×"), "(9 − 4) × 2", 1)
    assert rows(ada) == [("", "1", False, ""), ("", "", False, "")]
    assert ada.first_answers.latest("pk").skill == "brackets"
    assert ada.first_answers.first_tries().count() == 1


def test_an_answer_after_a_hint_says_so(ada):
    game = dealt(ada)
    hint(game, 3)
    answer(game, "(7 × 8) − 53", 3, first=56)
    assert {row[3] for row in rows(ada)} == {"hint"}
    assert not ada.first_answers.first_tries().exists()


def test_dots_on_the_dice_help_with_a_small_sum_and_no_product(ada):
    ada.dice_pictures = "dots"
    ada.save()
    answer(dealt(ada, "3 4 7 × −"), "(3 × 4) − 7", 5, first=12)
    assert rows(ada)[:2] == [("3 × 4", "12", True, ""), ("12 − 7", "5", True, "support")]


def test_only_the_first_try_at_a_score_check_counts(ada, omar):
    game = versus_game(ada, omar)
    roll(game, "4 6 3 - /")
    answer(game, "4 − (6 ÷ 3)", 2)
    move(game, CheckScore(5))
    move(game, CheckScore(2))
    assert rows(omar) == [("6 ÷ 3; 4 − 2", "5", False, "")]
    assert omar.first_answers.get().asked == "score_check"


def test_a_quick_fact_keeps_its_time_unless_the_child_is_never_timed(ada, omar):
    omar.untimed = True
    omar.save()
    for child in (ada, omar):
        answer_fact(start_visit(child), took_ms=2400)
    assert (ada.first_answers.get().seconds, omar.first_answers.get().seconds) == (2.4, None)


def test_the_day_is_the_schools_own_and_a_new_time_zone_does_not_move_it(ada, classroom, clock):
    classroom.time_zone = "Pacific/Auckland"
    classroom.save()
    clock.wait(hours=4)
    answer(dealt(ada), "(7 × 8) − 53", 40)
    classroom.time_zone = "UTC"
    classroom.save()
    assert (ada.first_answers.get().day - timezone.localdate()).days == 1


def test_answers_follow_a_game_that_is_moved_or_left_out(ada, omar):
    game = dealt(ada)
    answer(game, "(7 × 8) − 53", 40)
    counted = FirstAnswer.objects.counted().values_list("student", flat=True)
    move_game(game, ada, omar)
    assert list(counted.all()) == [omar.pk]
    leave_out(game, omar)
    assert list(counted.all()) == []
    put_back(game, omar)
    assert list(counted.all()) == [omar.pk]

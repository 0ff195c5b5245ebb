"""What the table says about an answer, and what it records of it."""

import pytest

from gameplay.models import Attempt, FirstAnswer, Mode
from tests.cast import signed_in
from tests.gameplay.pages import send, url, words
from tests.gameplay.playing import finish_turn, roll, solo_game, state_of


@pytest.fixture
def browser(ada):
    return signed_in(ada)


@pytest.fixture
def dealt(ada):
    def deal(faces, rounds=2):
        game = solo_game(ada, mode=Mode.PRACTICE, skill="dividing", rounds=rounds)
        roll(game, faces)
        return game

    return deal


def check(browser, game, equation, value, **boxes):
    return send(browser, game, "check", equation=equation, value=value, **boxes)


def test_a_slip_that_fits_both_steps_is_blamed_only_once_the_first_is_typed(browser, dealt):
    game = dealt("6 2 2 + /")
    asked = check(browser, game, "(6 + 2) / 2", "6")
    assert 'data-about="first"' in asked.text
    assert "It looks as if" not in words(asked)
    turn = game.turns.get()
    assert (turn.accurate, turn.add_right, turn.divide_right) == (False, None, None)

    told = words(check(browser, game, "(6 + 2) / 2", "6", first="8"))
    assert "Your brackets are right. It looks as if you worked out 8 − 2." in told
    turn.refresh_from_db()
    assert (turn.add_right, turn.divide_right) == (None, False)
    steps = FirstAnswer.objects.filter(skill="").order_by("pk").values_list("step", "right")
    assert list(steps) == [("6 + 2; 8 ÷ 2", False), ("6 + 2", True), ("8 ÷ 2", False)]


@pytest.mark.parametrize(
    ("second_try", "brackets", "subtracting"),
    [({"first": "2", "value": "4"}, False, None), ({"first": "4", "value": "2"}, None, False)],
)
def test_brackets_are_not_blamed_while_another_slip_fits(
    browser, dealt, ada, second_try, brackets, subtracting
):
    game = dealt("6 3 1 - -")
    # This is (6 − 3) − 1, and also 6 − (3 + 1).
    assert 'data-about="first"' in check(browser, game, "6 - (3 - 1)", "2").text
    assert game.turns.get().brackets_right is None
    assert not ada.first_answers.filter(skill="brackets").exists()
    check(browser, game, "6 - (3 - 1)", **second_try)
    turn = game.turns.get()
    assert (turn.brackets_right, turn.subtract_right) == (brackets, subtracting)


def test_brackets_are_blamed_where_nothing_else_fits(browser, dealt, ada):
    game = dealt("7 5 4 + x")
    check(browser, game, "(7 + 5) x 4", "27")
    assert game.turns.get().brackets_right is False
    assert list(ada.first_answers.exclude(skill="").values_list("skill", "right")) == [
        ("brackets", False)
    ]


@pytest.mark.parametrize(
    ("faces", "equation", "boxes", "said"),
    [
        ("40 30 1 1 x", "40 x 30", {"value": "1.200", "total": "1.202"}, "Right!"),
        ("11 8 8 / x", "(11 / 8) x 8", {"first": "1,375", "value": "11"}, "Right!"),
        ("11 8 1 1 /", "11 / 8", {"value": "1,375"}, "Your arithmetic is right!"),
    ],
)
def test_a_right_answer_with_a_separator_is_right(browser, dealt, faces, equation, boxes, said):
    assert said in words(check(browser, dealt(faces), equation, **boxes))


def test_the_division_itself_is_no_answer_to_it(browser, dealt):
    said = words(check(browser, dealt("10 5 1 1 /"), "10 / 5", "10/5", total="4"))
    assert "Finish working it out" in said
    assert not Attempt.objects.exists()


def test_the_same_wrong_sum_counts_once_and_brings_help(browser, dealt):
    game = dealt("5 / 3 / /")
    send(browser, game, "no_equation")
    said = [words(send(browser, game, "add_faces", total="8")) for _ in range(3)]
    assert ["Total: 5 + 2 + 3 + 2 + 2 = 14" in each for each in said] == [False, True, True]
    assert Attempt.objects.filter(outcome="wrong_sum").count() == 1
    assert state_of(game).open_turn.wrong_answers == 1


@pytest.mark.parametrize("second_total", ["2", "1"])
def test_a_child_who_is_stuck_on_the_total_sees_it_worked(browser, dealt, second_total):
    game = dealt("5 4 0 2 -")
    assert "Total: 1" not in words(check(browser, game, "5 - 4", "1", total="2"))
    said = words(check(browser, game, "5 - 4", "1", total=second_total))
    assert "Total: 1 + 0 + 2 = 3" in said


def test_a_best_play_that_divides_by_zero_is_noted_wherever_it_shows(browser, dealt):
    game = dealt("6 0 / 5 +", rounds=1)
    finish_turn(game)
    game.turns.update(equation="5 + 0", typed_value="5", points=13, best_equation="(6 + 5) ÷ 0")
    for page in ("table", "review"):
        assert "only in this game" in words(browser.get(url(page, game)))

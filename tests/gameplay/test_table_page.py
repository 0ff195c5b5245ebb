import html

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gameplay.engine import best_play
from gameplay.models import Attempt, Game, Hint, Roll
from tests.cast import signed_in
from tests.gameplay.pages import send, words
from tests.gameplay.playing import finish_turn, loaded_dice, roll, solo_game, state_of

BEST = "4 − (6 ÷ 3)"


@pytest.fixture
def game(ada):
    game = solo_game(ada)
    roll(game, "4 6 3 - /")
    return game


@pytest.fixture
def browser(ada):
    return signed_in(ada)


def check(browser, game, equation, value, total=""):
    return words(send(browser, game, "check", equation=equation, value=value, total=total))


def test_a_turn_ends_with_its_points_beside_the_best(browser, game):
    said = check(browser, game, "4 - 3", "1", "9")
    assert "You score 9 points" in said
    assert f"The best was 2, with {BEST}" in said


def test_a_tie_with_the_solver_is_the_best_too(browser, ada):
    game = solo_game(ada)
    roll(game, "5 3 3 - x")
    assert str(best_play(state_of(game).table.turn.hand, game.rule_set).equation) != "5 × (3 − 3)"
    said = check(browser, game, "5 x (3 - 3)", "0")
    assert "Zero! You cannot beat that." in said
    assert "the best these dice allow" not in said


@pytest.mark.parametrize(
    ("equation", "value", "total", "feedback"),
    [
        (BEST, "1", "", "Take one step at a time, brackets first. What is 6 ÷ 3?"),
        ("6 / 3", "3", "9", "you worked out 6 − 3. That sign is ÷. What is 6 ÷ 3?"),
        ("6 / 4", "1", "", "6 does not divide by 4 exactly. Try another equation."),
        ("3 - 6", "-3", "", "This equation is not allowed. The answer is below 0."),
        (BEST, "4", "", "Take one step at a time, brackets first. What is 6 ÷ 3?"),
        ("6 - (4 / 3)", "2/3", "", "the other step first. Brackets go first. 4 does not"),
        ("3 - 6", "3", "9", "you worked out 6 − 3. The order matters. This equation is not"),
        (
            "3 - 6",
            "-3",
            "3",
            "Your arithmetic is right! This equation is not allowed. The answer is below 0.",
        ),
        ("6 / 4", "1,5", "0", "This equation is not allowed. The answer is a fraction."),
        ("6 / 3", "2", "2", "Your equation is right! Now add your answer and both dice"),
    ],
)
def test_feedback_names_the_mistake_and_the_turn_goes_on(
    browser, game, equation, value, total, feedback
):
    assert feedback in check(browser, game, equation, value, total)
    assert feedback in words(browser.get(game.get_absolute_url()))
    assert state_of(game).open_turn.attempts.count() == 1


@pytest.mark.parametrize(
    ("equation", "value", "prompt"),
    [
        (BEST, "", "Type your answer first."),
        (BEST, "two", "Type a number"),
        ("6 / 3", "2", "type your total"),
        ("6 + 3", "9", "There is no + on these dice."),
        ("6 /", "6", "Use 3 dice or all 5"),
    ],
)
def test_what_is_no_answer_gets_a_prompt_and_is_no_attempt(browser, game, equation, value, prompt):
    assert prompt in check(browser, game, equation, value)
    assert not Attempt.objects.exists()


def test_the_third_wrong_answer_gets_their_own_equation_worked(browser, game):
    said = [check(browser, game, "6 / 3", value, "9") for value in "789"]
    assert ["6 ÷ 3 = 2" in each for each in said] == [False, False, True]
    assert "Total: 2 + 4 + 2 = 8" in said[2]
    assert BEST not in said[2]
    assert state_of(game).open_turn


def test_dividing_by_zero_is_noted_as_only_the_games_rule(browser, ada):
    game = solo_game(ada)
    roll(game, "4 / + 0 +")
    assert "only in this game" in check(browser, game, "4 / 0", "0", "4")


def test_no_equation_is_claimed_and_then_the_faces_are_added(browser, ada):
    game = solo_game(ada)
    for _ in range(3):
        roll(game, "5 / 3 / /")
    assert "Add up all five dice" in words(send(browser, game, "no_equation"))
    assert "Not yet" in words(send(browser, game, "add_faces", total="8"))
    assert "You score 14 points" in words(send(browser, game, "add_faces", total="14"))


def test_an_equation_sent_after_a_true_claim_leaves_the_turn_playable(browser, ada):
    game = solo_game(ada)
    for _ in range(3):
        roll(game, "5 / 3 / /")
    send(browser, game, "no_equation")
    assert "Add up all five dice" in check(browser, game, "5 / 3", "1", "5")
    assert "All five dice add up to" in words(browser.get(game.get_absolute_url()))
    assert "You score 14 points" in words(send(browser, game, "add_faces", total="14"))


def test_the_page_holds_each_hint_only_once_it_is_recorded(browser, game):
    clues = ["can score is 2", "★ dice: 6, 3, <span", "[null, null, 1, 4, 2]", BEST]
    for taken in range(5):
        page = html.unescape(browser.get(game.get_absolute_url()).text)
        assert [clue for clue in clues if clue in page] == clues[max(taken - 1, 0) : taken]
        assert Hint.objects.count() == taken
        send(browser, game, "hint")
    assert Hint.objects.count() == 4
    assert game.seed not in page


def test_hints_stop_at_the_teachers_cap(browser, ada):
    game = solo_game(ada, hint_cap=1, coach=False)
    roll(game, "4 6 3 - /")
    send(browser, game, "hint")
    assert "Hint 1." in words(send(browser, game, "hint"))
    assert "no roll coach" in words(send(browser, game, "coach"))
    assert list(Hint.objects.values_list("level", flat=True)) == [1]


def test_the_coach_is_recorded_and_says_what_to_keep(browser, ada):
    game = solo_game(ada)
    roll(game, "+ / 3 0 x")
    said = words(send(browser, game, "coach"))
    assert "Keep ÷, 3, 0, × and roll the rest. You can expect about 0.4 points." in said
    assert (Hint.objects.get().level, state_of(game).open_turn.coached) == (None, True)


def test_roll_choices_record_the_expected_points_given_away(browser, ada):
    game = solo_game(ada)
    roll(game, "+ / 3 0 x")
    finish_turn(game)
    assert game.turns.get().points_given_away == pytest.approx(4 - 4 / 9)


@pytest.mark.parametrize(
    ("move", "fields", "rows"),
    [
        ("roll", {"dice": "01"}, (2, 0, 0)),
        ("hint", {}, (1, 0, 1)),
        ("check", {"equation": BEST, "value": "2"}, (1, 1, 0)),
    ],
)
def test_a_move_sent_twice_counts_once_and_gets_the_current_table(
    browser, game, move, fields, rows
):
    version = state_of(game).game.version
    first, second = (send(browser, game, move, version=version, **fields) for _ in range(2))
    assert second.status_code == 200
    assert words(second).partition("Scorepad")[0].strip() == words(first).partition(" Scorepad")[0]
    assert "Scorepad" in words(second)
    assert (Roll.objects.count(), Attempt.objects.count(), Hint.objects.count()) == rows


def test_the_scorepad_is_sent_only_when_a_move_changes_it(browser, game):
    assert "Scorepad" not in check(browser, game, BEST, "1")
    assert "Scorepad Turn 2 of 10. Your points 2" in check(browser, game, BEST, "2")


def test_a_reload_or_another_device_shows_the_same_dice(ada, game):
    pages = [words(signed_in(ada).get(game.get_absolute_url())) for _ in range(2)]
    assert all("Roll 1 of 3 4 6 3 − ÷" in page for page in pages)
    assert Roll.objects.count() == 1


def test_a_classmate_can_neither_see_nor_play_the_game(omar, game):
    assert signed_in(omar).get(game.get_absolute_url()).status_code == 404
    assert send(signed_in(omar), game, "hint").status_code == 404
    assert not Hint.objects.exists()


def test_the_whole_of_a_first_game_is_guided_and_no_other(browser, game, ada):
    finish_turn(game)
    assert "data-guided" in browser.get(game.get_absolute_url()).text
    assert "data-guided" not in browser.get(solo_game(ada).get_absolute_url()).text


def test_only_a_guided_child_is_told_that_the_dice_have_no_equation(browser, ada):
    def is_told():
        game = solo_game(ada)
        roll(game, "5 ÷ 3 ÷ ÷")
        told = "have no equation" in browser.get(game.get_absolute_url()).text
        finish_turn(game)
        return told

    assert [is_told(), is_told()] == [True, False]


def test_a_first_rolled_turn_is_guided_even_after_a_dealt_hand(browser, ada):
    finish_turn(solo_game(ada, mode="practice", skill="adding"))
    assert "data-guided" in browser.get(solo_game(ada).get_absolute_url()).text


def test_a_visitor_plays_in_one_click_and_nobody_else_gets_in(db):
    visitor = Client()
    with loaded_dice("4 6 3 - /"):
        visitor.post(reverse("gameplay:play_alone"), {"turns": 5})
        visitor.post(reverse("gameplay:play_alone"), {"turns": 5})
        game = Game.objects.get()
        send(visitor, game, "roll")
    assert "You score 2 points" in check(visitor, game, BEST, "2")
    assert not game.turns.get().counted
    assert Client().get(game.get_absolute_url()).status_code == 302


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["check", "add_faces", "check_score", "skip", "ready", "no_equation", "?"]),
    st.sampled_from(["6 / 3", "3 - (4 / 6)"]) | st.text(max_size=12),
    st.text(max_size=30) | st.from_regex(r"-?[0-9.]{1,24}(/[0-9.]{1,12})?", fullmatch=True),
)
def test_nothing_typed_breaks_the_table(browser, game, move, equation, typed):
    response = send(browser, game, move, equation=equation, value=typed, total=typed, dice=typed)
    assert response.status_code == 200
    assert browser.get(game.get_absolute_url()).status_code == 200

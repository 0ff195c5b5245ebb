"""A class that writes × as a dot and ÷ as a colon."""

import re

import pytest

from gameplay.actions.trials import try_assignment
from gameplay.templatetags.dice import signs_as_dice
from tests.cast import signed_in
from tests.gameplay import playing
from tests.gameplay.class_game.lesson import Child, started
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url


@pytest.fixture
def classroom(classroom):
    classroom.signs = "dot colon"
    classroom.save()
    return classroom


def signs_on(page):
    return re.findall(r"css/signs/(\w+)", page.text)


def test_its_guests_see_its_signs(classroom):
    assert signs_on(Child(started(classroom, door_open=True)).open()) == ["dot", "colon"]


def test_a_teachers_trial_and_its_review_have_them(classroom, teacher):
    trial, desk = try_assignment(assigned(classroom, rounds=1), teacher), signed_in(teacher)
    playing.roll(trial, "4 − 6 3 ÷")
    playing.finish_game(trial)
    again = url("try_again", trial, trial.turns.get())
    for page in (url("table", trial), url("review", trial), again):
        assert signs_on(desk.get(page)) == ["dot", "colon"]


@pytest.mark.parametrize(
    ("sentence", "drawn"),
    [
        ("You worked out 6 + 8. That sign is ×.", "You worked out 6 + 8. That sign is [×]."),
        ("Use these three dice: 6, ÷, 3", "Use these three dice: 6, [÷], 3"),
        ("÷ 0 works like × 0.", "[÷] 0 works like [×] 0."),
        ("The best is (3 − 5) × (−2), not −4.", "The best is (3 − 5) × (−2), not −4."),
        ("<b>+</b>", "&lt;b&gt;[+]&lt;/b&gt;"),
    ],
)
def test_a_sign_that_stands_alone_in_a_sentence_is_drawn_as_a_die(sentence, drawn):
    assert re.sub(r'<span class="face sign">(.)</span>', r"[\1]", signs_as_dice(sentence)) == drawn


def test_the_table_draws_the_sign_that_a_child_misread(ada):
    game = playing.solo_game(ada)
    playing.roll(game, "4 − 6 3 ÷")
    playing.answer(game, "6 ÷ 3", 18, 24)
    page = signed_in(ada).get(url("table", game))
    assert 'That sign is <span class="face sign">÷</span>.' in page.text


def test_a_childs_list_of_mistakes_draws_the_sign(teacher, classroom, ada):
    game = playing.solo_game(ada)
    for _ in range(2):
        playing.roll(game, "4 − 6 3 ÷")
        playing.answer(game, "6 ÷ 3", 18, 24)
        playing.finish_turn(game)
    page = signed_in(teacher).get(url("student_report", classroom, ada))
    assert 'where the sign was <span class="face sign">÷</span>' in page.text


def test_an_error_about_typed_dice_names_the_keys_for_the_signs(ada):
    page = signed_in(ada).get(url("check_dice"), {"dice": "1 2 3 4 ^", "rules": "box"})
    assert "a whole number or a sign (+ - x /)" in page.text

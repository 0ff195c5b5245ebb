"""A child's main paths on Safari's engine, at a tablet's size."""

import pytest
from django.urls import reverse
from selenium.webdriver import ActionChains

from gameplay.engine import SCHOOL
from gameplay.engine.equation import Equation
from gameplay.engine.faces import Sign
from gameplay.models import Attempt, ClassGame, Turn, VisitItem
from tests.cast import signed_in
from tests.gameplay import playing
from tests.gameplay.class_game import lesson
from tests.gameplay.trail import visiting
from tests.journeys.browser import TABLET_SIDEWAYS
from tests.journeys.trail import asked_on, game_on

ON_A_KEYBOARD = str.maketrans("−×÷", "-*/")


@pytest.fixture
def adas(tablet, ada):
    """Ada has scanned her card."""
    tablet.open(ada.card.secrets.link_path)
    tablet.find("header", "Ada")
    return tablet


def test_a_child_signs_in_with_pictures(tablet, classroom, ada, omar):
    pictures = [picture.replace("-", " ") for picture in ada.card.secrets.pictures]
    tablet.open("/sign-in/")
    tablet.find("main input[type=text]").send_keys(classroom.code)
    tablet.press("Go")
    tablet.tap("main a", "Ada")
    for picture in reversed(pictures):
        tablet.tap("[data-picture]", picture)
    tablet.says("That is not it")
    tablet.assert_fits()
    for picture in pictures:
        tablet.tap("[data-picture]", picture)
    tablet.find("header", "Ada")
    tablet.find(".child-home")
    tablet.assert_fits()


def test_a_solo_turn_is_rolled_laid_and_scored(adas, ada):
    adas.press("Free play")
    adas.press("On my own")
    adas.press("5 turns")
    with playing.loaded_dice("4 − 6 3 ÷"):
        adas.move("#roll")
    four, place = adas.find(".tray .die", "4"), adas.find(".place")
    ActionChains(adas.driver).drag_and_drop(four, place).perform()
    adas.find(".equation .die", "4")
    adas.tap_dice("− 6 ÷ 3")
    adas.tap("#brackets")
    adas.key_in(2)
    adas.assert_fits()

    adas.driver.refresh()
    adas.resize(**TABLET_SIDEWAYS)
    adas.assert_fits()
    adas.move("#check")
    adas.says("You score 2 points")
    assert Turn.objects.get(student=ada, points=2).attempts.get().equation == "4 − (6 ÷ 3)"


def test_a_visit_to_the_trail_with_a_miss_and_a_hand(adas, ada):
    def answer(off_by=0):
        adas.key_in(asked_on(adas).step.result + off_by)
        adas.move("#check")

    visiting.visit(ada, stop=None, knows=lambda step: step.sign in (Sign.ADD, Sign.SUBTRACT))
    adas.open("/")
    adas.tap("#play-trail")
    adas.find(".quick-fact")
    visit = game_on(adas)
    adas.assert_fits()
    answer()
    answer(off_by=1)
    adas.says("Not ")
    adas.assert_fits()
    visiting.put_right(visit)
    adas.driver.refresh()
    answer()
    answered = (
        VisitItem.objects.filter(visit__seat__game=visit)
        .exclude(answered_at=None)
        .order_by("answered_at")
    )
    assert [item.right for item in answered] == [True, False, True]

    # A times table's two sets of dice take turns, and the first visit may have had one.
    tables, factors, products, *_signs = visit.dice_set.dice
    table, factor, product = tables[0], factors[-1], products[0]
    visiting.to_own_turn(visit, f"{table} {factor} {product} × −")
    adas.driver.refresh()
    equation = Equation.parse(f"({table} × {factor}) − {product}", SCHOOL)
    adas.find(".tray .die")
    ActionChains(adas.driver).send_keys(f"{equation}=".translate(ON_A_KEYBOARD)).perform()
    adas.key_in(equation.steps[0].result)
    adas.tap("#check")
    adas.key_in(equation.value)
    adas.assert_fits()
    adas.move("#check")
    assert Turn.objects.filter(student=ada).latest("pk").points == equation.value

    visiting.finish_visit(visit)
    adas.driver.refresh()
    adas.find(".match-result")
    adas.assert_fits()
    adas.press("Back to the map")
    adas.find(".child-home")


def test_a_class_game_calls_the_child_in_and_counts_their_answer(adas, ada, classroom, teacher):
    teachers = signed_in(teacher)
    teachers.post(reverse("gameplay:class_game_set_up", args=[classroom.pk]), lesson.SET_UP)
    ClassGame.objects.update(hands=lesson.HANDS)
    adas.says("Hand 1 of")
    leader = lesson.Leader(ClassGame.objects.get(), teacher)
    adas.tap_dice("6 × 8 − 45")
    adas.key_in(48)
    adas.press("Next")
    adas.key_in(3)
    adas.assert_fits()
    adas.press("Send")
    adas.says("Sent: (6 × 8) − 45 = 3")
    leader.press("next")
    adas.says("Right! You got down to 3.")
    adas.assert_fits()
    assert Attempt.objects.get().turn.student == ada


@pytest.mark.parametrize("at_a_table", [False, True], ids=["home", "table"])
def test_back_after_signing_out_shows_nothing_of_the_child(adas, ada, at_a_table):
    if at_a_table:
        adas.open(playing.solo_game(ada).get_absolute_url())
    adas.press("Not you? Sign out")
    adas.find("a", "Find my name")
    adas.driver.back()
    adas.says("Sign in to carry on" if at_a_table else "How close to 0 can you get?")
    assert "Ada" not in adas.run("return document.body.textContent")

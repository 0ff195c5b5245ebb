"""Children change their minds, and do things in any order."""

import pytest
from playwright.sync_api import expect

from classroom.actions.students import add_student
from gameplay.models import Attempt, Mode
from tests.gameplay.playing import loaded_dice, roll, solo_game, versus_game
from tests.journeys.browser import PHONE, button, sign_in
from tests.journeys.table import (
    OVERFLOW,
    assert_fit_for_every_child,
    key_in,
    laid,
    says,
    take_hints,
    tap_dice,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def sit_down(new_page, live_server, ada):
    def open_table(faces, game=None):
        game, page = game or solo_game(ada), new_page(PHONE)
        roll(game, faces)
        sign_in(page, live_server, ada)
        page.goto(game.get_absolute_url())
        return page

    return open_table


def take_back(page, faces):
    for face in faces.split():
        page.locator(".equation").get_by_text(face, exact=True).click()


def assert_reads(page, equation):
    expect(page.locator("[name=equation]")).to_have_value(equation)


def test_brackets_stay_put_when_a_die_is_swapped_or_rolled(sit_down):
    page = sit_down("4 6 3 - /")
    tap_dice(page, "4 − 6 ÷ 3")
    button(page, "Move the brackets").click()
    take_back(page, "4 3")
    tap_dice(page, "3 4")
    assert_reads(page, "3 − ( 6 ÷ 4 )")

    take_back(page, "4")
    button(page, "Roll again…").click()
    with loaded_dice("1 6 3 - /"):
        button(page, "Roll these").click()
        says(page, "Roll 2 of 3")
    tap_dice(page, "1")
    assert_reads(page, "3 − ( 6 ÷ 1 )")


def test_three_dice_close_up_whichever_two_are_taken_back(sit_down):
    page = sit_down("4 6 3 - /")
    for taken, left in [("4 −", "6 ÷ 3"), ("− 6", "4 ÷ 3"), ("÷ 6", "4 − 3"), ("3 ÷", "4 − 6")]:
        page.keyboard.press("Escape")
        tap_dice(page, "4 − 6 ÷ 3")
        take_back(page, taken)
        assert_reads(page, left)
        expect(page.locator("#total")).to_be_visible()


def test_an_equation_with_a_gap_is_not_judged_and_the_guide_goes_on(sit_down):
    page = sit_down("4 6 3 - /")
    take_hints(page, 1, 2, 3)
    expect(laid(page)).to_have_text(["6", "÷", "3"])
    key_in(page, 7)
    button(page, "Check").click()
    says(page, "fill every gap")
    assert not Attempt.objects.exists()
    tap_dice(page, "4 −")
    expect(page.locator(".message:visible")).to_have_count(0)
    expect(page.locator("[data-wants]:not([hidden])")).to_have_text("Type the answer.")


def test_feedback_goes_with_the_equation_that_it_was_about(sit_down):
    page = sit_down("5 6 4 x 2")
    tap_dice(page, "6 × 4")
    page.keyboard.type("25\n32\n")
    feedback = page.locator("#felt").get_by_text("What is 6 × 4?")
    expect(feedback).to_be_visible()
    page.reload()
    expect(feedback).to_be_visible()
    take_back(page, "4")
    expect(feedback).to_be_hidden()
    page.reload()
    expect(feedback).to_be_hidden()


def test_after_a_reload_the_pad_goes_on_to_the_total(sit_down):
    page = sit_down("5 6 4 x 2")
    tap_dice(page, "6 × 4")
    key_in(page, 24)
    page.reload()
    key_in(page, 30)
    button(page, "Check").click()
    says(page, "Your equation is right!")
    page.reload()
    key_in(page, 31)
    button(page, "Check").click()
    says(page, "You score 31 points")


def test_rolling_no_dice_leaves_the_child_choosing(sit_down):
    page = sit_down("4 6 3 - /")
    tap_dice(page, "4 − 6 ÷ 3")
    button(page, "Roll again…").click()
    expect(button(page, "Roll these")).to_be_disabled()
    button(page, "Roll these").click(force=True)
    take_back(page, "3")
    button(page, "Roll these").click()
    says(page, "Roll 2 of 3")


def test_six_long_names_and_the_longest_message_fit_a_phone(sit_down, ada, classroom):
    others = [add_student(classroom, f"Maximiliana-Alexandrin{end}", "Lind") for end in "aeiou"]
    page = sit_down("4 6 3 - /", versus_game(ada, *others, rounds=10))
    tap_dice(page, "4 − 6 ÷ 3")
    for wrong in ("1", "7", "9"):
        with page.expect_response("**/move/"):
            page.keyboard.type(f"{wrong}\n")
        expect(page.locator("#move.htmx-request")).to_have_count(0)
    says(page, "Let’s do it together. This equation is not allowed.")
    assert_fit_for_every_child(page)


def test_rolling_only_the_dice_left_over_clears_the_total(sit_down):
    page = sit_down("4 / 3 0 +")
    tap_dice(page, "0 ÷ 3")
    page.keyboard.type("0\n6")
    expect(page.locator(".total .to-work-out")).to_have_text("0 + 4 + 2 =")
    button(page, "Roll again…").click()
    with loaded_dice("1 / 3 0 +"):
        button(page, "Roll these").click()
        says(page, "Roll 2 of 3")
    expect(page.locator("#value")).to_have_value("0")
    expect(page.locator("#total")).to_have_value("")


def test_hint_two_keeps_what_is_laid_and_hint_three_shows_the_gaps(sit_down):
    page = sit_down("4 4 1 - /")
    tap_dice(page, "4 ÷")
    take_hints(page, 1, 2)
    expect(laid(page)).to_have_text(["4", "÷"])
    take_hints(page, 3)
    page.reload()
    expect(page.locator(".place:visible")).to_have_count(5)
    expect(laid(page)).to_have_count(3)
    expect(page.locator("#total")).to_be_hidden()


def test_the_same_dice_again_start_unlaid(new_page):
    page = new_page()
    page.goto("/check-my-dice/?dice=4+-+6+%2F+3&rules=box")
    page.keyboard.type("4-(6/3)=2\n")
    page.get_by_role("link", name="Same dice again").click()
    expect(page.locator(".tray .die")).to_have_count(5)
    expect(page.locator("#value")).to_have_value("")


def test_dice_are_dragged_to_a_place_swapped_and_dragged_back(sit_down):
    page = sit_down("4 6 3 - /")
    places = page.locator(".place")
    for die, place in [(2, 2), (4, 1), (1, 0)]:
        page.locator(f"#die-{die}").drag_to(places.nth(place))
    assert_reads(page, "6 ÷ 3")
    page.locator("#die-1").drag_to(places.nth(2))
    assert_reads(page, "3 ÷ 6")
    page.locator("#die-4").drag_to(page.locator("#felt h1"))
    expect(laid(page)).to_have_text(["3", "6"])


def test_practice_asks_for_the_brackets_first_and_offers_only_keys_that_could_help(sit_down, ada):
    page = sit_down("7 8 53 x -", solo_game(ada, mode=Mode.PRACTICE, skill="dividing"))
    extra_keys = page.locator(".keypad [data-extra]:visible")
    tap_dice(page, "7 × 8")
    expect(extra_keys).to_have_count(0)
    tap_dice(page, "− 53")
    expect(extra_keys).to_have_text(["−"])
    key_in(page, 56)
    for width, height in [(375, 553), (320, 568), (667, 331)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERFLOW) == [0, 0]
    button(page, "Next").click()
    key_in(page, 3)
    button(page, "Check").click()
    expect(page.locator("#felt").get_by_role("img", name="3 stars of 3")).to_be_visible()
    assert Attempt.objects.get().typed_first == "56"


def test_the_table_is_silent_until_sounds_are_turned_on(sit_down):
    page = sit_down("4 6 3 - /")
    count_notes = "() => { window.notes = 0; OscillatorNode.prototype.start = () => { notes++ }; "
    count_notes += "OscillatorNode.prototype.stop = () => {} }"
    page.evaluate(count_notes)
    tap_dice(page, "4")
    assert page.evaluate("notes") == 0
    button(page, "Sounds").click()
    page.reload()
    page.evaluate(count_notes)
    tap_dice(page, "−")
    assert page.evaluate("notes") == 1

import pytest
from playwright.sync_api import expect

from gameplay.actions.pausing import pause
from gameplay.models import Turn
from tests.gameplay.playing import loaded_dice, roll, solo_game
from tests.journeys.browser import (
    CHROMEBOOK,
    PHONE,
    TABLET,
    TABLET_SIDEWAYS,
    assert_accessible,
    button,
    sign_in,
)
from tests.journeys.table import (
    assert_fit_for_every_child,
    key_in,
    laid,
    says,
    take_hints,
    tap_dice,
)

pytestmark = pytest.mark.django_db(transaction=True)

DOUBLE_TAP_MS = 450


def tab_to(page, name):
    """Press Tab until the focus is on the named button or link, and then press Enter."""
    for _ in range(25):
        if page.evaluate("document.activeElement.textContent.trim()") == name:
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    return pytest.fail(f"Tab never reaches {name}")


def told(page, words):
    expect(page.locator("#announcer")).to_contain_text(words)


def test_a_child_plays_and_reviews_a_game_by_keyboard_alone(new_page, live_server, ada):
    page = new_page()
    sign_in(page, live_server, ada)
    page.goto(solo_game(ada, rounds=2).get_absolute_url())
    assert_fit_for_every_child(page)

    with loaded_dice("4 6 3 - /", "+ / 3 0 x", "5 / 3 0 x"):
        tab_to(page, "Roll the dice")
        told(page, "Roll 1 of 3. 4, 6, 3, minus, divided by")
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.keyboard.type("4-(6/3)=")
        expect(laid(page)).to_have_text(["4", "−", "6", "÷", "3"])
        told(page, "4 minus open bracket 6 divided by 3 close bracket")
        assert [url for url in requests if "/poll/" not in url] == []

        page.keyboard.type("1\n")
        told(page, "Take one step at a time, brackets first. What is 6 ÷ 3?")
        page.keyboard.type("3\n1\n")
        told(page, "It looks as if you worked out 6 − 3. That sign is ÷. What is 6 ÷ 3?")
        assert_fit_for_every_child(page)
        page.keyboard.type("2\n2\n")
        told(page, "You score 2 points")

        page.keyboard.press("Enter")
        told(page, "plus, divided by, 3, 0, times")
        page.keyboard.type("3x7=")
        told(page, "There is no 7 on these dice.")
        tab_to(page, "What should I keep?")
        told(page, "Keep ÷, 3, 0, × and roll the rest.")
        tab_to(page, "Roll again…")
        expect(page.locator(".die[aria-pressed=true]")).to_have_text(["+"])
        page.keyboard.press("Enter")
        told(page, "Roll 2 of 3")

    page.keyboard.press("Escape")
    page.keyboard.type("3*0=0\n7\n")
    told(page, "All done! You finished with 9 points.")
    assert_fit_for_every_child(page)

    tab_to(page, "Review my turns")
    expect(page.locator(".split")).to_contain_text("7 could be saved by better equations")
    assert_accessible(page)
    tab_to(page, "Try again")
    says(page, "Get as close to 0")
    page.wait_for_load_state()
    page.keyboard.type("5/3x0=0\n")
    told(page, "Zero!")
    assert_fit_for_every_child(page)
    turns = Turn.objects.order_by("number").values_list("points", "slip", "coached")
    assert list(turns) == [(2, "wrong_sign", False), (7, "", True)]


@pytest.mark.parametrize(
    "screen",
    [PHONE, TABLET, TABLET_SIDEWAYS, CHROMEBOOK],
    ids=["phone", "tablet", "sideways", "laptop"],
)
def test_a_child_plays_by_touch_and_every_state_fits(new_page, live_server, ada, screen):
    page = new_page(screen, has_touch=True)
    sign_in(page, live_server, ada)
    page.goto(solo_game(ada, rounds=3).get_absolute_url())

    def tap(name, then):
        # Sooner than this, a tap on the same spot is half of a double tap, and presses nothing.
        page.wait_for_timeout(DOUBLE_TAP_MS)
        button(page, name).tap()
        says(page, then)
        assert_fit_for_every_child(page)

    with loaded_dice("4 6 3 - /", "5 6 4 x 2", "5 / 3 / /"):
        tap("Roll the dice", "Tap a number, a sign and a number.")
        tap("Hint", "The best these dice can score is 2.")
        tap("Hint", "Use all five dice")
        expect(page.locator(".die.first")).to_have_text(["6", "3", "÷"])
        tap("Hint", "Start with 6 ÷ 3, then fill both gaps.")
        expect(laid(page)).to_have_text(["6", "÷", "3"])
        tap("Hint", "4 − 2 = 2")
        expect(laid(page)).to_have_count(5)
        expect(page.get_by_role("img", name="Start at 4 and hop down 2 to 2.")).to_be_visible()
        key_in(page, 2, "tap")
        tap("Check", "That is the best these dice allow.")

        tap("Roll the dice", "Roll 1 of 3")
        tap_dice(page, "4 × 6", "tap")
        for value, feedback in [(28, "one row away"), (10, "That sign is ×"), (7, "4 × 6 = 24")]:
            key_in(page, value, "tap")
            page.locator("#total").tap()
            key_in(page, value + 7, "tap")
            tap("Check", feedback)
        told(page, "Now you finish it. Show me. 4 × 6 = 24. Total: 24 + 5 + 2 = 31")
        key_in(page, 24, "tap")
        tap("Next", "Add up your answer and the two dice left over.")
        key_in(page, 31, "tap")
        tap("Check", "The best was 19")

        tap("Roll the dice", "Roll 1 of 3")
        tap("What should I keep?", "Coach:")
        for number in (2, 3):
            tap("Roll again…", "Dice with an arrow will roll.")
            tap("Roll these", f"Roll {number} of 3")
    tap("No equation", "Add up all five dice.")
    key_in(page, 14, "tap")
    tap("Check", "You finished with 47 points.")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_and_zero_is_celebrated_unless_motion_is_reduced(new_page, motion, moves):
    page = new_page(reduced_motion=motion)
    page.add_init_script(
        """window.moved = new Set();
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (frames.transform) moved.add("tumble");
            return animate.call(this, frames, timing);
        };
        document.addEventListener("animationstart", (event) => moved.add(event.animationName));"""
    )
    page.goto("/")
    assert_accessible(page)
    with loaded_dice("5 3 3 - x"):
        button(page, "Play now").click()
        button(page, "Roll the dice").click()
        says(page, "Roll 1 of 3")
    page.keyboard.type("(3-3)x5=0\n")
    says(page, "Zero!")
    assert_fit_for_every_child(page)
    assert set(page.evaluate("[...moved]")) == ({"tumble", "cheer", "confetti"} if moves else set())


def test_a_paused_table_is_accessible(new_page, live_server, ada, classroom):
    game, page = solo_game(ada), new_page(PHONE)
    roll(game)
    pause(classroom)
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    says(page, "paused")
    assert_fit_for_every_child(page)


def test_real_dice_are_checked_with_no_account(new_page):
    page = new_page(PHONE)
    page.goto("/how-to-play/")
    assert_accessible(page)
    page.get_by_role("link", name="Check my dice").click()
    assert_accessible(page)
    page.get_by_label("Your five dice").fill("12 x 11 100 -")
    button(page, "Put them on the table").click()
    take_hints(page, 1, 2, 3, 4)
    says(page, "132 − 100 = 32")
    assert_fit_for_every_child(page)
    key_in(page, 32)
    button(page, "Check").click()
    says(page, "That is the best these dice allow.")

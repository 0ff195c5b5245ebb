"""A match played to a win, through a reload, a lost connection and a class game."""

from playwright.sync_api import expect

from gameplay.actions import trail
from gameplay.actions.class_game import leading
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Roll
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from tests.gameplay.class_game.lesson import started
from tests.gameplay.playing import loaded_dice
from tests.gameplay.trail.visiting import robot_rolls, start_visit, to_robots_turn, visit
from tests.journeys.browser import CHROMEBOOK, TABLET, follow, press, sign_in, with_live_script
from tests.journeys.puzzles import play_a_visit_to_the_puzzles
from tests.journeys.table import assert_fit_for_every_child, key_in, laid, says, tap_dice
from tests.journeys.trail import and_wait, game_on

SMALL_PHONE = {"width": 375, "height": 553}


def scores(page):
    return page.locator(".scoreboard b")


def watch_the_robot(page, *rolls):
    """Get through the warm-up behind the page's back, as other journeys play quick facts."""
    with robot_rolls(*rolls):
        to_robots_turn(game_on(page))
    page.reload()
    says(page, "My turn!")


def roll(page, faces):
    with loaded_dice(faces):
        and_wait(page, lambda: press(page, "Roll the dice"))


def pick_only(page, die):
    press(page, "Roll again…")
    for number in range(5):
        button = page.locator(f"#die-{number}")
        if (button.get_attribute("aria-pressed") == "true") != (number == die):
            button.click()


def work_out(page, first, value):
    key_in(page, first)
    page.click("#check")
    key_in(page, value)
    and_wait(page, lambda: press(page, "Check"))


def go_on(page):
    and_wait(page, lambda: press(page, "Next"))


def test_a_match_to_a_win(new_page, live_server, classroom, ada):
    trail.move_to_stop([ada], STOP_BY_KEY["times_7"])
    page = new_page(CHROMEBOOK, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    page.goto("/")
    page.click("#play-trail")
    expect(page.locator(".scoreboard")).to_contain_text("Round 1 of 3")

    # A call, which outlasts a reload and a lost connection. The die lands on it, and makes 0.
    watch_the_robot(page, "7 6 14 × −", "7 6 28 × −")
    says(page, "Zap scores 14 points.")
    assert_fit_for_every_child(page)
    roll(page, "7 6 28 × −")
    tap_dice(page, "7 × 6 − 28")
    pick_only(page, 2)
    expect(page.locator(".could-land li:visible")).to_have_text("14 21 28 35 42")
    and_wait(page, lambda: press(page, "Roll these"))
    key_in(page, 4)
    page.reload()
    says(page, "Which number would make 0?")
    expect(page.locator("#felt .answer")).to_have_value("4")
    assert_fit_for_every_child(page)
    key_in(page, 42)
    page.context.set_offline(True)
    press(page, "Check")
    expect(page.get_by_text("No connection")).to_be_visible()
    with loaded_dice("7 6 42 × −"):
        and_wait(page, lambda: page.context.set_offline(False))
    says(page, "Good call!")
    expect(laid(page)).to_have_text(["7", "×", "6", "−"])
    assert_fit_for_every_child(page)
    tap_dice(page, "42")
    work_out(page, 42, 0)
    says(page, "Zero!")
    expect(scores(page)).to_have_text(["0", "14"])
    go_on(page)

    # A class game in the middle of a turn, and then a miss.
    watch_the_robot(page, "7 3 21 × −")
    roll(page, "7 4 21 × −")
    tap_dice(page, "7 × 4 − 21")
    table, class_game = page.url, started(classroom)
    with_live_script(page, "live.restart('poll')")
    page.wait_for_url(class_game.get_absolute_url())
    leading.end(class_game)
    follow(page, "Back to what I was doing")
    page.wait_for_url(table)
    expect(laid(page)).to_have_count(5)
    work_out(page, 27, 6)
    says(page, "Not yet.")
    work_out(page, 28, 7)
    expect(scores(page)).to_have_text(["7", "14"])
    go_on(page)

    watch_the_robot(page, "7 5 35 ÷ −")
    says(page, "Score 6 or less to win!")
    roll(page, "7 5 28 ÷ −")
    page.keyboard.type("5-(28/7)=")
    work_out(page, 4, 1)
    go_on(page)

    says(page, "You beat Zap!")
    expect(scores(page)).to_have_text(["8", "14"])
    for size in (CHROMEBOOK, TABLET, SMALL_PHONE):
        page.set_viewport_size(size)
        assert_fit_for_every_child(page)
    assert [turn.stars for turn in ada.turns.order_by("number")] == [3, 2, 3]
    calls = ada.first_answers.filter(asked="call")
    assert list(calls.values_list("step", "typed", "right")) == [("7 × 6", "42", True)]
    assert Roll.objects.count() == 4


def test_the_youngest_fill_three_gaps_and_see_no_brackets(new_page, live_server, ada):
    page = new_page(SMALL_PHONE, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    page.goto(start_visit(ada, "add_within_10").get_absolute_url())
    watch_the_robot(page, "4 4 8 + −")
    assert_fit_for_every_child(page)
    roll(page, "3 2 5 + −")
    expect(laid(page)).to_have_text(["+", "−"])
    tap_dice(page, "3 2 5")
    expect(laid(page)).to_have_text(["3", "+", "2", "−", "5"])
    expect(page.locator(".place.opens, #brackets:visible")).to_have_count(0)
    assert_fit_for_every_child(page)
    work_out(page, 5, 0)
    expect(page.locator(".played .laid")).to_have_text("3 + 2 − 5 = 0")


def test_a_phone_shows_the_stars_and_the_whole_heading(new_page, live_server, ada):
    page = new_page(SMALL_PHONE, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    page.goto("/")
    expect(page.get_by_role("link", name="0 stars")).to_be_in_viewport()

    page.goto(start_visit(ada, "times_7").get_absolute_url())
    watch_the_robot(page, "7 3 21 × −")
    roll(page, "7 6 28 × −")
    heading = page.locator("#felt h1").bounding_box()
    top_of_badge = page.locator(".die.keep").first.evaluate(
        "die => die.getBoundingClientRect().top + parseFloat(getComputedStyle(die, '::after').top)"
    )
    assert top_of_badge >= heading["y"] + heading["height"]


def test_a_quick_child_goes_on_into_the_puzzles(new_page, live_server, ada):
    stop, visits = None, 0
    while not (stop and stop.is_endless):
        visit(ada, stop and stop.key)
        stop, visits = stop_of(ada, knowledge_of(ada)), visits + 1
        assert visits <= 6

    page = new_page(TABLET, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    page.goto("/")
    expect(page.get_by_role("heading", name="Puzzle Planets")).to_be_visible()
    expect(page.locator(".stops [aria-current]")).to_have_text("1")
    solved = play_a_visit_to_the_puzzles(page)
    assert {puzzle.kind for puzzle in solved} == {"hidden_die", "every_way", "keep_or_roll"}
    expect(page.locator(".stops [aria-current]")).to_have_text("2")

"""A quick fact in a browser: how it fits the screen, its praise, and how it is timed."""

from playwright.sync_api import expect

from classroom.models import User
from gameplay.actions.pausing import pause, unpause
from gameplay.models import FirstAnswer, VisitItem
from tests.gameplay.playing import finish_turn, versus_game
from tests.gameplay.trail.visiting import asked, start_visit
from tests.journeys.browser import CHROMEBOOK, TABLET, press, sign_in
from tests.journeys.table import OVERFLOW, key_in, says
from tests.journeys.trail import and_wait, answer_fact
from tests.journeys.voices import ENGLISH, install_voices

SMALL_PHONE = {"width": 375, "height": 553}


def assert_fits_every_screen(page):
    for size in (CHROMEBOOK, TABLET, SMALL_PHONE):
        page.set_viewport_size(size)
        assert page.evaluate(OVERFLOW) == [0, 0], size
        bar = page.get_by_role("progressbar").bounding_box()
        assert bar["y"] + bar["height"] <= page.locator("#felt").bounding_box()["y"], size


def test_the_widest_pictures_fit_and_a_second_enter_leaves_the_working_showing(
    new_page, live_server, ada
):
    page = new_page(reduced_motion="reduce")
    sign_in(page, live_server, ada)
    # Time stands still for the page, so that the second Enter is quick however busy the machine is.
    page.add_init_script("window.pageTime = 1000; performance.now = () => window.pageTime")
    game = start_visit(ada)
    for faces, answers in (("12 × 12", (120, 24, 144)), ("144 ÷ 12", (12,)), ("6 + 3", (7, 8, 9))):
        VisitItem.objects.filter(pk=asked(game).pk).update(faces=faces, state={"pictured": True})
        page.goto(game.get_absolute_url())
        for answer in (47, *answers):
            assert_fits_every_screen(page)
            and_wait(page, lambda answer=answer: page.keyboard.type(f"{answer}\n"))
        expect(page.locator("#roll")).to_be_focused()
        page.keyboard.press("Enter")
        assert_fits_every_screen(page)
        says(page, "You cracked it!")
        page.evaluate("window.pageTime += 2000")
        and_wait(page, lambda: page.keyboard.press("Enter"))


def open_with_a_stopped_clock(game, student, new_page, live_server):
    page = new_page()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    install_voices(page, ENGLISH)
    sign_in(page, live_server, student)
    page.goto(game.get_absolute_url())
    return page


def poll_until(page, felt):
    page.evaluate("dispatchEvent(new Event('online'))")
    page.clock.run_for(1)
    expect(page.locator(felt)).to_be_visible()


def set_hidden(page, is_hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_right_is_shown_only_for_a_moment_and_only_where_it_was_earned(new_page, live_server, ada):
    game = start_visit(ada)
    page = open_with_a_stopped_clock(game, ada, new_page, live_server)
    praise = page.locator("#felt").get_by_text("✓ Right!")
    for take_it_away in (lambda: key_in(page, 9), lambda: page.clock.run_for(1500), page.reload):
        page.locator("#quick-answer").fill("")
        answer_fact(page, asked(game).step.result)
        expect(praise).to_be_visible()
        take_it_away()
        expect(praise).to_be_hidden()


def test_a_pause_keeps_a_half_typed_answer_and_its_time_leaves_out_all_but_thinking(
    new_page, live_server, classroom, ada
):
    User.objects.filter(pk=ada.pk).update(reads_aloud=True)
    game = start_visit(ada)
    page = open_with_a_stopped_clock(game, ada, new_page, live_server)
    page.evaluate("window.msToSayALine = 4000")
    answer_fact(page, asked(game).step.result)
    page.evaluate("window.msToSayALine = 0")
    page.clock.run_for(1)

    page.clock.run_for(4000 + 2000)
    set_hidden(page, True)
    page.clock.run_for(9000)
    set_hidden(page, False)
    key_in(page, 9)
    pause(classroom)
    poll_until(page, "#felt.paused")
    page.clock.run_for(3000)
    unpause(classroom)
    poll_until(page, "#quick-answer")
    page.clock.run_for(1000)
    answer_fact(page, 8)

    first, timed = FirstAnswer.objects.order_by("pk")
    assert timed.typed == "98"
    # The page's clock moves only when the test moves it, and each poll takes a millisecond.
    assert abs(timed.took_ms - 3000) < 10
    assert first.took_ms is None


def test_a_score_check_is_sent_with_its_time(new_page, live_server, ada, omar):
    game = versus_game(ada, omar)
    page = open_with_a_stopped_clock(game, omar, new_page, live_server)
    finish_turn(game)
    poll_until(page, "#felt.checking")
    page.clock.run_for(2500)
    key_in(page, 1)
    with page.expect_request("**/move/") as sent:
        press(page, "Check")
    assert sent.value.post_data_json["took_ms"] == "2500"

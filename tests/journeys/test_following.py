"""A child is fetched to a class game from a page with no poll of its own, and sent back."""

from playwright.sync_api import expect

from gameplay.actions import pausing
from gameplay.actions.class_game import leading
from tests.gameplay import playing
from tests.gameplay.class_game.lesson import started
from tests.gameplay.pages import url
from tests.journeys.browser import follow, sign_in, with_live_script


def test_try_again_follows_the_teacher_there_and_back(new_page, live_server, classroom, ada):
    played = playing.solo_game(ada, rounds=1)
    playing.roll(played, "4 − 6 3 ÷")
    playing.finish_game(played)
    try_again, page = url("try_again", played, played.turns.get()), new_page()
    sign_in(page, live_server, ada)
    pausing.pause(classroom)
    page.goto(try_again)
    expect(page.get_by_text("Your teacher has paused")).to_be_visible()

    game = started(classroom)
    with_live_script(page, "live.restart('follow')")
    page.wait_for_url(game.get_absolute_url())
    with page.expect_request(live_server.url + game.get_absolute_url()):
        page.click(".logo")
    leading.end(game)

    follow(page, "Back to what I was doing")
    page.wait_for_url(try_again)


def test_the_menu_of_signs_is_not_drawn_in_the_font_that_changes_them(
    new_page, live_server, classroom, teacher
):
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(url("class_settings", classroom))
    font = "(element) => getComputedStyle(element).fontFamily"
    assert "Nunito" in page.locator("select[name=time_zone]").evaluate(font)
    assert "Nunito" not in page.locator("select[name=signs]").evaluate(font)

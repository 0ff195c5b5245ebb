from django.db import connection
from playwright.sync_api import expect

from gameplay.models import Attempt
from tests.gameplay.playing import roll, solo_game
from tests.journeys.browser import assert_accessible, sign_in
from tests.serving.trouble import busy_database


def test_a_busy_database_leaves_the_equation_on_the_table(new_page, live_server, ada, monkeypatch):
    if connection.vendor == "sqlite":  # Spares the test the usual ten seconds' wait.
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 1)
    game = solo_game(ada)
    roll(game, "4 - 6 / 3")
    page = new_page()
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    for die in page.locator(".tray .die").element_handles():
        die.click()
    page.fill("#value", "2")
    equation = page.get_by_role("group", name="Your equation")
    banner = page.get_by_text("Nothing is lost. Please try again.")

    with busy_database("gameplay_game"):
        page.click("#check")
        expect(banner).to_be_visible()
    expect(equation.locator(".die")).to_have_count(5)
    expect(page.locator("#value")).to_have_value("2")
    assert_accessible(page)
    assert Attempt.objects.count() == 0

    page.click("#check")
    expect(banner).to_be_hidden()
    assert Attempt.objects.get().typed_value == "2"

"""What children and networks do to a turn."""

import pytest
from django.db.models import F
from playwright.sync_api import expect

from gameplay.models import Attempt, Game, Hint, Roll
from tests.gameplay.playing import roll, solo_game
from tests.journeys.browser import button, sign_in, without_polls
from tests.journeys.table import key_in, laid, says, tap_dice

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def page(new_page, live_server, ada):
    """A table with 4 − (6 ÷ 3) = 2 laid and typed, and not yet checked."""
    game, page = solo_game(ada), without_polls(new_page())
    roll(game, "4 6 3 - /")
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    tap_dice(page, "4 − 6 ÷ 3")
    button(page, "Move the brackets").click()
    key_in(page, 2)
    return page


def assert_still_laid(page):
    expect(laid(page)).to_have_text(["4", "−", "6", "÷", "3"])
    expect(page.locator("#value")).to_have_value("2")


def assert_scored_once(page):
    says(page, "You score 2 points")
    assert (Attempt.objects.count(), Roll.objects.count()) == (1, 1)


def test_a_reload_and_back_keep_the_equation(page):
    page.reload()
    assert_still_laid(page)
    page.goto("/")
    page.go_back()
    assert_still_laid(page)
    button(page, "Check").click()
    assert_scored_once(page)


def test_a_slow_double_click_takes_one_hint(page):
    button(page, "Hint").dblclick(delay=250)
    says(page, "Hint 1.")
    button(page, "Check").dblclick(delay=250)
    assert_scored_once(page)
    assert Hint.objects.count() == 1


def test_a_second_tab_cannot_roll_away_a_finished_turn(page):
    second = without_polls(page.context.new_page())
    second.goto(page.url)
    button(page, "Check").click()
    says(page, "You score 2 points")
    button(second, "Roll again…").click()
    button(second, "Roll these").click()
    assert_scored_once(second)


def test_a_move_made_offline_goes_through_by_itself(page):
    page.context.set_offline(True)
    button(page, "Check").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    assert_still_laid(page)
    page.context.set_offline(False)
    assert_scored_once(page)
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_a_change_that_the_child_never_saw_does_not_swallow_their_move(page):
    Game.objects.update(version=F("version") + 2)
    button(page, "Check").click()
    assert_scored_once(page)

"""The puzzles' screens. A whole visit to them is in test_match.py."""

import pytest
from playwright.sync_api import expect

from tests.gameplay.pages import url
from tests.gameplay.trail.test_puzzles import EVERY_WAY, HIDDEN_DIE, KEEP_OR_ROLL, set_for
from tests.journeys.browser import PHONE, assert_accessible, sign_in
from tests.journeys.puzzles import solve


@pytest.mark.parametrize("puzzle", [HIDDEN_DIE, EVERY_WAY, KEEP_OR_ROLL], ids=lambda it: it.kind)
def test_a_first_puzzle_is_led_by_the_hand_and_fits_a_phone(new_page, live_server, ada, puzzle):
    page = new_page(PHONE, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    page.goto(url("table", set_for(ada, puzzle)))
    expect(page.locator(".pointing-hand")).to_be_visible()
    expect(page.locator("#check")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    solve(page, puzzle)
    expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

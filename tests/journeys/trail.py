"""Playing the Trail in a browser."""

from playwright.sync_api import expect

from gameplay.models import Game
from gameplay.player.trail import VisitSoFar
from tests.journeys.browser import press
from tests.journeys.table import key_in


def game_on(page):
    return Game.objects.get(pk=page.url.split("/")[-2])


def asked_on(page):
    return VisitSoFar.of(game_on(page)).asked


def and_wait(page, act):
    """Until the felt has been drawn again."""
    felt = page.locator("#felt")
    key = felt.get_attribute("data-key")
    act()
    expect(felt).not_to_have_attribute("data-key", key)


def answer_fact(page, value):
    key_in(page, value)
    and_wait(page, lambda: press(page, "Check"))

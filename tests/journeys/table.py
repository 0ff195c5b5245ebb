"""Playing at the table in a browser."""

from playwright.sync_api import expect

from tests.journeys.browser import assert_accessible, press

SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, a:not(.skip-link)")]
    .filter((target) => target.checkVisibility({ visibilityProperty: true }))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""
OVERFLOW = """() => [document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight]"""


def says(page, words):
    expect(page.locator("#felt")).to_contain_text(words)


def laid(page):
    return page.locator(".equation .die")


def until_ready(page):
    """A page that has just arrived shows its dice and keys before its scripts have loaded."""
    page.locator("#felt").wait_for()
    page.wait_for_load_state()


def tap_dice(page, faces, press="click"):
    until_ready(page)
    for face in faces.split():
        getattr(page.locator(".tray").get_by_text(face, exact=True).first, press)()


def key_in(page, number, press="click"):
    until_ready(page)
    for key in str(number):
        getattr(page.locator(".keypad").get_by_text(key, exact=True), press)()


def take_hints(page, *levels):
    for level in levels:
        press(page, "Hint")
        says(page, f"Hint {level}.")


def until_still(page):
    page.wait_for_function("() => document.getAnimations().every((a) => a.playState !== 'running')")


def assert_fit_for_every_child(page):
    """No scrolling, no small target and no axe violation."""
    until_still(page)
    overflow = page.evaluate(OVERFLOW)
    assert overflow == [0, 0], f"{overflow} pixels overflow: {page.locator('main').inner_text()}"
    assert page.evaluate(SMALL_TARGETS) == []
    assert_accessible(page)

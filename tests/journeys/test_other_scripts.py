"""In a made-up language that is longer than English and reads from right to left."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.gameplay.playing import answer, finish_turn, hint, roll, solo_game
from tests.journeys.browser import CHROMEBOOK, PHONE, sign_in
from tests.journeys.table import OVERFLOW, key_in, laid
from tests.languages.pseudo_language import longer_and_right_to_left, pseudo_language

# Each "number, sign, number" in the text, and whether it is drawn in that order along its line.
ARITHMETIC = r"""() => {
    const marks = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, shown = text.parentElement;
        if (!shown.checkVisibility() || shown.closest(".visually-hidden, .keypad")) continue;
        for (const { 0: mark, index } of text.data.matchAll(/\d+|[+−×÷=]|\p{L}+/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + mark.length);
            marks.push({ mark, box: range.getBoundingClientRect() });
        }
    }
    const level = (a, b) => a.box.top < b.box.bottom && b.box.top < a.box.bottom;
    return marks.slice(2).map((last, at) => [marks[at], marks[at + 1], last])
        .filter(([a, sign, b]) => level(a, sign) && level(sign, b))
        .map((three) => [three.map(({ mark }) => mark).join(" "), three.map(({ box }) => box.x)])
        .filter(([text]) => /^\d+ [+−×÷=] \d+$/.test(text))
        .map(([text, [a, sign, b]]) => [text, a < sign && sign < b]);
}"""


@pytest.fixture
def open_as(new_page, live_server, settings):
    def open_page(user, path, viewport):
        page = new_page(viewport, reduced_motion="reduce")
        sign_in(page, live_server, user)
        page.goto(path)
        return page

    settings.LANGUAGES_BIDI = ["en"]
    with pseudo_language(longer_and_right_to_left):
        yield open_page


def arithmetic_on(page):
    """After checking that the page fits its screen's width, and that none of it is backwards."""
    assert page.evaluate("document.dir") == "rtl"
    assert page.evaluate(OVERFLOW)[0] == 0
    found = page.evaluate(ARITHMETIC)
    assert [text for text, in_order in found if not in_order] == []
    return [text for text, _ in found]


@pytest.mark.parametrize("viewport", [CHROMEBOOK, PHONE], ids=["chromebook", "phone"])
def test_pages_fit_and_equations_still_read_left_to_right(open_as, viewport, ada, teacher):
    game = solo_game(ada)
    roll(game, "4 6 3 - /")
    answer(game, "6 − 4", 3, 8)
    finish_turn(game)
    roll(game, "4 6 3 - /")
    hint(game, 4)

    page = open_as(ada, game.get_absolute_url(), viewport)
    expect(laid(page)).to_have_count(5)
    key_in(page, 2)
    # The hint has laid it with dice, and has it in a sentence too.
    assert arithmetic_on(page).count("6 ÷ 3") >= 2
    assert page.locator("#check").bounding_box()["y"] < viewport["height"]

    page.goto("/")
    arithmetic_on(page)
    page.locator("#play-trail").click()
    page.locator("#quick-answer").wait_for()
    assert arithmetic_on(page)
    assert page.evaluate(OVERFLOW) == [0, 0]

    where = [game.classroom_id, ada.pk]
    page = open_as(teacher, reverse("gameplay:student_game", args=[*where, game.pk]), viewport)
    assert {"6 − 4", "4 = 3"} <= set(arithmetic_on(page))
    page.goto(reverse("gameplay:class_home", args=where[:1]))
    arithmetic_on(page)

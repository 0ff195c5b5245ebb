"""Assigning practice, and playing it."""

from playwright.sync_api import expect

from gameplay.models import Assignment, Mode
from tests.gameplay.pages import url
from tests.gameplay.playing import roll, solo_game
from tests.journeys.browser import assert_accessible, press, sign_in
from tests.journeys.test_lesson import check, lay


def test_a_teacher_assigns_two_tables_and_prints_the_sheet_that_they_chose(
    new_page, live_server, teacher, classroom
):
    desk = new_page()
    sign_in(desk, live_server, teacher)
    desk.goto(url("assign", classroom))
    desk.get_by_role("radio", name="Practice").check()
    expect(desk.get_by_text("Which times tables?")).to_be_hidden()
    desk.get_by_label("What to practise").select_option("tables")
    for table in "67":
        desk.get_by_role("checkbox", name=table, exact=True).check()
    assert_accessible(desk)
    press(desk, "Assign")
    expect(desk.get_by_text("Practice: The 6 and 7 times tables").first).to_be_visible()
    assert Assignment.objects.get().skill == "tables:6,7"

    desk.goto(url("worksheet", classroom))
    desk.get_by_label("What to practise").select_option("tables")
    expect(desk.locator("#sheets")).to_contain_text("Tick at least one times table.")
    expect(desk.locator(".sheet")).to_have_count(0)
    desk.get_by_role("checkbox", name="12", exact=True).check()
    desk.get_by_label("Hands", exact=True).fill("20")
    expect(desk.locator(".answer-key li")).to_have_count(20)
    expect(desk.locator("#key")).to_contain_text("The 12 times table")
    assert_accessible(desk)
    desk.reload()
    expect(desk.locator(".answer-key li")).to_have_count(20)
    desk.context.set_offline(True)
    desk.get_by_label("Hands", exact=True).fill("6")
    expect(desk.locator(".sheet, [data-print]")).to_have_count(0)
    desk.context.set_offline(False)
    press(desk, "Show the sheet")
    expect(desk.locator(".answer-key li")).to_have_count(6)


def test_a_child_can_lay_three_digit_dice(new_page, live_server, ada):
    page = new_page(reduced_motion="reduce")
    sign_in(page, live_server, ada)
    game = solo_game(ada, mode=Mode.PRACTICE, skill="tables:12")
    hand = roll(game, "144 200 − 196 −").turn.hand
    page.goto(url("table", game))
    best = lay(page, hand)
    page.locator("#first").fill(str(best.equation.steps[0].result))
    check(page, best)
    assert game.turns.get(number=1).points == 140

"""A teacher assigns a game, a student plays it with hints, and the teacher sees the accuracy."""

import re

import pytest
from playwright.sync_api import expect

from tests.gameplay.playing import loaded_dice
from tests.journeys.browser import button, follow
from tests.journeys.table import key_in, says, take_hints, tap_dice

pytestmark = pytest.mark.django_db(transaction=True)


def set_up_a_class(desk):
    desk.goto("/")
    follow(desk, "Make an account")
    desk.get_by_label("Email").fill("teacher@school.example")
    desk.get_by_label("Password").fill("chalk dust and five dice")
    button(desk, "Sign up").click()
    desk.get_by_role("link", name=re.compile("Make .*class")).first.click()
    desk.get_by_label("Class name").fill("4B")
    desk.get_by_label("Year or grade").select_option("year_4")
    desk.get_by_text("Details:").click()
    desk.get_by_label("School rules").check()
    desk.get_by_label("A username and a password").check()
    button(desk, "Make the class").click()
    desk.get_by_role("textbox").fill("Ada Lind\nOmar Khan")
    button(desk, "Preview the list").click()
    button(desk, "Add the ticked students").click()


def assign(desk):
    follow(desk, "Assign a session")
    desk.get_by_label("Solo", exact=True).check()
    desk.get_by_label("Dice", exact=True).select_option(label="Classic dice")
    desk.get_by_label("Turns each").fill("5")
    desk.get_by_label("Title").fill("Friday warm-up")
    desk.get_by_label("Due", exact=True).fill("2099-01-02T15:00")
    desk.get_by_text("Details:").click()
    expect(desk.get_by_label("School rules")).to_be_checked()
    desk.get_by_label("Highest hint level").select_option("4")
    button(desk, "Assign").click()


def roll(page, *hands):
    with loaded_dice(*hands):
        button(page, "Roll the dice").click()
        for number in range(2, len(hands) + 1):
            button(page, "Roll again…").click()
            button(page, "Roll these").click()
            says(page, f"Roll {number} of 3")
        says(page, f"Roll {len(hands)} of 3")


def check(page, value, then):
    key_in(page, value)
    button(page, "Check").click()
    says(page, then)


def play_the_assignment(page):
    # 1. Wrong on ÷, then right, and the best.
    roll(page, "4 6 3 - /")
    tap_dice(page, "4 − 6 ÷ 3")
    check(page, 1, then="What is 6 ÷ 3?")
    for first, value, then in [(3, 1, "That sign is ÷"), (2, 2, "the best these dice allow.")]:
        key_in(page, first)
        button(page, "Next").click()
        check(page, value, then)

    # 2. Right on × and +, with the brackets moved, but not the best.
    roll(page, "1 2 3 x +")
    tap_dice(page, "1 + 2 × 3")
    button(page, "Move the brackets").click()
    check(page, 9, then="The best was 5")

    # The assignment waits on the home page.
    page.goto("/")
    expect(page.locator(".task").first).to_contain_text("2 of 5 turns")
    button(page, "Carry on").click()

    # 3. All four hints, so the turn is kept out of accuracy and of best found.
    roll(page, "5 3 3 - x")
    take_hints(page, 1, 2, 3, 4)
    check(page, 0, then="Zero!")

    # 4. A wrong claim and a wrong total are slips in the rules: − is right, and the best.
    roll(page, "0 2 1 0 1", "0 2 1 0 1", "5 6 4 - 2")
    button(page, "No equation").click()
    says(page, "These dice do have an equation.")
    tap_dice(page, "6 − 5")
    key_in(page, 1)
    page.locator("#total").click()
    check(page, 1, then="your answer and both dice that are left over")
    check(page, 7, then="That is the best these dice allow.")

    # 5. No equation, which says nothing about accuracy or best found.
    roll(page, "5 / 3 / /", "5 / 3 / /", "5 / 3 / /")
    button(page, "No equation").click()
    says(page, "Add up all five dice.")
    check(page, 14, then=f"You finished with {2 + 9 + 0 + 7 + 14} points.")


def figures_of(desk, name):
    row = desk.locator("#grid tbody tr", has_text=name)
    columns = ["turns", "accuracy", "+", "−", "×", "÷", "best found", "hints"]
    cells = (re.search(r"\d+( of \d+)?", cell) for cell in row.locator("td").all_inner_texts())
    return {column: cell[0] for column, cell in zip(columns, cells, strict=False) if cell}


def test_a_teacher_assigns_a_student_plays_and_the_report_adds_up(new_page):
    desk = new_page()
    set_up_a_class(desk)
    follow(desk, "Print cards")
    username, password = desk.get_by_role("article").first.locator("dd").all_inner_texts()[-2:]
    assign(desk)

    child = new_page()
    child.goto("/")
    follow(child, "Find my class")
    child.get_by_label("Username").fill(username)
    child.get_by_label("three words").fill(password)
    child.keyboard.press("Enter")
    expect(child.locator(".task").first).to_contain_text("due Fri 2 Jan, 15:00")
    button(child, "Start").click()
    play_the_assignment(child)
    child.goto("/")
    follow(child, "My things")
    follow(child, "My progress")
    expect(child.get_by_role("heading", name="You have made a start!")).to_be_visible()

    worked_out = {
        "accuracy": "2 of 3",
        **{"+": "1 of 1", "−": "1 of 1", "×": "1 of 1", "÷": "0 of 1"},
        "best found": "2 of 3",
        "hints": "1 of 5",
    }
    follow(desk, "Sessions")
    follow(desk, "Friday warm-up")
    expect(desk.get_by_role("heading", name="Friday warm-up")).to_be_visible()
    assert figures_of(desk, "Ada") == {"turns": "5 of 5", **worked_out}
    assert figures_of(desk, "Omar") == {}
    follow(desk, "See what to teach next")
    follow(desk, "Only whole equations")
    expect(desk.locator("#children tr", has_text="Ada")).to_contain_text("2 of 3")

    follow(desk, "Ada")
    desk.locator("#games").get_by_role("link", name="Friday warm-up").click()
    first_turn = desk.get_by_role("region", name="Turn 1")
    expect(first_turn).to_contain_text("Wrong first time")
    expect(desk.get_by_role("region", name="Turn 3")).to_contain_text("Hint first")

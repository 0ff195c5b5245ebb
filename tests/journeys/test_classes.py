"""From a teacher's own class list to children at play on one shared browser."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classroom.models import User
from gameplay.models import Game, Turn
from plumbing.links import qr_svg
from tests.journeys.browser import PHONE, assert_accessible, follow, press, sign_in, without_polls

ROSTER = (
    b"Family name;Given name;Born\nLind;Ada;2017-03-04\nKhan;Omar;2017-05-06\nTan;Mei;2016-12-01"
)


def tap_name_and_pictures(page, name, pictures):
    follow(page, name)
    page.wait_for_load_state()
    for picture in pictures:
        press(page, picture)


def pictures_of(student):
    return [picture.replace("-", " ") for picture in student.card.secrets.pictures]


def expect_signed_in(page, name):
    expect(page.get_by_role("banner")).to_contain_text(name)
    expect(page.get_by_role("button", name="Not you?")).to_be_visible()


def expect_sign_in_page(page):
    expect(page.get_by_role("heading", name="Sign in to carry on")).to_be_visible()
    expect(page.locator("#move")).to_have_count(0)


def sit_down(page):
    """From a child's home page to a table that waits for its first roll."""
    page.get_by_role("link", name="Free play").click()
    page.get_by_role("link", name="On my own").click()
    page.get_by_role("button", name="5 turns").click()
    expect(page.get_by_role("button", name="Roll the dice")).to_be_visible()
    page.wait_for_load_state()


def dice_on(page):
    dice = page.locator("button.die")
    expect(dice).to_have_count(5)
    return dice.all_inner_texts()


@pytest.fixture
def desk(new_page, live_server, teacher, classroom):
    """The teacher's own device, on the Students page. It says yes to every question."""
    page = new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page, live_server, teacher)
    page.goto(reverse("classroom:students", args=[classroom.pk]))
    return page


def test_a_class_goes_from_its_roster_to_one_shared_browser(desk, new_page, live_server):
    roster = {"name": "4B.csv", "mimeType": "text/csv", "buffer": ROSTER}
    desk.get_by_label("Or upload your class list").set_input_files(roster)
    press(desk, "Preview the list")
    press(desk, "Add the ticked students")
    follow(desk, "Print cards")
    cards = desk.get_by_role("article")
    expect(cards.get_by_role("heading")).to_have_text(["Ada", "Mei", "Omar"])
    assert_accessible(desk)

    # From here on, the children know only what is on paper.
    desk.emulate_media(media="print")
    expect(desk.get_by_role("banner")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", desk.pdf())) == 1
    code = cards.first.locator(".class-code").inner_text()
    adas_pictures = [image.get_attribute("alt") for image in cards.first.locator("img").all()]
    omar = User.objects.get(first_name="Omar")
    omars_link = live_server.url + omar.card.secrets.link_path
    assert cards.last.locator(".qr path").last.get_attribute("d") in qr_svg(omars_link, "")
    desk.emulate_media(media="screen")

    shared = without_polls(new_page())
    shared.goto("/sign-in/")
    assert_accessible(shared)
    shared.get_by_label("Your class code").fill(f"{code[:4].lower()} {code[4:]}")
    press(shared, "Go")
    expect(shared.get_by_role("heading", name="tap your name")).to_be_visible()
    assert_accessible(shared)
    tap_name_and_pictures(shared, "Ada", adas_pictures[::-1])
    expect(shared.get_by_role("alert")).to_contain_text("That is not it")
    assert_accessible(shared)
    for button in [adas_pictures[2], "Undo", adas_pictures[0], *adas_pictures]:
        press(shared, button)  # A slip, taken back, and a double tap.
    expect_signed_in(shared, "Ada")
    sit_down(shared)
    press(shared, "Roll the dice")
    dice_on(shared)

    press(shared, "Not you? Sign out")
    expect(shared.get_by_role("link", name="Find my name")).to_be_visible()
    for _page in ("the table", "how long a game", "free play"):
        shared.go_back()
        expect_sign_in_page(shared)
    shared.go_back()
    expect(shared.get_by_role("link", name="Sign in").first).to_be_visible()
    expect(shared.locator("body")).not_to_contain_text("Ada")

    shared.goto(omars_link)
    expect_signed_in(shared, "Omar")
    sit_down(shared)

    follow(desk, "Students")
    follow(desk, "Edit Omar")
    desk.get_by_role("link", name="Erase…").click()
    desk.get_by_role("checkbox").check()
    press(desk, "Erase this student")
    expect(desk.get_by_text("have been erased")).to_be_visible()
    press(shared, "Roll the dice")
    expect_sign_in_page(shared)
    follow(shared, "Find my name")
    expect(shared.get_by_role("listitem")).to_have_text(["Ada", "Mei"])
    shared.goto(omars_link)
    expect(shared.get_by_text("This card no longer works")).to_be_visible()
    assert [turn.student.first_name for turn in Turn.objects.all()] == ["Ada"]


def test_an_old_tab_leaves_when_the_next_child_signs_in(new_page, ada, omar):
    old_tab = new_page()
    old_tab.goto(ada.card.secrets.link_path)
    sit_down(old_tab)
    old_tab.context.new_page().goto(omar.card.secrets.link_path)
    expect_sign_in_page(old_tab)
    expect(old_tab.locator("body")).not_to_contain_text("Ada")


def test_an_old_tab_that_missed_the_change_records_no_move(new_page, ada, omar):
    old_tab = without_polls(new_page())
    old_tab.add_init_script("Storage.prototype.getItem = () => null")
    old_tab.goto(ada.card.secrets.link_path)
    sit_down(old_tab)
    version = Game.objects.get().version
    old_tab.context.new_page().goto(omar.card.secrets.link_path)
    press(old_tab, "Roll the dice")
    expect_sign_in_page(old_tab)
    assert Game.objects.get().version == version


def test_a_page_that_the_browser_kept_for_back_is_blank_until_fetched_again(new_page, ada):
    # Automated Chromium keeps no pages, so this plays the events of a browser that does.
    page = new_page()
    page.goto(ada.card.secrets.link_path)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(page.locator("body")).to_be_hidden()
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Ada")


def test_a_sign_in_that_expires_mid_turn_leads_back_to_the_same_dice(new_page, ada):
    page = without_polls(new_page(PHONE))
    page.goto(ada.card.secrets.link_path)
    sit_down(page)
    press(page, "Roll the dice")
    table, dice = page.url, dice_on(page)

    Session.objects.update(expire_date=timezone.now())
    page.get_by_role("button", name="Hint").click()
    expect_sign_in_page(page)
    follow(page, "Find my name")
    tap_name_and_pictures(page, "Ada", pictures_of(ada))
    expect(page).to_have_url(table)
    assert dice_on(page) == dice
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1.", exact=True)).to_be_visible()


def test_after_the_class_is_signed_out_the_next_child_lands_at_home(ada, omar, desk, new_page):
    shared = new_page()
    shared.goto(ada.card.secrets.link_path)
    sit_down(shared)
    press(desk, "Sign the class out")
    expect(desk.get_by_text("Everyone is signed out")).to_be_visible()
    shared.reload()
    follow(shared, "Find my name")
    tap_name_and_pictures(shared, "Omar", pictures_of(omar))
    expect_signed_in(shared, "Omar")
    expect(shared).to_have_url("/")


def test_a_newcomer_asks_to_join_and_the_teacher_sees_it_without_reloading(
    desk, new_page, classroom
):
    press(desk, "Open joining")
    expect(desk.get_by_text("Joining is open")).to_be_visible()
    child = new_page(PHONE)
    child.goto(reverse("classroom:class_link", args=[classroom.code]))
    follow(child, "I'm new. Join this class")
    child.get_by_label("Your first name").fill("Zed")
    press(child, "Ask to join")
    expect(child.get_by_role("article")).to_contain_text("My pictures")
    assert_accessible(child)
    press(desk, "Approve Zed")
    expect(child.get_by_text("You are in!")).to_be_visible()

"""From registering a platform to a mark in its gradebook, against Open edX's own LTI code.

The platform is at 127.0.0.1 and we are at localhost, so the browser takes them for two sites.
"""

import pytest
from playwright.sync_api import expect

from classroom.models import User
from lms.actions.sending import send_marks
from tests.cast import make_admin
from tests.gameplay.playing import loaded_dice
from tests.journeys.browser import assert_accessible, button, follow, press, sign_in
from tests.journeys.table import key_in, says, tap_dice
from tests.lms.open_edx.running import open_edx

pytestmark = pytest.mark.django_db(transaction=True)


def register(office, edx):
    office.get_by_label("Another, such as").check()
    office.get_by_text("Its LTI addresses").click()
    for label, value in {
        "Name": "Open edX",
        "Its address": edx.url,
        "Client ID": "dice-client",
        "Deployment ID": "1",
        "Issuer (platform ID)": edx.url,
        "Authentication request URL": f"{edx.url}/auth",
        "Access token URL": f"{edx.url}/token",
        "The platform’s key set URL": f"{edx.url}/keys",
    }.items():
        office.get_by_label(label, exact=True).fill(value)
    press(office, "Add the platform")
    press(office, "Check the connection")
    expect(office.locator("#findings span")).to_have_text(["No fault found"] * 5)
    assert_accessible(office)


def add_a_link(desk, edx):
    desk.goto(f"{edx.url}/course?who=t1&choose=1")
    frame = desk.frame_locator("iframe")
    with desk.context.expect_page() as opened:
        press(frame, "Set up")
    tab = opened.value
    press(tab, "No, make me one")
    expect(tab.get_by_label("Class name")).to_have_value("Year 4 maths")
    tab.get_by_label("School rules").check()
    tab.get_by_label("Year or grade").select_option("year_3")
    press(tab, "Make the class")
    expect(tab.get_by_role("heading", name="This course is set up")).to_be_visible()
    tab.close()

    press(frame, "Choose the work")
    frame.get_by_label("Title").fill("Friday warm-up")
    frame.get_by_label("Turns each").fill("2")
    frame.get_by_label("Accuracy").check()
    press(frame, "Add to the course")
    expect(frame.get_by_text("Added Friday warm-up")).to_be_visible()


def play(page, slips):
    for turn in range(2):
        with loaded_dice("1 2 3 x +"):
            press(page, "Roll the dice")
            says(page, "Roll 1 of 3")
        tap_dice(page, "1 × 2 + 3")
        if turn < slips:
            key_in(page, 6)
            press(page, "Check")
            says(page, "What is 1 × 2?")
            key_in(page, 2)
            press(page, "Next")
        key_in(page, 5)
        press(page, "Check")
        says(page, "You finished" if turn else "the best these dice allow")


def test_from_registering_to_a_mark_in_the_gradebook(new_page, live_server):
    office = new_page()
    sign_in(office, live_server, make_admin())
    office.goto("/school/log/")
    follow(office, "Platforms")
    ours = [office.locator(f"#our-{page}").input_value() for page in ("login", "launch", "keys")]
    with open_edx(*ours) as edx:
        register(office, edx)
        desk = new_page()
        add_a_link(desk, edx)

        # On an iPad, which opens no window unasked.
        ipad = new_page()
        ipad.add_init_script("window.open = () => null")
        ipad.goto(f"{edx.url}/course?who=s1")
        with ipad.context.expect_page() as opened:
            press(ipad.frame_locator("iframe"), "Open the game")
        ada = opened.value
        expect(ada.locator(".who .name")).to_have_text("Ada")
        play(ada, slips=1)
        send_marks()
        assert edx.gradebook() == {"s1": [50, 100, "Completed"]}

        # The teacher's browser does open one, and they fetch the rest of the class.
        with desk.context.expect_page() as opened:
            desk.goto(f"{edx.url}/course?who=t1")
        desk = opened.value
        expect(desk.get_by_text("1 mark has arrived")).to_be_visible()
        course_page = desk.url
        press(desk, "Get the course’s class list")
        press(desk, "Save the changes")
        expect(desk.get_by_text("2 students added")).to_be_visible()

        # The next child at that iPad, with no frame, and with the platform down while he plays.
        ipad.goto(f"{edx.url}/course?who=s2&window=1")
        follow(ipad, "Open")
        expect(ipad.locator(".who .name")).to_have_text("Omar")
        edx.go("down")
        play(ipad, slips=0)
        send_marks()
        desk.goto(course_page)
        expect(desk.locator("#missing-marks")).to_contain_text("Omar")
        expect(desk.locator("#missing-marks")).to_contain_text("could not be reached")
        assert_accessible(desk)

        # It is back, and our key has changed meanwhile.
        edx.go("up")
        press(office, "Make a new key")
        expect(office.get_by_text("The new key is in use")).to_be_visible()
        press(desk, "Send them now")
        expect(desk.get_by_text("1 mark will be tried")).to_be_visible()
        send_marks()
        assert edx.gradebook() == {"s1": [50, 100, "Completed"], "s2": [100, 100, "Completed"]}
        press(office, "Check the connection")
        expect(office.locator("#findings span")).to_have_text(["No fault found"] * 5)
        desk.reload()
        expect(button(desk, "Send them now")).to_have_count(0)
    assert User.objects.filter(role="student").count() == 3

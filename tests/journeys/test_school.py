"""A school's year: one list, an invited teacher, a term's plan, and everyone moving up."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from classroom.models import Classroom, User
from gameplay.engine.faces import Sign
from gameplay.models import Game
from tests.cast import make_admin
from tests.gameplay.trail.visiting import finish_visit
from tests.journeys.browser import TABLET, assert_accessible, follow, press, sign_in
from tests.journeys.trail import game_on

SCHOOL_LIST = """Name,Class
Ada Lee,4B
Omar Khan,4B
Mei Tan,4B
Ivo Berg,5B
Zoe Moss,6B
"""
AT_A_TABLE = re.compile(r"/games/\d+/$")


def import_the_school_and_invite_a_teacher(office):
    office.goto("/school/")
    follow(office, "Import a list")
    office.locator("[name=names]").fill(SCHOOL_LIST)
    press(office, "Preview the list")
    office.locator("[name=save]").click()
    office.wait_for_url(re.compile("/school/$"))
    follow(office, "Teachers")
    office.locator("#id_email").fill("berg@school.example")
    office.locator("#id_classroom").select_option(label="4B")
    press(office, "Invite")
    return office.locator("input.copy-link").input_value()


def accept(desk, invitation):
    desk.goto(invitation)
    follow(desk, "Make a teacher account")
    desk.locator("[name=email]").fill("berg@school.example")
    desk.locator("[name=password1]").fill("chalk and blackboard")
    desk.locator("[name=password1]").press("Enter")
    follow(desk, "4B")


def plan_for_a_group(desk):
    """Mondays and Wednesdays for three weeks, of which the second is a holiday."""
    follow(desk, "Sessions")
    follow(desk, "Plan a term")
    desk.get_by_label("Title").fill("Morning dice")
    desk.get_by_label("Chosen students").check()
    for box in ("Ada", "Omar", "Mon", "Wed"):
        desk.get_by_label(box, exact=True).check()
    desk.get_by_label("Save them as a group called").fill("Owls")
    last_day = timezone.localdate() + timedelta(days=18)
    desk.get_by_label("Last day").fill(last_day.isoformat())
    weeks = desk.locator("[name=weeks]:visible")
    expect(weeks).to_have_count(3)
    weeks.nth(1).uncheck()
    assert_accessible(desk)
    press(desk, "Assign")
    expect(desk.get_by_text("4 sessions are planned.")).to_be_visible()
    expect(desk.locator(".assignment-row")).to_have_count(1)
    expect(desk.locator(".assignment-row")).to_contain_text("Owls")
    desk.locator(".assignment-row summary").click()
    follow(desk, "Share the link")
    press(desk, "Copy the link")
    expect(desk.get_by_text("Copied")).to_be_visible()
    return desk.locator("#link").input_value()


def tap_name_and_pictures(tablet, name, pictures):
    tablet.get_by_role("link", name=re.compile(f"^{name}")).click()
    for picture in pictures:
        tablet.locator(f"[data-picture={picture}]").click()


def trail_on(tablet):
    """The stop where the child stands, and the whole map with its stars."""
    here = tablet.locator(".map [aria-current=step] button").get_attribute("value")
    return here, tablet.locator(".map .stops").inner_html()


def move_everyone_up(office):
    follow(office, "New year")
    press(office, "Show what will happen")
    plan = office.locator("#what-will-happen")
    expect(plan.get_by_role("heading", level=3)).to_have_text(
        ["5B New class", "6B New class", "Leavers"]
    )
    assert_accessible(office)
    office.get_by_role("button", name="Start the new year").dblclick()
    expect(office.get_by_text("The new year has begun.")).to_be_visible()


def test_a_school_from_its_first_list_to_its_second_year(new_page, live_server, clock, db):
    office, desk, tablet = new_page(), new_page(), new_page(TABLET)
    sign_in(office, live_server, make_admin())
    accept(desk, import_the_school_and_invite_a_teacher(office))
    link = plan_for_a_group(desk)
    ada, old_class = User.objects.get(first_name="Ada"), Classroom.objects.get(name="4B")
    card_code, card_pictures = old_class.code, ada.card.secrets.pictures

    clock.wait(days=2)
    tablet.goto(link)
    tap_name_and_pictures(tablet, "Ada", card_pictures)
    tablet.wait_for_url(AT_A_TABLE)
    assert Game.objects.get(host=ada).assignment.opens_at.date() == timezone.localdate()
    tablet.goto("/")
    not_for_the_voice = tablet.locator(":not([data-wants] *)")
    expect(tablet.get_by_text("Morning dice").and_(not_for_the_voice)).to_have_count(1)
    tablet.locator("#play-trail").click()
    tablet.wait_for_url(AT_A_TABLE)
    finish_visit(game_on(tablet), lambda step: step.sign in (Sign.ADD, Sign.SUBTRACT))
    tablet.goto("/")
    left_at = trail_on(tablet)
    assert left_at[0].startswith("times_")
    press(tablet, "Not you? Sign out")

    move_everyone_up(office)
    current = Classroom.objects.filter(archived_at=None)
    assert {each.name: list(map(str, each.students())) for each in current} == {
        "5B": ["Ada", "Mei", "Omar"],
        "6B": ["Ivo"],
    }

    clock.wait(days=5)
    tablet.goto("/sign-in/")
    tablet.locator("[name=code]").fill(card_code)
    press(tablet, "Go")
    tap_name_and_pictures(tablet, "Ada", card_pictures)
    expect(tablet.get_by_text("You have moved from 4B to 5B.")).to_be_visible()
    assert trail_on(tablet) == left_at
    expect(tablet.get_by_text("Morning dice")).to_have_count(0)

    follow(desk, "Back to the list")
    follow(desk, "Who has done what")
    expect(desk.get_by_role("row", name="Ada")).to_contain_text("0 of 10")
    assert_accessible(desk)

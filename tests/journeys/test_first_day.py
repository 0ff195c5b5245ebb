"""From the set-up link to a class on the Trail, counting the teacher's clicks and decisions."""

import pytest

from classroom.actions.administrators import set_up_link
from classroom.models import Classroom
from gameplay.models import Visit
from tests.journeys.browser import assert_accessible, follow, press, sign_in

pytestmark = pytest.mark.django_db(transaction=True)

MOST_CLICKS, MOST_DECISIONS = 11, 5
# A decision is a list or a set of radio buttons in view, even one that is left as it is.
CHOICES_IN_VIEW = """() => [...document.querySelectorAll("main :is(select, [type=radio])")]
    .filter((field) => field.checkVisibility()).map((field) => field.name)"""


def test_a_class_is_playing_within_eleven_clicks_and_five_decisions(new_page, live_server):
    desk, clicks, decisions = new_page(), [], set()
    desk.expose_function("countClick", lambda: clicks.append(1))
    desk.add_init_script("addEventListener('pointerdown', () => countClick(), true)")
    desk.add_init_script("window.print = () => {}")

    def go_on(click, name):
        desk.wait_for_load_state()
        decisions.update(desk.evaluate(CHOICES_IN_VIEW))
        click(desk, name)

    desk.goto(set_up_link().get_absolute_url())
    desk.get_by_label("Email").fill("teacher@school.example")
    desk.get_by_label("Password").fill("chalk dust and five dice")
    go_on(press, "Sign up")
    desk.get_by_label("Class name").fill("4B")
    desk.get_by_label("Year or grade").select_option("year_4")
    clicks += ["opening the list of years", "picking one"]
    go_on(press, "Make the class")
    desk.get_by_role("textbox").fill("Ada Lind\nOmar Khan")
    go_on(press, "Preview the list")
    go_on(press, "Add the ticked students")
    go_on(follow, "Print cards")
    go_on(press, "Print")
    go_on(follow, "4B")
    assert_accessible(desk)
    go_on(follow, "Show the class code")

    classroom, device = Classroom.objects.get(), new_page()
    sign_in(device, live_server, classroom.students().first())
    device.goto("/")
    with device.expect_navigation():
        press(device, "Play")
    assert Visit.objects.get().seat.game.classroom == classroom
    assert not classroom.assignments.exists()
    assert len(clicks) <= MOST_CLICKS
    assert len(decisions) <= MOST_DECISIONS, decisions

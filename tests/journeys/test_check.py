"""A rehearsal of the tables check, and another a term later."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions import pausing
from gameplay.actions.checks import run_check
from gameplay.actions.class_game import leading
from gameplay.engine.equation import Step
from gameplay.models import Sitting
from tests.gameplay import playing
from tests.gameplay.checks.sitting import Device, sat
from tests.gameplay.class_game.lesson import started
from tests.journeys.browser import assert_accessible, button, follow, press, sign_in
from tests.journeys.voices import ENGLISH, install_voices, spoken

pytestmark = pytest.mark.django_db(transaction=True)


class Child:
    """A child at a device whose clock moves only when the test says so."""

    def __init__(self, page, live_server, student):
        self.page = page
        page.clock.install(time=0)
        page.clock.pause_at(1)
        self.come_to(live_server, student)

    def come_to(self, live_server, student):
        sign_in(self.page, live_server, student)
        self.page.goto("/")
        self.page.locator("[id^=task-]").click()
        self.page.wait_for_url("**/check/")

    def sees(self, heading):
        expect(self.page.get_by_role("heading", name=heading, exact=True)).to_be_visible()

    def types_the_answer(self):
        question = Step.parse(self.page.inner_text("#question"))
        self.page.keyboard.type(str(question.result))
        return question

    def waits(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))

    def rests(self):
        expect(self.page.locator("[data-panel=rest]")).to_be_visible()
        self.waits(3)

    def answers(self, *headings):
        for heading in headings:
            self.sees(heading)
            self.types_the_answer()
            self.page.keyboard.press("Enter")
            self.rests()

    def goes_on(self, label):
        press(self.page, label)
        self.waits(0.01)

    def practises(self):
        self.goes_on("Start")
        self.answers(*(f"Practice {number} of 3" for number in (1, 2, 3)))
        press(self.page, "I’m ready")
        self.sees(question(1))


def question(number):
    return f"Question {number} of 25"


def finish_elsewhere(check, student, misses):
    """The rest of a sitting needs no browser."""
    device = Device(check, student)
    device.start()
    device.finish(misses)


def typed_by(student):
    sitting = Sitting.objects.get(seat__player=student)
    return [(answer.is_right, answer.ended) for answer in sitting.marked_answers]


def test_two_rehearsals_a_term_apart(
    new_page, live_server, clock, classroom, teacher, ada, omar, mei
):
    finn = add_student(classroom, "Finn", "Berg")
    User.objects.filter(pk=mei.pk).update(extra_time=True)
    desk = new_page()
    sign_in(desk, live_server, teacher)
    desk.goto(reverse("gameplay:class_home", args=[classroom.pk]))
    follow(desk, "Run a check")
    desk.get_by_label("England’s multiplication tables check").check()
    press(desk, "Start the check")
    expect(desk.get_by_text("on every child’s home page")).to_be_visible()
    first = classroom.assignments.get()
    desk.goto("about:blank")  # The live board would go to the sign-in page by itself, weeks on.

    # Ada runs out of time twice: once with nothing typed, and once with the right answer.
    child = Child(new_page(), live_server, ada)
    child.practises()
    child.waits(5.9)
    child.sees(question(1))
    child.waits(0.2)
    child.rests()
    child.sees(question(2))
    child.types_the_answer()
    child.waits(6.1)
    child.rests()
    child.answers(*map(question, range(3, 26)))
    child.sees("You finished! You got 24 of 25.")
    assert typed_by(ada)[:3] == [(False, "out_of_time"), (True, "out_of_time"), (True, "entered")]

    # Omar reloads with his answer typed. It counts, and he does not see that question again.
    child = Child(new_page(), live_server, omar)
    child.practises()
    seen = child.types_the_answer()
    child.page.reload()
    child.goes_on("Carry on")
    child.sees(question(2))
    assert child.page.inner_text("#question") != str(seen)
    assert typed_by(omar) == [(True, "interrupted")]
    finish_elsewhere(first, omar, misses=15)

    # Mei has twelve seconds.
    child = Child(new_page(), live_server, mei)
    child.practises()
    child.waits(11)
    child.answers(question(1))
    child.sees(question(2))
    finish_elsewhere(first, mei, misses=11)

    # Finn was away. In the term between, only Omar practises.
    for days in (10, 10):
        clock.wait(days=days)
        game = playing.solo_game(omar, classroom=classroom, rounds=1)
        playing.roll(game, "4 − 6 3 ÷")
        playing.answer(game, "6 ÷ 3", 2, 6)
    practised = omar.first_answers.filter(asked="hand", skill="").count()
    clock.wait(days=64)
    second = run_check(classroom, "tables")
    for student, mark in [(ada, 25), (omar, 21), (mei, 14), (finn, 5)]:
        sat(second, student, mark)

    sign_in(desk, live_server, teacher)
    desk.goto(reverse("gameplay:class_home", args=[classroom.pk]))
    expect(desk.get_by_role("row", name="Finn")).to_contain_text("did not sit → 5")
    follow(desk, "Checks, of 25")
    desk.emulate_media(media="print")
    summary = desk.locator("#summary")
    expect(summary).to_contain_text("The 3 children who sat both 16.0 → 20.0")
    expect(summary).to_contain_text("up to 3.4 could be chance. This change is larger than that.")
    expect(desk.locator("#help b")).to_have_text("Finn, Mei")
    expect(desk.locator("tbody tr")).to_have_text(
        [
            "Ada 24 25 +1 0 0",
            "Finn did not sit 5",
            "Mei 14 extra time 14 extra time 0 0 0",
            f"Omar 10 21 +11 * 2 {practised}",
        ]
    )
    expect(desk.get_by_text("does not say what caused any change")).to_be_visible()
    expect(button(desk, "Print")).to_be_hidden()
    assert len(re.findall(rb"/Type\s*/Page\b", desk.pdf())) == 1
    desk.emulate_media(media="screen")
    assert_accessible(desk)


def test_a_lost_connection_costs_no_time_and_no_answer_on_a_shared_device(
    new_page, live_server, classroom, ada, omar
):
    run_check(classroom, "tables")
    child = Child(new_page(), live_server, ada)
    child.practises()
    child.page.route("**/step/", lambda route: route.abort())
    child.types_the_answer()
    child.page.keyboard.press("Enter")
    child.sees("Wait a moment")
    child.waits(60)
    child.page.goto("about:blank")
    child.page.unroute("**/step/")

    child.come_to(live_server, omar)
    child.goes_on("Start")
    child.sees("Practice 1 of 3")
    assert typed_by(ada) == typed_by(omar) == []

    child.come_to(live_server, ada)
    child.goes_on("Carry on")
    child.sees(question(2))
    assert typed_by(ada) == [(True, "entered")]


def test_the_years_facts_have_no_clock_and_a_reload_keeps_what_was_typed(
    new_page, live_server, classroom, ada
):
    run_check(classroom, "year_3")
    child = Child(new_page(), live_server, ada)
    child.practises()
    asked = child.page.inner_text("#question")
    press(child.page, "7")
    child.waits(20)
    child.page.reload()
    child.goes_on("Carry on")
    child.sees(question(1))
    assert (child.page.inner_text("#question"), child.page.input_value("#typed")) == (asked, "7")
    press(child.page, "I don’t know")
    child.rests()
    child.sees(question(2))
    assert typed_by(ada) == [(False, "entered")]


def test_the_clock_waits_for_the_voice_and_the_result_says_so(
    new_page, live_server, classroom, ada
):
    User.objects.filter(pk=ada.pk).update(reads_aloud=True)
    run_check(classroom, "tables")
    page = new_page()
    install_voices(page, ENGLISH)
    page.add_init_script("window.msToSayALine = 2000")
    child = Child(page, live_server, ada)
    child.practises()
    left, _sign, right = page.inner_text("#question").split()
    assert f"{left} times {right} equals what" in spoken(page)[1]
    child.waits(7.5)
    child.answers(question(1))
    child.sees(question(2))
    assert typed_by(ada) == [(True, "entered")]
    assert Sitting.objects.get().conditions == ["read aloud"]


def test_a_pause_or_a_class_game_in_the_middle_of_a_question_costs_no_mark(
    new_page, live_server, classroom, ada
):
    run_check(classroom, "tables")
    child = Child(new_page(), live_server, ada)
    child.practises()
    seen = {child.page.inner_text("#question")}

    def hears_of_it():
        child.page.evaluate("htmx.trigger('#follow', 'live')")

    def gets_a_stand_in():
        child.goes_on("Carry on")
        child.sees(question(1))
        assert child.page.inner_text("#question") not in seen
        seen.add(child.page.inner_text("#question"))

    pausing.pause(classroom)
    hears_of_it()
    expect(child.page.get_by_text("Look up and listen")).to_be_visible()
    child.waits(7)
    child.sees("Wait a moment")
    pausing.unpause(classroom)
    hears_of_it()
    expect(child.page.get_by_text("Look up and listen")).to_be_hidden()
    child.waits(0.1)
    gets_a_stand_in()

    address, game = child.page.url, started(classroom)
    hears_of_it()
    child.page.wait_for_url(f"**{game.get_absolute_url()}")
    leading.end(game)
    child.page.goto(address)
    gets_a_stand_in()
    assert typed_by(ada) == []

"""A class game from its start to the report, and another with no class list."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from classroom.actions.students import add_student
from classroom.models import Classroom
from gameplay.engine.dice import Hand
from gameplay.models import Game, Turn
from tests.gameplay import playing
from tests.gameplay.class_game.lesson import HANDS
from tests.journeys.browser import PHONE, TABLET, assert_accessible, button, follow, press, sign_in
from tests.journeys.table import assert_fit_for_every_child, key_in, laid, says, tap_dice


@pytest.fixture(autouse=True)
def known_hands(monkeypatch):
    def roll(dice, rules, chance, count):
        return [Hand.parse(hand) for hand in HANDS[:count]]

    monkeypatch.setattr("gameplay.actions.class_game.leading.roll_for_a_class", roll)


def shows(page, words):
    expect(page.locator("#stage")).to_contain_text(words)


def work_out(page, faces, first, value):
    tap_dice(page, faces)
    key_in(page, first)
    press(page, "Next")
    key_in(page, value)


def send(page, faces, first, value):
    work_out(page, faces, first, value)
    press(page, "Send")
    says(page, "Sent:")


def choose(page, item):
    page.locator(".stage .menu > summary").click()
    page.locator(".menu-items").get_by_text(item).click()


def test_a_class_plays_together_and_its_answers_are_in_the_report(
    new_page, live_server, teacher, classroom, ada, omar, mei, monkeypatch
):
    def device(user, path="/", **options):
        page = new_page(reduced_motion="reduce", **options)
        sign_in(page, live_server, user)
        page.goto(path)
        return page

    monkeypatch.setattr(
        "gameplay.views.class_game.playing.TIME_TO_READ_THE_END", timedelta(hours=1)
    )
    noor = add_student(classroom, "Noor", "Aziz")
    solo = playing.solo_game(ada, classroom=classroom)
    playing.roll(solo, "4 − 6 3 ÷")
    adas = device(ada, solo.get_absolute_url())
    tap_dice(adas, "4 −")
    omars, meis = device(omar, viewport=TABLET), device(mei, viewport=PHONE)
    projector = device(teacher, f"/classes/{classroom.pk}/")
    follow(projector, "Play a class game")
    assert_accessible(projector)
    press(projector, "Start the game")
    tablet = device(teacher, f"/classes/{classroom.pk}/", viewport=TABLET)
    follow(tablet, "Lead it from here")

    for page in (adas, omars, meis):
        says(page, "Hand 1 of 2")
    send(adas, "6 × 8 − 45", 48, 3)
    send(omars, "6 × 8 − 45", 54, 9)
    omars.reload()
    says(omars, "Sent: (6 × 8) − 45 = 9")
    assert_fit_for_every_child(omars)
    shows(projector, "2 of 3 answered")
    expect(tablet.locator("h3:text('Still thinking') + ul")).to_have_text("Mei")
    assert_accessible(projector)
    assert_accessible(tablet)

    work_out(meis, "6 × 8 − 45", 48, 3)
    meis.context.set_offline(True)
    press(meis, "Send")
    expect(meis.get_by_text("No connection")).to_be_visible()
    press(tablet, "Reveal the answers")
    shows(projector, "1 of us thought 6 × 8 was 54. How could we check?")
    says(adas, "Right! You got down to 3.")
    says(omars, "6 × 8 = 48")
    meis.context.set_offline(False)
    says(meis, "Your answer to hand 1 missed the reveal")
    assert_fit_for_every_child(meis)
    press(projector, "Show the best")
    expect(projector.get_by_alt_text("The best play")).to_be_visible()
    assert_accessible(projector)
    says(omars, "The best was 3")
    assert_fit_for_every_child(omars)

    press(projector, "Next hand")
    noors = device(noor)
    for page in (noors, meis):
        says(page, "Hand 2 of 2")
    send(noors, "7 × 8 − 50", 56, 6)
    send(meis, "8 − 7", 1, 53)
    for page in (omars, meis, noors):
        page.close()
    tablet.set_viewport_size({"width": 375, "height": 553})
    for step in ("Reveal the answers", "Show the best", "See how we did"):
        expect(button(tablet, step)).to_be_in_viewport(ratio=1)
        press(tablet, step)
    shows(projector, "Teach next")
    shows(projector, "Assign practice to 1 student: 6 × 8")
    assert_accessible(projector)
    says(adas, "You earned 3 stars for the class.")
    assert_fit_for_every_child(adas)
    follow(adas, "Back to what I was doing")
    expect(adas).to_have_url(solo.get_absolute_url())
    expect(laid(adas)).to_have_text(["4", "−"])
    expect(adas.locator(".tray .die")).to_have_text(["6", "3", "÷"])

    tablet.goto(f"/classes/{classroom.pk}/")
    follow(tablet, "Only whole equations")
    expect(tablet.locator("#accuracy")).to_contain_text("75% right first time, of 4 whole")
    tablet.goto(f"/classes/{classroom.pk}/students/{omar.pk}/report/")
    expect(tablet.locator("main")).to_contain_text("6 × 8")
    expect(tablet.get_by_role("link", name="Class game")).to_be_visible()


def test_a_new_teacher_plays_with_guests_and_nothing_is_kept(new_page, live_server, teacher):
    projector = new_page()
    projector.on("dialog", lambda dialog: dialog.accept())
    sign_in(projector, live_server, teacher)
    projector.goto("/")
    projector.get_by_role("link", name="play a class game with no list").click()
    expect(projector.get_by_label("Time zone")).to_be_hidden()
    projector.get_by_label("Class name").fill("Room 9")
    projector.get_by_label("Class name").press("Enter")
    projector.get_by_label("Hands", exact=True).fill("1")
    press(projector, "Start the game")
    code = projector.locator(".join-code").inner_text()

    fox, panda = (new_page(size, reduced_motion="reduce") for size in (PHONE, TABLET))
    fox.goto(f"/go/{code}/game/")
    assert_accessible(fox)
    press(fox, "Join the game")
    says(fox, "You are Fox.")
    assert_fit_for_every_child(fox)
    panda.goto("/sign-in/")
    panda.get_by_label("Class code").fill(code)
    panda.get_by_label("Class code").press("Enter")
    press(panda, "Join the class game as a guest")
    shows(projector, "2 have joined")
    assert_accessible(projector)

    press(projector, "Remove Panda")
    says(panda, "Your teacher has taken you out")
    press(projector, "Start the first hand")
    choose(projector, "Close the door to guests")
    panda.context.clear_cookies()
    panda.goto(f"/go/{code}/game/")
    expect(panda.get_by_text("closed the door")).to_be_visible()
    panda.close()

    choose(projector, "Reveal in 120 seconds")
    expect(fox.get_by_role("timer")).to_be_visible()
    send(fox, "6 × 8 − 45", 48, 3)
    assert_fit_for_every_child(fox)
    shows(projector, "1 of 1 answered")
    for step in ("Reveal the answers", "Show the best", "See how we did"):
        press(projector, step)
    shows(projector, "We reached our target!")
    says(fox, "You earned 3 stars for the class.")
    assert not Game.objects.exists()
    assert not Turn.objects.exists()
    assert not Classroom.objects.get().students().exists()

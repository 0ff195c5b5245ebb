"""Playing against each other: on three devices, on one, and at tables that a teacher sets."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from gameplay.actions import moves
from gameplay.models import Game, Roll, ScoreCheck, Turn
from tests.gameplay.pages import url
from tests.gameplay.playing import loaded_dice, versus_game
from tests.gameplay.versus.tables import let_time_pass, open_table, versus_assignment
from tests.journeys.browser import CHROMEBOOK, PHONE, TABLET, assert_accessible, button, sign_in
from tests.journeys.table import assert_fit_for_every_child, key_in, laid, says, tap_dice

pytestmark = pytest.mark.django_db(transaction=True)

THIRTY_SIX, ZERO, TWENTY = "4 2 6 × +", "0 2 3 × ×", "4 5 1 × ×"


@pytest.fixture
def home_of(new_page, live_server):
    def open_home(user, viewport=CHROMEBOOK):
        page = new_page(viewport)
        sign_in(page, live_server, user)
        page.goto("/")
        return page

    return open_home


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def roll(page, faces):
    with loaded_dice(faces):
        button(page, "Roll the dice").click()
        expect(page.locator("#die-0")).to_be_visible()


def play(page, faces, equation, value):
    roll(page, faces)
    tap_dice(page, equation)
    key_in(page, value)
    button(page, "Check").click()


def keep_score(page, name, points):
    says(page, f"How many points for {name}?")
    key_in(page, points)
    button(page, "Check").click()


def totals(page):
    return page.locator(".scores li > b")


def test_three_players_play_to_a_winner_though_one_goes_offline(home_of, ada, omar, mei):
    adas, omars, meis = home_of(ada), home_of(omar, TABLET), home_of(mei, PHONE)
    link(meis, "Free play").click()
    link(meis, "A friend").click()
    code_box = meis.get_by_label("Got a table code?")
    code_box.fill("w")

    link(adas, "Free play").click()
    link(adas, "A friend").click()
    link(adas, "Open a table").click()
    adas.get_by_text("Other rules").click()
    adas.get_by_label("Out at how many points?").fill("20")
    adas.get_by_label("I do").check()
    assert_accessible(adas)
    button(adas, "Open the table").click()
    button(omars, "Join").click()
    expect(meis.locator("#table-list")).to_contain_text("Ada, Omar")
    expect(code_box).to_have_value("w")
    expect(code_box).to_be_focused()
    code_box.fill(adas.locator(".table-code strong").inner_text().lower())
    code_box.press("Enter")
    expect(adas.locator(".lobby-seats")).to_contain_text("Mei")
    assert_accessible(adas)
    button(adas, "Start the game").click()

    # Ada's dice are seen by all, and her wrong answer by nobody.
    play(adas, THIRTY_SIX, "4 + 2 × 6", 30)
    says(adas, "Not yet.")
    expect(meis.locator(".tray .die")).to_have_text(THIRTY_SIX.split())
    expect(meis.locator("main")).not_to_contain_text("Not yet")
    assert_fit_for_every_child(meis)
    says(adas, "What is 4 + 2?")
    adas.locator("#first").fill("6")
    adas.locator("#value").fill("36")
    button(adas, "Check").click()

    says(omars, "How many points for Ada?")
    expect(totals(omars)).to_have_text(["0", "0", "0"])
    assert_fit_for_every_child(omars)
    keep_score(omars, "Ada", 36)
    expect(totals(omars)).to_have_text(["36", "0", "0"])
    says(adas, "You are out.")

    # Omar's Wi-Fi drops with an equation half built, and Ada's page reloads meanwhile.
    roll(omars, ZERO)
    tap_dice(omars, "0 × 2")
    omars.context.set_offline(True)
    expect(omars.get_by_text("No connection")).to_be_visible()
    adas.reload()
    expect(adas.locator(".tray .die")).to_have_text(ZERO.split())
    expect(laid(omars)).to_have_text(["0", "×", "2"])
    tap_dice(omars, "× 3")
    key_in(omars, 0)
    button(omars, "Check").click()
    omars.context.set_offline(False)
    expect(omars.get_by_text("No connection")).to_be_hidden()

    keep_score(meis, "Omar", 0)
    play(meis, TWENTY, "4 × 5 × 1", 20)
    keep_score(omars, "Mei", 20)

    says(omars, "You win!")
    for page in (adas, meis):
        says(page, "Omar wins!")
        expect(page.locator(".whole-scorepad td b")).to_have_text(["36", "0", "20"])
    assert_fit_for_every_child(meis)
    turns = Turn.objects.order_by("pk").values_list("student", "points", "accurate")
    assert list(turns) == [(ada.pk, 36, False), (omar.pk, 0, True), (mei.pk, 20, True)]
    assert (Roll.objects.count(), ScoreCheck.objects.filter(right=True).count()) == (3, 3)

    button(meis, "Rematch").click()
    says(omars, "Mei wants a rematch!")
    button(omars, "Join the rematch").click()
    expect(meis.locator(".lobby-seats strong")).to_have_text(["Mei", "Omar"])
    says(adas, "Mei and Omar want a rematch!")


def test_a_visitor_beats_the_computer_on_one_device(new_page, monkeypatch):
    # It would never get through its turn, but for the tap.
    monkeypatch.setattr(moves, "TIME_TO_READ_A_TURN", timedelta(0))
    monkeypatch.setattr(moves, "COMPUTER_PACE", timedelta(hours=1))
    page = new_page(TABLET)
    page.goto("/")
    link(page, "Play a robot").click()
    assert_accessible(page)
    link(page, "More players, or other rules").click()
    assert_accessible(page)
    page.get_by_label("Seat 2").select_option(label="Turbo (Hard)")
    page.get_by_label("How many rounds?").fill("1")
    page.get_by_role("radio", name="Seat 1").check()
    button(page, "Start the game").click()

    roll(page, ZERO)
    tap_dice(page, "0 × 2 × 3")
    key_in(page, 0)
    # The robot rolls three times, and finds no better than 4 × 1 with 5 and × left over.
    with loaded_dice(TWENTY):
        button(page, "Check").click()
        says(page, "It is Turbo’s turn.")
        expect(page.locator(".tray .die")).to_have_text(TWENTY.split())
        page.locator(".tray").click()
        keep_score(page, "Turbo", 11)

    says(page, "You win!")
    expect(totals(page)).to_have_text(["0", "11"])
    assert ScoreCheck.objects.get().right
    assert not Turn.objects.filter(counted=True).exists()


def test_a_classmate_sits_down_at_another_students_device(home_of, ada, omar):
    page = home_of(ada)
    link(page, "Free play").click()
    link(page, "A friend").click()
    link(page, "Take turns on this device").click()
    assert_accessible(page)
    button(page, "Omar").click()
    assert_accessible(page)
    for picture in omar.card.secrets.pictures:
        page.locator(f"[data-picture={picture}]").click()

    button(page, "I am Ada").click()
    play(page, ZERO, "0 × 2 × 3", 0)
    says(page, "Pass the device to Omar.")
    assert_fit_for_every_child(page)
    button(page, "I am Omar").click()
    keep_score(page, "Ada", 0)
    play(page, TWENTY, "4 × 5 × 1", 20)

    says(page, "Pass the device to Ada.")
    assert [turn.student for turn in Turn.objects.order_by("pk")] == [ada, omar]
    expect(page.locator(".who")).to_contain_text("Ada")


def test_a_teacher_seats_the_class_and_a_late_student(home_of, classroom, teacher, ada, omar, mei):
    assignment = versus_assignment(classroom)
    desk, adas = home_of(teacher), home_of(ada)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto(url("seating", classroom, assignment))
    desk.get_by_label("Mei").uncheck()
    assert_accessible(desk)
    button(desk, "Seat them").click()
    expect(adas.locator(".scores")).to_contain_text("Omar")

    meis = home_of(mei)
    button(meis, "Start").click()
    assert_accessible(desk)
    link(desk, "Seat Mei").click()
    assert_accessible(desk)
    desk.get_by_role("button", name="Table 1").click()
    expect(totals(meis)).to_have_count(3)

    button(desk, "End").click()
    says(adas, "Your teacher has ended this game.")
    link(meis, "My next table").click()
    button(desk, "Seat them").click()
    for page in (adas, meis):
        expect(page.locator("#leave-game")).to_be_visible()
    assert adas.url.endswith(Game.objects.get(status="playing").get_absolute_url())


def test_what_the_others_do_leaves_a_half_built_equation_and_the_focus_alone(
    home_of, ada, omar, mei
):
    game, page = versus_game(ada, omar, mei), home_of(ada)
    page.goto(game.get_absolute_url())
    roll(page, TWENTY)
    tap_dice(page, "4 × 5")
    page.locator("#value").fill("2")

    moves.leave(game, game.seats.get(player=mei))

    expect(totals(page)).to_have_count(2)
    expect(laid(page)).to_have_text(["4", "×", "5"])
    expect(page.locator("#value")).to_have_value("2")
    expect(page.locator("#value")).to_be_focused()


def test_a_child_is_warned_before_a_skip_and_laying_a_die_is_answer_enough(home_of, ada, omar):
    game, adas, omars = versus_game(ada, omar), home_of(ada), home_of(omar)
    for page in (adas, omars):
        page.goto(game.get_absolute_url())
    roll(adas, TWENTY)
    tap_dice(adas, "4 ×")

    let_time_pass(game, minutes=2)
    expect(button(adas, "I am here")).to_be_visible(timeout=10_000)
    expect(omars.locator("#skip")).to_be_visible()
    assert_accessible(adas)
    tap_dice(adas, "5")

    expect(button(adas, "I am here")).to_be_hidden()
    expect(omars.locator("#skip")).to_be_hidden()
    expect(laid(adas)).to_have_text(["4", "×", "5"])


@pytest.mark.parametrize("waiting", [True, False], ids=["lobby", "table"])
def test_a_hidden_tab_stops_polling(home_of, ada, omar, waiting):
    game, page = open_table(ada) if waiting else versus_game(omar, ada), home_of(ada)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(game.get_absolute_url())
    page.evaluate("""() => {
        window.sent = window.answered = 0;
        document.addEventListener("htmx:beforeSend", () => sent++);
        document.addEventListener("htmx:afterRequest", () => answered++);
    }""")

    def polls_in_ten_seconds():
        before = page.evaluate("sent")
        for _ in range(10):
            page.clock.run_for(1000)
            while page.evaluate("sent > answered"):
                page.wait_for_timeout(20)
        return page.evaluate("sent") - before

    assert polls_in_ten_seconds() >= 9
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert polls_in_ten_seconds() == 0

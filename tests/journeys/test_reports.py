"""A teacher reads the reports and acts on them, and a child reads their own progress."""

import csv
import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classroom.actions.students import add_student
from gameplay.actions.games import start_assignment
from gameplay.engine.learning import STOPS
from gameplay.models import Assignment, EarlierStars
from tests.gameplay.playing import solo_game
from tests.gameplay.reports.turns import (
    DIVIDING,
    MINUSES,
    ONE_SIGN,
    SUBTRACTED,
    divide,
    play_turn,
    played_at,
)
from tests.journeys.browser import (
    PHONE,
    TABLET,
    TABLET_SIDEWAYS,
    assert_accessible,
    follow,
    sign_in,
)


def names_in_grid(page):
    return page.locator(".grid tbody th")


def test_a_teacher_follows_the_report_to_a_turn_and_to_practice(
    new_page, live_server, classroom, teacher, ada, omar, mei
):
    played_at(divide(ada, right=4), timezone.now() - timedelta(days=10))
    divide(omar, right=1, wrong=3)
    page = new_page(TABLET)
    sign_in(page, live_server, teacher)
    page.goto(reverse("gameplay:class_home", args=[classroom.pk]))
    follow(page, "Only whole equations")
    expect(page.locator("#accuracy")).to_contain_text("63% right first time, of 8 whole equations")
    expect(page.locator("#children tbody th")).to_have_text(["Omar", "Ada", "Mei"])
    assert_accessible(page)

    page.locator("summary", has_text="Export").click()
    assert_accessible(page)
    page.get_by_label("From").fill(str(timezone.localdate() - timedelta(days=6)))
    with page.expect_download() as download:
        page.get_by_role("button", name="Summary: CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["Accuracy: out of"] for row in rows] == ["", "", "4"]

    page.keyboard.press("Escape")
    follow(page, "Omar")
    page.get_by_role("link", name="in 3 turns").click()
    turn = page.get_by_role("region", name="Turn 4")
    turn.get_by_role("button", name="Replay").click()
    expect(turn.get_by_text("Wrong value")).to_be_hidden()
    turn.get_by_role("button", name="Next step").click()
    expect(turn.get_by_text("Wrong value")).to_be_visible()
    page.get_by_text("Wrong name?").click()
    assert_accessible(page)
    page.get_by_label("Who really played it?").select_option(label="Mei")
    page.get_by_role("button", name="Move the game").click()

    page.get_by_role("link", name="4B", exact=True).click()
    page.get_by_role("link", name="Teach this group").click()
    page.get_by_role("button", name="Assign their practice").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("6 ÷ 2")
    expect(names_in_grid(page)).to_have_text(["Mei"])
    assert list(Assignment.objects.get().students()) == [mei]


def test_the_whole_grid_shows_on_a_tablet_either_way_up(new_page, live_server, classroom, teacher):
    session = classroom.assignments.create(title="Warm-up", rounds=12)
    game = start_assignment(session, add_student(classroom, "Maximiliana-Alexandrina", "Lind"))
    for _ in range(12):
        play_turn(game, DIVIDING, SUBTRACTED)
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(reverse("gameplay:assignment_report", args=[classroom.pk, session.pk]))
    grid = page.get_by_role("region", name="Students by sign")
    for screen in (TABLET, TABLET_SIDEWAYS):
        page.set_viewport_size(screen)
        assert grid.evaluate("(grid) => grid.scrollWidth - grid.clientWidth") == 0


def test_the_fullest_report_prints_on_one_page(new_page, live_server, classroom, teacher):
    student = add_student(classroom, "Maximiliana " * 5, "Featherstonehaugh " * 3)
    game = solo_game(student, rounds=50)
    for week in range(2):
        played_at(divide(student, wrong=2), timezone.now() - timedelta(weeks=week))
        play_turn(game, DIVIDING, ("4 - (6 / 2)", -1))
        play_turn(game, ONE_SIGN, ("4 x 3", 16, 18), ("4 x 1", 9, 9), ("3 x 1", 9, 9))
        play_turn(game, ONE_SIGN, ("3 x 4", 7, 9), ("1 x 4", 9, 9), ("1 x 3", 9, 9))
        play_turn(game, MINUSES, ("3 - 4", -1, 6), ("6 - 4", 2, 9))
        play_turn(game, MINUSES, *[(f"6 - {n}", 9, 9) for n in (1, 3, 4)], ("4 - 1", 9, 9))
        play_turn(game, MINUSES, ("4 - 3", 9, 9), ("3 - 1", 9, 9))
        play_turn(game, DIVIDING, ("(6 - 4) / 2", 2), ("(4 - 2) / 6", 9), hints=1)
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(reverse("gameplay:student_report", args=[classroom.pk, student.pk]))
    expect(page.locator(".facts .tag")).to_have_count(12)
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_a_child_sees_their_progress_on_a_phone_and_goes_on_to_practise(new_page, live_server, ada):
    divide(ada, right=4, wrong=1)
    page = new_page(PHONE)
    sign_in(page, live_server, ada)
    page.goto("/")
    page.get_by_role("link", name="My things").click()
    page.get_by_role("link", name="My progress").click()
    follow(page, "Dividing")
    expect(page.get_by_role("img", name="6 ÷ 2 = 3: Being learnt")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="in a row")).to_contain_text("4")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(page)
    page.get_by_role("button", name="Practise what I need").click()
    expect(page).to_have_url(re.compile(r"/games/\d+/$"))


def test_a_certificate_prints_on_one_sheet(new_page, live_server, teacher, classroom, ada):
    for stop in STOPS[:4]:
        EarlierStars.objects.create(student=ada, stop=stop.key, stars=2)
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(reverse("gameplay:class_certificates", args=[classroom.pk]))
    expect(page.locator(".certificate")).to_have_count(1)
    for paper in ("A4", "Letter"):
        printed = page.pdf(format=paper, prefer_css_page_size=True)
        assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1

"""A teacher's lesson, from assigning it to knowing what to teach next."""

import csv
from io import StringIO

from django.core.management import call_command
from playwright.sync_api import expect

from classroom.actions.students import add_student
from classroom.models import Classroom
from gameplay.engine import BOX, Hand, best_play
from gameplay.engine.dice import TIMES_TABLES
from gameplay.models import Assignment, Game
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url
from tests.gameplay.reports.answers import DIVISIONS, PRODUCTS, answers
from tests.journeys.browser import TABLET, assert_accessible, follow, press, sign_in


def start_playing(new_page, live_server, student):
    page = new_page(reduced_motion="reduce")
    sign_in(page, live_server, student)
    page.goto("/")
    press(page, "Start")
    return page


def roll(page):
    page.locator("#roll").click()
    expect(page.locator("#die-4")).to_be_visible()
    return Hand.parse(" ".join(page.locator(f"#die-{die}").inner_text() for die in range(5)))


def lay(page, hand):
    best = best_play(hand, BOX)
    page.locator("#typing").fill(str(best.equation))
    return best


def check(page, best, off_by=0):
    if page.locator("#first").is_visible():
        page.locator("#first").fill(str(best.equation.steps[0].result + off_by))
    page.locator("#value").fill(str(best.equation.value + off_by))
    if best.left_over:
        page.locator("#total").fill(str(best.points + off_by))
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator("#check").click()
    expect(page.locator("#move.htmx-request")).to_have_count(0)


def play_a_turn(page, wrong_first=False):
    best = lay(page, hand := roll(page))
    if wrong_first:
        check(page, best, off_by=1)
    check(page, best)
    return hand


def test_a_lesson_from_assigning_to_teach_next(
    new_page, live_server, teacher, classroom, ada, omar, mei
):
    add_student(classroom, "Zoë", "Absent")
    desk = new_page()
    sign_in(desk, live_server, teacher)
    desk.goto(url("class_home", classroom))

    # A group gets the same dice.
    follow(desk, "Assign a session")
    desk.get_by_label("Which year or grade is the class?").select_option("year_4")
    press(desk, "Set the year")
    expect(desk.get_by_label("Dice", exact=True)).to_have_value(str(TIMES_TABLES))
    desk.get_by_label("Practice").check()
    desk.get_by_label("What to practise").select_option("Dividing")
    desk.get_by_label("Turns each").fill("3")
    desk.get_by_label("Same dice for everyone").check()
    desk.get_by_label("Chosen students").check()
    for name in ("Ada", "Omar", "Zoë"):
        desk.get_by_label(name, exact=True).check()
    desk.get_by_label("Title").fill("Sharing out")
    assert_accessible(desk)
    press(desk, "Assign")
    expect(desk.get_by_text("0 of 3 finished")).to_be_visible()
    Assignment.objects.update(seed="the same hands in every run")
    assert not Assignment.objects.given_to(mei).exists()

    # The board follows the children by itself, and leaves the focus where it is.
    follow(desk, "Watch live")
    adas_tile, omars_tile = (desk.locator(f"#student-{child.pk}") for child in (ada, omar))
    expect(desk.locator(".tile")).to_contain_text(["Not signed in"] * 3)
    omars_tile.focus()
    adas_page, omars_page = (start_playing(new_page, live_server, child) for child in (ada, omar))
    hands = [play_a_turn(adas_page) for _turn in range(3)]
    assert [play_a_turn(omars_page, wrong_first=True) for _turn in range(2)] == hands[:2]
    expect(adas_tile).to_contain_text("Done")
    expect(omars_tile).to_contain_text("Working")
    assert roll(omars_page) == hands[2]
    best = lay(omars_page, hands[2])
    for off_by in (1, 2, 3):
        check(omars_page, best, off_by)
    expect(omars_tile).to_contain_text("Stuck: 3 wrong")
    expect(omars_tile).to_be_focused()
    assert_accessible(desk)
    omars_tile.click()
    expect(desk.locator(".felt .face")).to_have_text(str(hands[2]).split())
    assert_accessible(desk)
    follow(desk, "Back to the board")

    # A pause reaches the table by itself, and the same dice come back after it.
    press(desk, "Pause the class")
    expect(desk.get_by_text("The class is paused.")).to_be_visible()
    expect(omars_page.get_by_role("heading", name="paused the game")).to_be_visible()
    press(desk, "Let them play on")
    expect(omars_page.locator("#check")).to_be_visible()
    expect(omars_page.locator("#die-0")).to_have_text(str(hands[2].faces[0]))

    follow(desk, "End the lesson…")
    press(desk, "End the lesson")
    expect(desk.get_by_role("heading", name="Right first time")).to_be_visible()
    omars_page.reload()
    expect(omars_page.get_by_role("heading", name="Your work is saved")).to_be_visible()

    # The export says what the screen says, and both what was played.
    on_screen = {
        row.locator("th").inner_text(): row.locator("td").nth(1).inner_text()
        for row in desk.locator("#grid tbody tr").all()
    }
    desk.get_by_text("Export", exact=True).click()
    with desk.expect_download() as download:
        desk.locator("a[href*='summary.csv']").click()
    rows = csv.DictReader(StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    exported = {row["Student"]: (row["Accuracy: count"], row["Accuracy: out of"]) for row in rows}
    assert exported == {"Ada": ("3", "3"), "Omar": ("0", "3"), "Zoë": ("", "")}
    assert on_screen.keys() == exported.keys()
    for name, (right, turns) in exported.items():
        assert (f"{right} of {turns}" if turns else "no turns yet") in on_screen[name]
    assert_accessible(desk)

    desk.get_by_text("Export", exact=True).click()
    answers(omar, PRODUCTS)  # Dividing is only blamed where the products are known.
    answers(omar, DIVISIONS[::10] * 2, right=False)
    follow(desk, "See what to teach next")
    group = desk.get_by_role("region", name="Teach dividing")
    expect(group).to_contain_text("Omar")
    group.get_by_role("link", name="Teach this group").click()
    desk.get_by_role("button", name="Assign their practice").click()
    expect(desk.get_by_role("heading", name="Practice: Dividing")).to_be_visible()
    assert list(Assignment.objects.open().get().students()) == [omar]
    omars_page.goto("/")
    expect(omars_page.get_by_role("heading", name="Practice: Dividing")).to_be_visible()


def test_a_teacher_tries_an_assignment(new_page, live_server, teacher, classroom):
    assigned(classroom, mode="versus", limit=30)
    desk = new_page(reduced_motion="reduce")
    sign_in(desk, live_server, teacher)
    desk.goto(url("assignments", classroom))
    desk.locator(".menu > summary").click()
    press(desk, "Try it as a student")
    roll(desk)
    expect(desk.get_by_text("Gizmo").first).to_be_visible()
    assert list(Game.objects.values_list("turns__counted", flat=True)) == [False]


def test_every_teachers_page_of_the_demo_is_accessible_and_fits_a_tablet(new_page, live_server):
    call_command("demo", stdout=StringIO())
    classroom = Classroom.objects.get()
    lesson, versus = Assignment.objects.open().get(), Assignment.objects.get(mode="versus")
    game = lesson.games.earliest("pk")
    pages = {
        (): "home class_create",
        (classroom,): "class_home class_settings dice_sets worksheet assignments assign "
        "live_board end_lesson projector class_facts class_trail class_erase",
        (classroom, lesson): "assignment_edit assignment_report projector_mistakes projector_hands",
        (classroom, versus): "seating",
        (classroom, game.host): "live_student student_report",
        (classroom, game.host, game): "student_game",
    }
    desk = new_page(TABLET)
    sign_in(desk, live_server, classroom.teachers.get())
    for owners, names in pages.items():
        for name in names.split():
            assert desk.goto(url(name, *owners)).status == 200
            for fold in desk.locator("details:not(.menu, [open]) > summary").all()[::-1]:
                fold.click()
            assert_accessible(desk)
            assert desk.evaluate("document.documentElement.scrollWidth") <= TABLET["width"], name

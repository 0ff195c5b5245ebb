"""A new child, from placing to a finished stop, and the same facts wherever adults look."""

import csv
import re
from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS
from gameplay.models import VisitItem
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from tests.gameplay.trail.visiting import finish_visit, start_visit, visit
from tests.journeys.browser import TABLET, assert_accessible, button, follow, press, sign_in
from tests.journeys.table import key_in
from tests.journeys.trail import and_wait, answer_fact, asked_on, game_on

MOST_DAYS = 12


def cannot_multiply_yet(step):
    return step.sign in (Sign.ADD, Sign.SUBTRACT)


def known_on(page):
    labels = page.locator("td:is(.known, .worked_out, .by_heart) > span").evaluate_all(
        "all => all.map(it => it.ariaLabel)"
    )
    return {label.split(" = ")[0] for label in labels}


def begin_placing_on_bad_wifi(page):
    page.goto("/")
    page.locator(f"form[action^='{reverse('gameplay:visit_trail')}'] .button.primary").click()
    page.wait_for_url(re.compile(r"/games/\d+/$"))
    answer_fact(page, asked_on(page).step.result)

    second = asked_on(page)
    page.reload()
    assert asked_on(page) == second
    key_in(page, second.step.result)
    and_wait(page, button(page, "Check").dblclick)

    key_in(page, asked_on(page).step.result)
    page.context.set_offline(True)
    press(page, "Check")
    expect(page.get_by_text("No connection")).to_be_visible()
    and_wait(page, lambda: page.context.set_offline(False))
    answered = VisitItem.objects.exclude(answered_at=None)
    assert list(answered.values_list("right", flat=True)) == [True] * 3


def test_from_placing_to_a_finished_stop(
    new_page, live_server, clock, classroom, teacher, ada, omar
):
    child = new_page(TABLET)
    sign_in(child, live_server, ada)
    begin_placing_on_bad_wifi(child)
    finish_visit(game_on(child), cannot_multiply_yet)
    child.goto("about:blank")
    stop = stop_of(ada, knowledge_of(ada))
    assert not knowledge_of(ada).is_finished(stop)
    for _ in range(MOST_DAYS):
        clock.wait(days=1)
        visit(ada, stop.key)
        if knowledge_of(ada).is_finished(stop):
            break
    knowledge = knowledge_of(ada)
    assert stop_of(ada, knowledge).number > stop.number
    known = {str(fact) for fact in ALL_FACTS if knowledge.knows(fact, knowledge.day)}
    assert len(known & set(map(str, stop.facts))) > len(stop.facts) / 2

    desk = new_page()
    sign_in(desk, live_server, teacher)
    desk.goto(reverse("gameplay:class_home", args=[classroom.pk]))
    follow(desk, "Steer the Trail")
    desk.get_by_label("Each child finishes a visit on").select_option("3")
    press(desk, "Set the goal")
    expect(desk.get_by_text("It stands until you change it.")).to_be_visible()
    assert_accessible(desk)
    follow(desk, "Facts")
    desk.wait_for_url(re.compile("/facts/"))
    assert_accessible(desk)

    follow(desk, "4B")
    follow(desk, "Ada")
    follow(desk, "Grid of facts")
    on_the_grid = set()
    for sign in ("Adding", "Subtracting", "Times tables", "Dividing"):
        desk.get_by_role("navigation", name="Signs").get_by_role("link", name=sign).click()
        desk.wait_for_url(re.compile(f"sign={sign.split()[0].lower()}"))
        on_the_grid |= known_on(desk)
    assert on_the_grid == known
    assert_accessible(desk)

    desk.get_by_text("Export", exact=True).click()
    with desk.expect_download() as saved:
        desk.get_by_role("link", name="CSV").click()
    today, _earlier = csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines())
    assert {
        name.split(" = ")[0]
        for name, cell in today.items()
        if " = " in name and cell.startswith("Known")
    } == known

    follow(desk, "Print for a parent")
    desk.wait_for_url(re.compile("/for-parents/"))
    expect(desk.get_by_text(f"Ada knows about {len(known)} number facts.")).to_be_visible()
    assert_accessible(desk)
    desk.goto(reverse("gameplay:class_for_parents", args=[classroom.pk]))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", desk.pdf(format=paper))) == 2

    sign_in(child, live_server, ada)
    child.goto(reverse("gameplay:my_progress"))
    expect(child.get_by_role("heading", name=f"You know {len(known)} facts!")).to_be_visible()
    assert_accessible(child)


def test_a_screen_reader_hears_each_line_of_a_miss_apart(new_page, live_server, ada):
    page = new_page()
    sign_in(page, live_server, ada)
    game = start_visit(ada)
    VisitItem.objects.update(faces="7 × 8", state={})
    page.goto(game.get_absolute_url())
    answer_fact(page, 54)
    heard = "Not 54. 7 is 5 and 2. Start with the 5. 5 × 8 ="
    expect(page.locator("#announcer")).to_have_text(heard)

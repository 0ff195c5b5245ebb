"""On the smallest phones, names stay readable and the keys stay where they were."""

from django.urls import reverse

from classroom.actions.students import add_student
from gameplay.models import VisitItem
from tests.cast import signed_in
from tests.gameplay.pages import url
from tests.gameplay.playing import finish_game, loaded_dice, roll, versus_game
from tests.gameplay.trail.visiting import start_visit
from tests.gameplay.versus.tables import versus_assignment
from tests.journeys.browser import button, sign_in
from tests.journeys.table import OVERFLOW, says
from tests.journeys.trail import answer_fact

# What is cut short, or has something else over its start or its end.
HARD_TO_SEE = """() => [...document.querySelectorAll(
    ".scores .name, .scores li b, #leave-game, .who .name, .sign-out"
)].filter((part) => {
    const { left, right, top, height } = part.getBoundingClientRect();
    const onTop = [left + 3, right - 3].map((x) => document.elementFromPoint(x, top + height / 2));
    return part.scrollWidth > part.clientWidth + 1 || !onTop.every((each) => part.contains(each));
}).map((part) => part.textContent.trim())"""


def test_every_name_at_a_table_can_be_read(new_page, live_server, classroom):
    names = ["Mary-Ann", "Olivia", "Dev", "Ada", "Omar", "Mei"]
    children = [add_student(classroom, name) for name in names]
    page = new_page(reduced_motion="reduce")
    sign_in(page, live_server, children[0])
    for players in (3, 6):
        game = versus_game(*children[:players])
        roll(game)
        page.goto(game.get_absolute_url())
        page.evaluate("document.fonts.ready")
        for width, height in [(320, 568), (375, 553), (667, 331)]:
            page.set_viewport_size({"width": width, "height": height})
            assert (page.evaluate(HARD_TO_SEE), page.evaluate(OVERFLOW)) == ([], [0, 0]), width


def test_the_winners_name_is_whole_in_a_scorepad_that_scrolls(new_page, live_server, ada, omar):
    game = versus_game(ada, omar, rounds=10, limit=None)
    finish_game(game)
    page = new_page(reduced_motion="reduce", viewport={"width": 375, "height": 553})
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    page.evaluate("document.fonts.ready")
    cut_off = "(parts) => parts.map((part) => part.scrollWidth > part.clientWidth)"
    assert page.locator(".whole-scorepad").evaluate_all(cut_off) == [True]
    assert page.locator(".whole-scorepad tbody th").evaluate_all(cut_off) == [False, False]


def test_every_button_is_in_sight_when_a_full_table_is_offered_a_rematch(
    new_page, live_server, classroom
):
    names = ["Zoe", "Maximiliana", "Li", "Christopher", "Sam", "Bartholomew"]
    children = [add_student(classroom, name) for name in names]
    game = versus_game(*children, assignment=versus_assignment(classroom), limit=20)
    with loaded_dice("4 5 1 × ×"):
        finish_game(game)
    signed_in(children[1]).post(url("rematch", game))
    signed_in(children[2]).post(reverse("classroom:switch_language"), {"language": "es"})
    page = new_page(reduced_motion="reduce")
    sign_in(page, live_server, children[2])
    page.goto(game.get_absolute_url())
    says(page, "quiere la revancha")
    page.evaluate("document.fonts.ready")
    in_sight = "(all) => all.map((each) => each.getBoundingClientRect().bottom <= innerHeight + 1)"
    for width, height in [(375, 553), (768, 1024), (768, 950), (1366, 650)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".actions .button").evaluate_all(in_sight) == [True] * 4, width


def test_the_keys_stay_where_they_were_after_a_miss(new_page, live_server, ada):
    page = new_page({"width": 375, "height": 553}, reduced_motion="reduce")
    sign_in(page, live_server, ada)
    game = start_visit(ada)
    VisitItem.objects.update(faces="9 × 8", state={})
    page.goto(game.get_absolute_url())
    page.evaluate("document.fonts.ready")
    before = button(page, "7").bounding_box()
    answer_fact(page, 71)
    says(page, "Not 71.")
    assert button(page, "7").bounding_box()["y"] == before["y"]

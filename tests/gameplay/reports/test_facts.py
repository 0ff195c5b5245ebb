"""The grid of facts, the parent's page and the child's own."""

import csv
import io
import re

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from classroom.actions.students import add_student
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.reports.facts import class_grid
from gameplay.reports.for_parents import hand_for_home
from tests.cast import signed_in
from tests.gameplay.pages import url, words

from .answers import PRODUCTS, answers, facts_of

SEVEN_EIGHTS = read_fact("7x8")


@pytest.fixture
def desk(clock, teacher, classroom):
    def read(route, *ids, **query):
        return signed_in(teacher).get(url(route, classroom, *ids), query, follow=True)

    return read


def square(page, fact="7 × 8"):
    """Its classes, and what it says."""
    return re.search(rf'<td class="([^"]*)" title="{fact} = \d+: ([^"]*)"', page.text).groups()


def own_page(child):
    return signed_in(child).get(reverse("gameplay:my_progress"))


def test_the_four_grids_hold_every_fact():
    grids = [class_grid([], sign) for sign in Sign]
    assert {s.fact for grid in grids for _, row in grid.rows for s in row} == set(ALL_FACTS)


def test_a_classs_square_says_how_many_of_the_whole_class_know_it(desk, classroom):
    children = [add_student(classroom, f"Child{number}") for number in range(5)]
    assert "fact-grid" not in desk("class_facts").text  # Nobody has answered yet.
    answers(children[4], facts_of("add_within_10")[:1])
    seen = [square(desk("class_facts", sign="times_tables"))]
    for child in children[:4]:
        answers(child, PRODUCTS)
        seen.append(square(desk("class_facts", sign="times_tables")))
    shades = ["not_met", "under_half", "under_half", "half_or_more", "nearly_all"]
    assert seen == [(shade, f"Known by {count} of 5") for count, shade in enumerate(shades)]


def test_a_fact_that_is_only_inferred_is_drawn_apart(desk, ada):
    answers(ada, [fact for fact in PRODUCTS if fact != SEVEN_EIGHTS])
    page = desk("student_facts", ada)
    assert square(page)[0] == "by_heart inferred"
    assert square(page, "7 × 9") == ("by_heart", "By heart")


def test_a_child_sees_a_fact_turn_from_worked_out_to_by_heart(clock, ada):
    answers(ada, PRODUCTS, seconds=12, days_ago=3)
    assert square(own_page(ada)) == ("worked_out", "Worked out")
    for days_ago in (2, 1, 0):
        answers(ada, PRODUCTS, seconds=2, days_ago=days_ago)
    assert square(own_page(ada)) == ("by_heart", "By heart")


def test_both_exports_match_the_grid(desk, ada, omar):
    answers(ada, PRODUCTS, seconds=12)
    answers(omar, [SEVEN_EIGHTS] * 2, right=False)
    assert square(desk("class_facts"))[1] == "Known by 1 of 2"
    text = desk("class_export", "facts", "csv").content.decode("utf-8-sig")
    book = load_workbook(io.BytesIO(desk("class_export", "facts", "xlsx").content))
    for headings, *rows in (csv.reader(io.StringIO(text)), book.active.values):
        column = headings.index("7 × 8 = 56")
        assert [row[column] for row in rows[::2]] == ["Known, but slow", "Often missed"]


def test_a_day_to_come_is_refused(desk, ada):
    assert "That day has not come yet." in desk("student_facts", ada, since="2199-01-01").text
    assert "Nothing was exported" in desk("class_export", "facts", "csv", since="soon").text


@pytest.mark.parametrize(
    ("sign", "explained"), [("subtracting", 1), ("dividing", 1), ("adding", 0)]
)
def test_a_grid_whose_squares_are_not_answers_says_how_to_read_it(desk, ada, sign, explained):
    answers(ada, [SEVEN_EIGHTS])
    assert desk("class_facts", sign=sign).text.count("read a square, its row") == explained


def test_a_parent_reads_what_the_child_can_do_what_to_practise_and_a_game(desk, ada):
    answers(ada, facts_of("add_within_10") * 2)
    answers(ada, [SEVEN_EIGHTS] * 2, right=False)
    page = desk("student_for_parents", ada)
    assert re.search(
        "What they can do .*Ada knows about .* Adding up to 10 What to practise next .* "
        "7 × 8 = 56 A game to play at home",
        words(page),
    )
    assert "fact-grid" not in page.text


def test_parents_and_children_read_nothing_of_misses_or_a_clock(desk, ada, omar):
    answers(ada, PRODUCTS, seconds=12)
    answers(omar, PRODUCTS * 2, right=False)
    for page in (desk("class_for_parents"), own_page(ada), own_page(omar)):
        for word in ("missed", "slow", "second", "kept out", "roll choices", "%"):
            assert word not in page.text.lower()


def test_every_hand_for_home_is_best_played_with_all_five_dice():
    assert not [fact for fact in ALL_FACTS if hand_for_home(fact)[1].left_over]

"""A child's pages and moves make the same queries however much they have played."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.actions.class_settings import set_weekly_goal
from gameplay.models import VisitItem
from gameplay.reports.learning import knowledge_of, knowledge_of_each
from tests.cast import signed_in
from tests.gameplay.pages import hx_move, url

from .visiting import asked, finish_visit, start_visit, visit


def queries(request, *arguments, **options):
    with CaptureQueriesContext(connection) as made:
        assert request(*arguments, **options).status_code == 200
    return len(made)


@pytest.mark.parametrize("earlier_visits", [1, 3])
def test_a_move_the_home_page_and_my_things_have_fixed_counts(
    classroom, ada, omar, clock, earlier_visits
):
    set_weekly_goal(classroom, 3)
    for _ in range(earlier_visits):
        clock.wait(days=1)
        visit(ada)
    game, browser = start_visit(ada), signed_in(ada)
    browser.get(url("home"))

    def answer(off_by):
        value = asked(game).step.result + off_by
        return queries(browser.post, **hx_move(game, "answer", value=value))

    assert {
        "right": answer(0),
        "missed": answer(1),
        "home": queries(browser.get, url("home"), {"land": "planets"}),
        "my things": queries(browser.get, url("my_things")),
    } == {"right": 14, "missed": 13, "home": 23, "my things": 9}
    assert knowledge_of(ada) == knowledge_of_each([ada.pk])[ada.pk]


def test_only_the_item_in_play_stores_the_facts_that_are_lined_up(ada):
    game = start_visit(ada)
    assert asked(game).item.lined_up
    finish_visit(game, knows=lambda step: step.result % 3)
    assert not any("lined_up" in row.state for row in VisitItem.objects.all())

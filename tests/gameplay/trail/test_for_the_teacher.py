from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.students import add_student
from gameplay.actions import trail
from gameplay.engine.facts import read_fact
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.lesson.live import live_tiles
from gameplay.models import ClassSettings, Visit, VisitItem
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import starts_of
from tests.cast import signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_turn, state_of

from .visiting import answer_fact, asked, put_right, start_visit, visit


@pytest.fixture
def desk(clock, teacher, classroom):
    def ask(route, *ids, method="get", **fields):
        url = reverse(f"gameplay:{route}", args=[classroom.pk, *ids])
        return getattr(signed_in(teacher), method)(url, fields, follow=True)

    return ask


def say(student, faces, right=True, took_ms=2000):
    """Answer this very fact, whichever the Trail would have asked."""
    game = start_visit(student)
    item = VisitItem.objects.filter(visit__seat__game=game).latest("number")
    if item.answered_at or not item.is_quick_fact:
        item = VisitItem(visit=item.visit, number=item.number + 1)
    item.faces, item.helped, item.state = faces, False, {}
    item.save()
    answer_fact(game, right, took_ms)
    return game


@pytest.fixture
def two_days(clock, ada, omar):
    for _ in range(2):
        say(ada, "7 × 8", took_ms=9000)
        say(omar, "8 × 7", right=False)
        clock.wait(days=1)


def test_the_goal_stands_and_the_tables_end_on_sunday(desk, classroom, clock, ada):
    desk("set_weekly_goal", method="post", days_a_week=3)
    desk("set_weeks_tables", method="post", times_tables=[7, 6])
    visit(ada)
    assert Visit.objects.get().times_tables == [6, 7]
    assert "shared goal for the class: 1 of 3 Trail days." in desk("class_home").text
    clock.wait(days=7)
    settings = ClassSettings.objects.get(classroom=classroom)
    assert (settings.days_a_week, settings.this_weeks_tables) == (3, [])
    assert date.weekday(settings.times_tables_until) == 6
    assert "from 2 to 12" in desk("set_weeks_tables", method="post", times_tables=13).text


def test_several_children_move_at_once_but_never_a_stranger(desk, ada, omar, outsider):
    refused = desk("move_on_trail", method="post", students=[ada.pk, outsider.pk], stop="times_7")
    assert "not in this class any more" in refused.text
    assert starts_of([ada.pk])[ada.pk].moved_to is None
    desk("move_on_trail", method="post", students=[ada.pk, omar.pk, ada.pk], stop="times_7")
    assert {start.moved_to for start in starts_of([ada.pk, omar.pk]).values()} == {
        STOP_BY_KEY["times_7"]
    }


def test_the_live_board_shows_the_stop_and_a_run_of_misses(desk, classroom, ada):
    signed_in(ada)
    game = start_visit(ada)
    for _ in range(3):
        assert live_tiles(classroom)[0].state == "working"
        answer_fact(game, right=False)
        put_right(game)
    board = desk("live_board").text
    assert "Stuck: 3 wrong" in board
    assert "The 4 times table" in board
    assert "of 50" not in board
    assert desk("live_student", ada.pk).text.count("✗") == 3
    answer_fact(game)
    assert live_tiles(classroom)[0].state == "working"


def test_a_hand_does_not_end_a_run_of_misses(classroom, ada):
    signed_in(ada)
    game = start_visit(ada)
    while asked(game).is_quick_fact:
        answer_fact(game, right=False)
        put_right(game)
    trail.go_on(state_of(game))
    finish_turn(game)
    assert live_tiles(classroom)[0].state == "stuck"


def test_a_finished_placing_is_done_on_the_live_board(desk, classroom, ada):
    visit(ada, stop=None)
    [tile] = live_tiles(classroom)
    assert (tile.state, tile.trail.percent) == ("done", 100)


def test_a_visit_of_only_quick_facts_is_listed_and_can_change_hands(desk, ada, omar):
    game, fact = say(ada, "7 × 8"), read_fact("7x8")
    assert "1 of 1 quick fact right" in desk("student_report", ada.pk).text
    assert "7 × 8 = 56" in words(desk("student_game", ada.pk, game.pk))
    desk("move_game", ada.pk, game.pk, method="post", to=omar.pk)
    assert [knowledge_of(child).memory(fact).rights for child in (ada, omar)] == [0, 1]
    desk("leave_game_out", omar.pk, game.pk, method="post")
    assert "Left out" in desk("student_report", omar.pk).text
    assert knowledge_of(omar).memory(fact).rights == 0


def test_a_child_with_only_quick_facts_has_no_cards_of_empty_figures(desk, ada):
    say(ada, "7 × 8")
    page = desk("student_report", ada.pk).text
    assert "1 of 1 answer, in every kind of game." in page
    assert "How they play" not in page


def test_more_children_and_days_take_no_more_queries(desk, classroom, two_days, clock, ada):
    def counts():
        for route, *ids in [
            *(["class_facts"], ["class_trail"], ["class_for_parents"], ["live_board"]),
            *(["student_facts", ada.pk], ["class_export", "facts", "csv"]),
        ]:
            with CaptureQueriesContext(connection) as queries:
                assert desk(route, *ids).status_code == 200
            yield len(queries)

    say(ada, "2 × 3")
    desk("class_home")
    before = list(counts())
    clock.wait(days=1)
    for number in range(3):
        say(add_student(classroom, f"Child {number}"), "6 × 7")
    assert list(counts()) == before

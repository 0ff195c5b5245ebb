"""The class's page leads through the Trail, the class game and checks."""

import re

import pytest
from django.utils import timezone

from gameplay.actions import assignments
from gameplay.actions.checks import run_check, type_in_marks
from gameplay.actions.class_game import leading
from gameplay.actions.class_settings import give_first_settings
from gameplay.actions.games import start_assignment
from gameplay.models import ClassGame
from tests.cast import signed_in
from tests.gameplay.lesson.assigning import assigned, planned
from tests.gameplay.pages import url, words
from tests.gameplay.playing import finish_turn
from tests.gameplay.trail.visiting import visit


@pytest.fixture
def next_step(teacher, classroom, ada, clock):
    """It is the Monday of a new class's first week."""
    give_first_settings(classroom, "school", "year_4")
    now = timezone.now()
    clock.wait(days=7 - now.weekday(), hours=9 - now.hour)
    signed_in(ada)

    def heading():
        page = signed_in(teacher).get(url("class_home", classroom)).text
        return " ".join(re.search(r'<h2 id="next">(.*?)</h2>', page, re.S)[1].split())

    return heading


def play_a_class_game(classroom):
    leading.end(leading.start(ClassGame(classroom=classroom, rules="school"), 1))
    ClassGame.objects.all().delete()


def test_two_weeks_and_then_the_next_half_term(next_step, classroom, ada, clock):
    assert next_step() == "Next: start the Trail"
    visit(ada)
    assert next_step() == "Next: this week’s class game"
    play_a_class_game(classroom)
    for _day in ("Tuesday", "Wednesday"):
        assert next_step() == "Nothing more is due today"
        clock.wait(days=1)
        assert next_step() == "Next: five minutes on the Trail"
        visit(ada)
    clock.wait(days=1)
    assert next_step() == "Nothing more is due today"

    clock.wait(days=4)
    assert next_step() == "Next: run a check"
    assignments.close(run_check(classroom, "tables"))
    assert next_step() == "Next: run a check"
    type_in_marks(run_check(classroom, "year_4"), {ada: 12})
    assert next_step() == "Next: five minutes on the Trail"
    visit(ada)
    assert next_step() == "Next: this week’s class game"

    clock.wait(days=6 * 7 - 1)
    assert next_step() == "Next: five minutes on the Trail"
    clock.wait(days=1)
    assert next_step() == "Next: run a check"


@pytest.fixture
def second_week(next_step, ada, clock):
    visit(ada)
    clock.wait(days=9)
    assert next_step() == "Next: run a check"


@pytest.mark.parametrize(("button", "weeks"), [({}, 1), ({"skip": ""}, 6)])
def test_a_check_can_be_put_off_or_skipped(
    next_step, second_week, teacher, classroom, clock, button, weeks
):
    for _click in range(2):
        signed_in(teacher).post(url("put_off_check", classroom), button)
    assert next_step() == "Next: five minutes on the Trail"
    clock.wait(weeks=weeks, days=-3)
    assert next_step() == "Next: five minutes on the Trail"
    clock.wait(days=1)
    assert next_step() == "Next: run a check"


def test_an_old_page_does_not_bring_a_skipped_check_back_sooner(
    next_step, second_week, teacher, classroom, clock
):
    for button in ({"skip": ""}, {}):
        signed_in(teacher).post(url("put_off_check", classroom), button)
    clock.wait(weeks=2)
    assert next_step() == "Next: five minutes on the Trail"


def test_a_check_that_nobody_sat_is_still_due(next_step, second_week, classroom, clock):
    run_check(classroom, "tables")
    assert next_step().startswith("Under way")
    clock.wait(days=1)
    assert next_step() == "Next: run a check"


def test_the_week_turns_on_the_classs_own_monday(next_step, classroom, ada, clock):
    classroom.time_zone = "Pacific/Auckland"
    classroom.save()
    visit(ada)
    clock.wait(days=6, hours=1)
    assert next_step() == "Next: five minutes on the Trail"
    clock.wait(hours=3)
    assert next_step() == "Next: run a check"


def test_the_live_board_points_to_the_trail_and_not_to_a_session(teacher, classroom, ada):
    board = words(signed_in(teacher).get(url("live_board", classroom)))
    assert "Nobody is playing yet. The Trail is waiting" in board


def test_sessions_planned_for_later_do_not_hide_todays(next_step, classroom, ada):
    assigned(classroom)
    for days in range(1, 7):
        planned(classroom, starts_in_days=days)
    assert next_step() == "Under way: <bdi>Warm-up</bdi>"


def test_yesterdays_session_comes_first_only_while_it_is_played(next_step, classroom, ada, clock):
    homework = assigned(classroom)
    assert next_step().startswith("Under way")
    clock.wait(days=1)
    assert next_step() == "Next: start the Trail"
    finish_turn(start_assignment(homework, ada))
    assert next_step().startswith("Under way")

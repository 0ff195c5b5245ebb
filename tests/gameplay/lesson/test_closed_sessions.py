"""A session that is over keeps its report, unless the teacher reopens it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.actions import classes
from classroom.actions.students import add_student
from gameplay.actions import assignments, planning
from gameplay.actions.games import start_assignment
from tests.cast import signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.playing import finish_game
from tests.gameplay.standing import reading

from .assigning import assigned, filled_in, planned


@pytest.mark.parametrize("ends", [assignments.close, lambda it: classes.archive(it.classroom)])
def test_its_edit_page_offers_only_the_title(desk, classroom, ends):
    ends(session := assigned(classroom))
    edit = url("assignment_edit", classroom, session)
    assert list(desk.get(edit).context["form"].fields) == ["title"]
    desk.post(edit, {"title": "Monday", "rename": "", "rounds": 9})
    session.refresh_from_db()
    assert (session.title, session.rounds) == ("Monday", 3)


def test_a_form_that_was_drawn_before_it_closed_is_refused_and_kept(desk, classroom, ada, omar):
    session = assigned(classroom, rounds=1)
    finish_game(start_assignment(session, ada))
    assignments.close(session)
    report = reading.report(desk, session)
    changes = filled_in(rounds=9, whole_class=False, students=ada.pk)
    page = desk.post(url("assignment_edit", classroom, session), changes)
    assert "This session has closed. Reopen it first" in words(page)
    assert page.context["form"]["rounds"].value() == "9"
    assert reading.report(desk, session) == report


def test_extending_it_says_that_it_is_open_again(desk, classroom):
    assignments.close(session := assigned(classroom, due_at=timezone.now() + timedelta(days=1)))
    due = {"due": int(session.due_at.timestamp())}
    page = desk.post(url("assignment_extend", classroom, session), due, follow=True)
    assert "is open again, and due" in words(page)


@pytest.mark.parametrize("hours", [12, -12])
def test_moving_the_next_date_of_a_repeat_leaves_it_closed(clock, teacher, classroom, ada, hours):
    monday = planned(classroom)
    clock.wait(days=1)
    add_student(classroom, "Newcomer")
    monday.refresh_from_db()
    closed_since = monday.closed_since
    tuesday = classroom.assignments.open().get()
    tuesday.opens_at += timedelta(hours=hours)
    assignments.edit(tuesday, [])
    planning.stop_repeating(monday.series)
    monday.refresh_from_db()
    assert monday.closed_since == closed_since
    assert list(reading.report(signed_in(teacher), monday)) == ["Ada"]
    assert classroom.assignments.listed().count() == 1

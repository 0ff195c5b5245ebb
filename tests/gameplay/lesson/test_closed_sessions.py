"""A session that is over keeps its report, unless the teacher reopens it."""

from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from classroom.actions import classes
from classroom.actions.students import add_student
from classroom.models import Classroom
from gameplay import migrations
from gameplay.actions import assignments, planning
from gameplay.actions.games import start_assignment
from gameplay.actions.groups import save_group
from gameplay.models import Group
from plumbing.refusals import Refusal
from tests.cast import signed_in
from tests.gameplay.new_year.moving_up import fate, start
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


def archived_by_an_earlier_release(teacher, classroom):
    Classroom.objects.update(archived_at=timezone.now())
    (name,) = [one.name for one in iter_modules(migrations.__path__) if "call_off" in one.name]
    migration = import_module(f"gameplay.migrations.{name}")
    migration.call_off_plans(apps, SimpleNamespace(connection=connection))


def columns(teacher, classroom):
    grid = signed_in(teacher).get(url("who_did_what", classroom)).context["grid"]
    return [session for session, _finished in grid.columns]


@pytest.mark.parametrize(
    "ends",
    [
        lambda teacher, classroom: classes.archive(classroom),
        lambda teacher, classroom: start(teacher, fate(classroom, "leaves")),
        archived_by_an_earlier_release,
    ],
)
def test_a_repeat_stays_where_it_was_when_its_class_ended(clock, teacher, classroom, ada, ends):
    monday = planned(classroom)
    ends(teacher, classroom)
    clock.wait(days=5)
    rows = signed_in(teacher).get(url("assignments", classroom)).context["assignments"]
    assert [row.assignment for row in rows] == columns(teacher, classroom) == [monday]


def test_a_class_that_is_brought_back_has_the_dates_still_to_come(clock, teacher, classroom, ada):
    monday = planned(classroom)
    classes.archive(classroom)
    clock.wait(days=1)
    classes.unarchive(classroom)
    clock.wait(days=1)
    wednesday = classroom.assignments.open().get()
    assert wednesday.day == timezone.localdate()
    assert columns(teacher, classroom) == [monday, wednesday]


def test_a_group_of_an_archived_class_keeps_its_children(classroom, ada, omar):
    group = save_group(Group(classroom=classroom, name="Owls"), [ada])
    session = assigned(classroom, ada, group=group)
    classes.archive(classroom)
    with pytest.raises(Refusal):
        save_group(group, [omar])
    assert list(session.chosen_students.all()) == [ada]

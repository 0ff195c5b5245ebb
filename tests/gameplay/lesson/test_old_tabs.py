"""A page that was left open while a colleague, or another tab, changed or removed its subject."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.actions.students import remove_student
from gameplay.actions.assignments import extend
from gameplay.actions.planning import stop_repeating
from tests.cast import HTMX, make_class, signed_in
from tests.gameplay.pages import url, words

from .assigning import assigned, filled_in, planned


def opened_form(desk, assignment):
    """What the Edit page would post if nothing on it were touched."""
    drawn = desk.get(url("assignment_edit", assignment.classroom, assignment)).context["drawn_with"]
    return drawn.values | {"drawn_with": str(drawn)}


def test_an_old_edit_form_saves_only_what_was_changed_on_it(desk, classroom, ada, omar):
    assignment = assigned(classroom, ada, due_at=timezone.now() + timedelta(days=1))
    edit = url("assignment_edit", classroom, assignment)
    old = opened_form(desk, assignment)
    extend(assignment)
    colleagues = {"rounds": 7, "coach": [], "students": [ada.pk, omar.pk]}
    desk.post(edit, opened_form(desk, assignment) | colleagues)

    desk.post(edit, old | {"title": "Renamed"})

    saved = classroom.assignments.get()
    assert (saved.title, saved.rounds, saved.coach) == ("Renamed", 7, False)
    assert (saved.due_at, saved.students().count()) == (assignment.due_at, 2)


def test_an_old_edit_form_does_not_bring_back_a_repeat_that_was_stopped(clock, teacher, classroom):
    desk, today = signed_in(teacher), planned(classroom)
    old = opened_form(desk, today)
    stop_repeating(today.series)
    desk.post(url("assignment_edit", classroom, today), old | {"applies_to": "rest", "rounds": 5})
    assert [each.rounds for each in classroom.assignments.all()] == [5]


def test_saving_a_repeat_that_was_dropped_says_so(desk, classroom):
    repeat = planned(classroom, starts_in_days=1)
    edit = url("assignment_edit", classroom, repeat)
    stop_repeating(repeat.series)
    opened, saved = desk.get(edit), desk.post(edit, filled_in())
    assert (opened.status_code, saved.status_code) == (404, 404)
    assert "That session is no longer planned" in words(opened)
    assert "Nothing was changed." not in words(opened)
    assert "Nothing was changed." in words(saved)
    assert not classroom.assignments.exists()


def test_a_live_page_is_told_that_its_child_has_left(desk, classroom, ada):
    remove_student(classroom, ada)
    watched = url("live_student", classroom, ada)
    assert desk.get(watched, headers=HTMX)["HX-Refresh"] == "true"
    assert "That child is not in this class now" in words(desk.get(watched))


@pytest.mark.parametrize(
    ("route", "said"),
    [
        ("gameplay:group_delete", "That group has been deleted"),
        ("gameplay:class_game_lead", "That class game is over"),
        ("classroom:withdraw_invitation", "That invitation is no longer open"),
    ],
)
def test_whatever_has_gone_is_named(desk, classroom, route, said):
    assert said in words(desk.post(reverse(route, args=[classroom.pk, 999])))


def test_nothing_that_is_still_there_is_called_gone(desk, classroom):
    no_tables = desk.get(url("seating", classroom, assigned(classroom)))
    assert "We can’t find that page" in words(no_tables)


def test_it_tells_nothing_of_another_class(desk, classroom, outsider, ada):
    theirs = assigned(make_class(outsider, "5C"))
    known, unknown = (desk.get(url("assignment_edit", classroom, pk)) for pk in (theirs, 999))
    assert words(known) == words(unknown)
    for stranger in signed_in(outsider), signed_in(ada), Client():
        page = stranger.get(url("assignment_edit", classroom, 999), follow=True)
        assert "no longer planned" not in words(page)

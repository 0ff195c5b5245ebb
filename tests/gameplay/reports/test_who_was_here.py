"""A report on the past names those who were in the class then, whatever has happened since."""

import csv
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from classroom.actions.classes import archive, unarchive
from classroom.actions.students import add_student, move_student, remove_student
from classroom.models import Classroom, User
from gameplay.actions import assignments, crediting
from gameplay.actions.games import start_assignment
from tests.cast import make_class, signed_in
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.new_year.moving_up import fate, start
from tests.gameplay.pages import url, words
from tests.gameplay.standing import reading

from .turns import DIVIDING, divide, play_turn


def finish(session, child):
    game = start_assignment(session, child)
    play_turn(game, DIVIDING)
    return game


def turns_by_name(desk, classroom):
    export = desk.get(url("class_export", classroom, "summary", "csv")).getvalue()
    rows = csv.DictReader(export.decode("utf-8-sig").splitlines())
    return {row["Student"]: int(row["Turns finished"] or 0) for row in rows if row["Given name"]}


def test_a_new_year_keeps_the_report_of_a_child_who_moved_in(teacher, classroom, ada):
    four_c = make_class(teacher, "4C")
    divide(ada, right=3)
    move_student(classroom, ada, four_c)
    start(teacher, fate(four_c, "moves", "5C") | fate(classroom, "leaves"))
    desk = signed_in(teacher)
    page = desk.get(url("student_report", four_c, ada))
    assert page.context["figures"].finished_turns == 3
    export = url("student_export", four_c, ada, "attempts", "csv")
    assert export in page.text
    assert desk.get(export).getvalue().decode().count("Ada,Ada,Lind") == 3


def test_a_class_never_sees_what_a_child_did_after_leaving_it(teacher, classroom, ada):
    four_c = make_class(teacher, "4C")
    divide(ada, right=1)
    move_student(classroom, ada, four_c)
    move_student(four_c, ada, classroom)
    later = divide(ada, right=2, classroom=classroom)
    desk = signed_in(teacher)
    assert desk.get(url("student_report", four_c, ada)).context["figures"].finished_turns == 1
    assert desk.get(url("student_game", four_c, ada, later)).status_code == 404


def test_a_new_year_changes_no_count_of_the_class_that_a_child_left(teacher, classroom, ada, omar):
    closed, left_open = (assigned(classroom, title=title, rounds=1) for title in ("One", "Two"))
    for session in (closed, left_open):
        finish(session, ada)
    assignments.close(closed)
    move_student(classroom, ada, make_class(teacher, "4C"))
    desk, counts = signed_in(teacher), {"One": "1 of 2 finished", "Two": "0 of 1 finished"}
    assert reading.assignment_list(desk, classroom) == counts
    start(teacher, fate(classroom, "moves", "5B"))
    assert reading.assignment_list(desk, classroom) == counts


def test_a_latecomer_has_only_the_sessions_that_are_still_open(teacher, classroom, ada):
    closed, _still_open = (assigned(classroom, title=title) for title in ("One", "Two"))
    assignments.close(closed)
    add_student(classroom, "Noor")
    desk = signed_in(teacher)
    assert list(reading.report(desk, closed)) == ["Ada"]
    assert list(reading.board(desk, classroom, closed)) == ["Ada"]
    counts = {"One": "0 of 1 finished", "Two": "0 of 2 finished"}
    assert reading.assignment_list(desk, classroom) == counts
    rows = desk.get(url("who_did_what", classroom)).context["grid"].rows
    assert [(str(child), total.of) for child, _cells, total in rows] == [("Ada", 2), ("Noor", 1)]
    assignments.reopen(closed)
    assert list(reading.report(desk, closed)) == ["Ada", "Noor"]


def test_a_latecomer_who_played_under_anothers_name_can_be_given_the_game(teacher, classroom, ada):
    session = assigned(classroom, rounds=1)
    game = finish(session, ada)
    assignments.close(session)
    crediting.move_game(game, ada, add_student(classroom, "Noor"))
    assert reading.report(signed_in(teacher), session) == {"Ada": "Not started", "Noor": "1 of 1"}


def test_homework_that_is_never_closed_keeps_those_who_were_there_when_it_fell_due(
    clock, teacher, classroom, ada, omar
):
    session = assigned(classroom, rounds=1, due_at=timezone.now() + timedelta(days=1))
    finish(session, ada)
    remove_student(classroom, omar)
    clock.wait(days=2)
    remove_student(classroom, ada)
    desk = signed_in(teacher)
    assert reading.report(desk, session) == {"Ada": "1 of 1"}
    assert "no longer in this class" in words(desk.get(url("student_report", classroom, ada)))


def test_a_class_that_is_brought_back_after_a_new_year_keeps_its_report(
    teacher, classroom, ada, omar
):
    session = assigned(classroom, rounds=1)
    finish(session, ada)
    who = {f"child{ada.pk}": "name1", f"child{omar.pk}": "leaves"}
    start(teacher, fate(classroom, "splits", "5B", **who))
    desk = signed_in(teacher)
    desk.post(reverse("classroom:unarchive", args=[classroom.pk]))
    assert turns_by_name(desk, classroom) == {"Ada": 1, "Omar": 0}
    assert reading.report(desk, session) == {"Ada": "1 of 1", "Omar": "Not started"}
    assert list(classroom.students()) == [omar]


def test_archiving_a_class_and_bringing_it_back_changes_no_report(teacher, classroom, ada, omar):
    session, desk = assigned(classroom, rounds=1), signed_in(teacher)
    finish(session, ada)
    for change in (archive, unarchive):
        change(classroom)
        assert turns_by_name(desk, classroom) == {"Ada": 1, "Omar": 0}
        assert reading.report(desk, session) == {"Ada": "1 of 1", "Omar": "Not started"}


def test_a_child_who_was_removed_last_year_is_restored_to_this_years_class(
    teacher, outsider, classroom, ada, omar
):
    divide(ada, right=2)
    remove_student(classroom, ada)
    start(teacher, fate(classroom, "moves", "5B"))
    desk, five_b = signed_in(teacher), Classroom.objects.get(name="5B")
    before = turns_by_name(desk, classroom)
    page = desk.get(reverse("classroom:students", args=[classroom.pk])).text
    assert f'<option value="{five_b.pk}">5B</option>' in page
    restore = reverse("classroom:restore_student", args=[classroom.pk, ada.pk])
    desk.post(restore, {"other_class": outsider.classes_taught.get().pk})
    assert not ada.places.current().exists()

    desk.post(restore, {"other_class": five_b.pk})
    assert list(five_b.students()) == [ada, omar]
    assert User.objects.get(pk=ada.pk).home_class == five_b
    assert desk.get(url("student_report", five_b, ada)).context["figures"].finished_turns == 2
    assert turns_by_name(desk, classroom) == before

"""Saved groups, and the grid of who has done what."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.students import remove_student
from gameplay.actions.assignments import close, reopen
from gameplay.actions.games import start_assignment
from gameplay.actions.groups import save_group
from gameplay.models import Group
from gameplay.player.to_do import tasks_of
from gameplay.reports.student_data import student_data
from tests.cast import signed_in
from tests.gameplay import playing

from .assigning import assigned, filled_in, planned


def url(name, classroom, *ids):
    return reverse(f"gameplay:{name}", args=[classroom.pk, *ids])


def owls(classroom, *students):
    return save_group(Group(classroom=classroom, name="Owls"), students)


def test_a_group_is_saved_while_assigning_and_used_again(desk, classroom, ada, omar, mei):
    chosen = {"whole_class": False, "students": [ada.pk, omar.pk]}
    desk.post(url("assign", classroom), filled_in(new_group="Owls", **chosen))
    group = classroom.groups.get()
    remove_student(classroom, omar)
    again = filled_in(whole_class=False, saved_group=group.pk, students=mei.pk, rounds=2)
    desk.post(url("assign", classroom), again)
    assert list(group.assignments.get(rounds=2).chosen_students.all()) == [ada]
    assert (len(tasks_of(ada)), tasks_of(mei)) == (2, [])
    assert "Owls" not in signed_in(ada).get("/").text
    assert student_data(ada)["groups"][0]["name"] == "Owls"


def test_open_and_coming_sessions_follow_a_group_but_closed_ones_do_not(desk, classroom, ada, omar):
    group = owls(classroom, ada)
    close(past := assigned(classroom, ada, group=group))
    planned(classroom, ada, group=group)
    desk.post(url("group", classroom, group.pk), {"name": "Owls", "students": omar.pk})
    assert list(past.students()) == [ada]
    assert [list(each.students()) for each in group.assignments.exclude(pk=past.pk)] == [[omar]] * 3
    desk.post(url("group_delete", classroom, group.pk))
    assert classroom.assignments.filter(chosen_students=omar).count() == 3


def test_a_closed_session_keeps_its_children_until_it_is_reopened(desk, classroom, ada, omar):
    group = owls(classroom, ada)
    close(session := assigned(classroom, ada, group=group))
    save_group(group, [omar])
    renamed = {"title": "Renamed", "rename": ""}
    desk.post(url("assignment_edit", classroom, session.pk), renamed)
    session.refresh_from_db()
    assert (session.title, list(session.students())) == ("Renamed", [ada])
    reopen(session)
    assert (len(tasks_of(ada)), len(tasks_of(omar))) == (0, 1)


def test_a_childs_total_counts_every_page_of_the_grid(desk, classroom, ada):
    oldest, *_ = [assigned(classroom, rounds=1, title=f"Day {day}") for day in range(12)]
    playing.finish_game(start_assignment(oldest, ada))
    for page, columns in ((1, 10), (2, 2)):
        grid = desk.get(url("who_did_what", classroom), {"page": page}).context["grid"]
        [(_, cells, finished)] = grid.rows
        assert (len(cells), str(finished)) == (columns, "1 of 12")


def test_two_groups_cannot_share_a_name(desk, classroom, ada):
    owls(classroom, ada)
    page = desk.post(url("groups", classroom), {"name": "owls", "students": ada.pk})
    assert "There is a group called “owls” already." in page.text
    assert classroom.groups.count() == 1


def test_the_grid_says_who_has_done_what(desk, classroom, ada, omar, mei):
    everyone, some = assigned(classroom, rounds=1), assigned(classroom, ada, omar)
    planned(classroom, starts_in_days=2)
    game = start_assignment(everyone, ada)
    playing.roll(game, "4 − 6 3 ÷")
    playing.finish_turn(game)
    start_assignment(some, omar)
    with CaptureQueriesContext(connection) as few:
        grid = desk.get(url("who_did_what", classroom)).context["grid"]
    assert {str(child): [c and c.stage for c in cells] for child, cells, _ in grid.rows} == {
        "Ada": ["finished", "not-started"],
        "Mei": ["not-started", None],
        "Omar": ["not-started", "started"],
    }
    assert [(share.count, share.of) for _, share in grid.columns] == [(1, 3), (0, 2)]
    queries = len(few)
    for rounds in range(4, 9):
        assigned(classroom, rounds=rounds, title="")
    with CaptureQueriesContext(connection) as many:
        desk.get(url("who_did_what", classroom))
    assert len(many) == queries
    narrowed = desk.get(url("who_did_what", classroom), {"group": owls(classroom, mei).pk})
    assert [child for child, _, _ in narrowed.context["grid"].rows] == [mei]

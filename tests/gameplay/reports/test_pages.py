"""The reports' pages: who sees them, odd requests, and what they cost."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.students import add_student, enrol
from gameplay.actions.games import start_assignment
from gameplay.views.reports import session_reports, student_reports
from tests.cast import make_class, signed_in

from .turns import DIVIDING, divide, play_turn

QUERIES = {
    "class_home": 25,
    "assignment_report": 10,
    "student_report": 28,
    "student_game": 18,
    "class_export": 13,
    "assignment_export": 16,
    "student_download": 38,
    "my_progress": 12,
}


@pytest.fixture
def assignment(classroom):
    return classroom.assignments.create(title="Warm-up", rounds=10)


def struggle(assignment, student):
    game = start_assignment(assignment, student)
    for _ in range(2):
        play_turn(game, DIVIDING, ("4 - (6 / 2)", 0, None, 4))
    return game


@pytest.fixture
def urls(classroom, assignment, ada):
    ids = {
        "class_home": [],
        "assignment_report": [assignment.pk],
        "student_report": [ada.pk],
        "student_game": [ada.pk, struggle(assignment, ada).pk],
        "class_export": ["attempts", "csv"],
        "assignment_export": [assignment.pk, "summary", "csv"],
        "student_download": [ada.pk],
    }
    return {name: reverse(f"gameplay:{name}", args=[classroom.pk, *ids[name]]) for name in ids}


def queries_of(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [query["sql"] for query in queries]


def test_each_page_makes_a_fixed_number_of_queries(classroom, teacher, assignment, ada, urls):
    def counts():
        as_teacher = signed_in(teacher)
        found = {name: len(queries_of(as_teacher, url)) for name, url in urls.items()}
        own = queries_of(signed_in(ada), reverse("gameplay:my_progress"))
        return found | {"my_progress": len(own)}

    assert counts() == QUERIES
    for number in range(5):
        struggle(assignment, add_student(classroom, f"Child {number}"))
    struggle(assignment, ada)
    divide(ada, right=2, wrong=1)
    assert counts() == QUERIES


def whole_table_reads(sql):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}")
        else:
            # PostgreSQL rightly scans a table as small as a test's, unless it is told not to.
            cursor.execute("SET LOCAL enable_seqscan = off")
            cursor.execute(f"EXPLAIN {sql}")
        steps = [row[-1] for row in cursor.fetchall()]
    return [step for step in steps if re.search(r"SCAN (gameplay|U\d)|Seq Scan", step)]


def test_no_query_reads_through_other_classes_rows(teacher, urls):
    assert whole_table_reads("SELECT faces FROM gameplay_turn")
    for url in urls.values():
        for sql in queries_of(signed_in(teacher), url):
            if "SAVEPOINT" not in sql:  # It reads nothing, and PostgreSQL has no plan for it.
                assert not whole_table_reads(sql), sql


def test_only_the_classs_teachers_get_in(urls, colleague, outsider, ada):
    for url in urls.values():
        assert signed_in(colleague).get(url).status_code == 200
        assert signed_in(outsider).get(url).status_code == 404
        assert signed_in(ada).get(url).status_code == 404


def test_a_teacher_sees_none_of_a_shared_childs_games_elsewhere(classroom, outsider, ada):
    club = make_class(outsider, "Club")
    enrol(club, ada)
    elsewhere = divide(ada, wrong=2)
    client = signed_in(outsider)
    page = client.get(reverse("gameplay:student_report", args=[club.pk, ada.pk]))
    assert not page.context["games"]
    assert "Mistakes that come back" not in page.text
    for route in ("student_game", "leave_game_out"):
        url = reverse(f"gameplay:{route}", args=[club.pk, ada.pk, elsewhere.pk])
        assert (client.get if route == "student_game" else client.post)(url).status_code == 404


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"start": "soon"}, "Enter a valid date"),
        ({"end": "9999-12-31"}, "between the years 2000 and 2199"),
        ({"start": "2026-02-02", "end": "2026-02-01"}, "The last day comes before the first"),
        ({"mode": "\0"}, "Choose one of the kinds of game"),
        ({"sort": "\0", "page": "9" * 5000, "turn": "\0"}, ""),
    ],
)
def test_an_odd_query_names_its_fault(teacher, urls, query, error):
    client = signed_in(teacher)
    assert error in client.get(urls["student_report"], query).text
    for url in urls.values():
        assert client.get(url, query).status_code in (200, 302)


def test_a_huge_id_is_not_found(classroom, teacher, ada):
    huge = 10**30
    for route, ids in [
        ("student_game", [ada.pk, huge]),
        ("student_report", [huge]),
        ("student_download", [huge]),
        ("assignment_export", [huge, "summary", "csv"]),
        ("class_export", ["summary", "pdf"]),
    ]:
        url = reverse(f"gameplay:{route}", args=[classroom.pk, *ids])
        assert signed_in(teacher).get(url).status_code == 404


def test_long_lists_are_paged(teacher, assignment, ada, omar, urls, monkeypatch):
    monkeypatch.setattr(session_reports, "STUDENTS_A_PAGE", 1)
    monkeypatch.setattr(student_reports, "TURNS_A_PAGE", 1)
    client = signed_in(teacher)
    second = client.get(urls["assignment_report"], {"page": 2}).context["page"]
    assert [row.student for row in second] == [omar]
    last_turn = ada.turns.latest("pk")
    page = client.get(urls["student_game"], {"turn": last_turn.pk}).context["page"]
    assert (page.number, list(page)) == (2, [last_turn])
    assert (
        client.get(urls["student_game"], {"turn": last_turn.pk, "page": 1}).context["page"].number
        == 1
    )


def test_empty_reports_say_what_to_do_first(classroom, teacher):
    url = reverse("gameplay:class_home", args=[classroom.pk])
    assert "Add students" in signed_in(teacher).get(url).text
    student = add_student(classroom, "Ada")
    assert "Next: get the children signed in" in signed_in(teacher).get(url).text
    assert "Go and play" in signed_in(student).get(reverse("gameplay:my_progress")).text


def test_names_and_titles_stay_text(classroom, teacher, assignment, ada, urls):
    hostile = "<i>%s{{x}}\"'"
    type(ada).objects.filter(pk=ada.pk).update(display_name=hostile, first_name=hostile)
    classroom.assignments.update(title=hostile)
    classroom.games.update(title=hostile)
    type(classroom).objects.update(name=hostile)
    erase = [
        reverse("gameplay:student_erase", args=[classroom.pk, ada.pk]),
        reverse("gameplay:class_erase", args=[classroom.pk]),
        reverse("gameplay:account_erase"),
    ]
    for url in [*list(urls.values())[:4], *erase]:
        page = signed_in(teacher).get(url).text
        assert "&lt;i&gt;%s{{x}}" in page
        assert "<i>" not in page


def test_a_student_sees_their_own_progress_and_nobody_elses(ada, omar):
    divide(ada, right=3, wrong=1)
    divide(omar, right=5)
    page = signed_in(ada).get(reverse("gameplay:my_progress")).text
    assert "<b>3</b> right in a row" in page
    assert "Omar" not in page

"""Every class on the administrator's page."""

import csv
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom.actions.classes import archive
from classroom.actions.students import add_student
from classroom.models import LogEntry
from gameplay.actions.crediting import leave_out
from gameplay.actions.learning import keep_everyone
from gameplay.engine.facts import ALL_FACTS
from gameplay.models import KeptKnowledge
from gameplay.reports.school import classes_at_a_glance
from tests.cast import make_admin, make_class, signed_in
from tests.gameplay.playing import answer, roll, solo_game
from tests.gameplay.trail.visiting import visit

from .answers import answers, facts_of, learns


@pytest.fixture
def head(db):
    return make_admin()


@pytest.fixture
def later(clock):
    def wait(**how_long):
        clock.wait(**how_long)
        keep_everyone(rest_seconds=0)

    return wait


def seven_eights(student, right=True):
    game = solo_game(student, mode="practice", skill="times_tables")
    roll(game, "7 8 53 × −")
    answer(game, "(7 × 8) − 53", 3 if right else 1, first=56 if right else 54)
    return game


def flags(head):
    return [[flag.words for flag in glance.flags] for glance in classes_at_a_glance(head)]


def test_a_gain_lasts_four_weeks_though_the_child_plays_no_more(head, ada, omar, later):
    def figures():
        [glance] = classes_at_a_glance(head)
        return glance.gained, glance.played_lately

    later(hours=1)
    learns(ada, facts_of("times_7"))
    later(hours=1)
    assert figures()[0] >= 15  # Omar has not played, and is in no mean.
    later(days=7)
    assert figures()[0] >= 15
    assert figures()[1] == 0
    later(days=21)
    assert figures() == (0, 0)
    assert flags(head) == [["No play for 28 days"]]


def test_a_summary_equals_the_rebuilt_one(head, ada, later):
    for days, hard in [(1, 7), (1, 7), (26, 3), (3, 3), (1, 3)]:
        visit(ada, knows=lambda step, hard=hard: hard not in (step.left, step.right))
        later(days=days)
    kept = KeptKnowledge.objects.get().summary
    call_command("rebuild_knowledge", stdout=StringIO())
    assert KeptKnowledge.objects.get().summary == kept
    assert classes_at_a_glance(head)[0].known > 0


def test_the_page_says_how_fresh_it_is_and_who_is_being_worked_out_again(head, ada, later):
    def page():
        return signed_in(head).get("/school/").text

    game, _another = seven_eights(ada), seven_eights(ada)
    assert "still being worked out" in page()
    later(hours=1)
    assert f"{timezone.now():%H:%M} UTC" in page()
    assert "1 of 1 class played" in page()
    leave_out(game, ada)
    assert "1 child is left out" in page()
    assert flags(head) == [[]]
    later(minutes=15)
    assert "left out" not in page()
    assert "1 of 1 class played" in page()


def test_it_shows_where_help_is_needed(head, classroom, teacher, ada, omar, mei, later):
    for child in (ada, omar, mei) * 2:
        seven_eights(child, right=False)
    make_class(teacher, "5A").teachers.clear()
    later(hours=1)
    assert flags(head) == [[], ["No teacher", "No students yet"]]
    assert classes_at_a_glance(head)[0].most_missed == ["7 × 8"]


def test_it_names_only_children_who_are_far_behind(head, classroom, ada, omar, mei, later):
    """Everyone misses what they are learning, and a newcomer has not yet shown what they know."""
    hard = facts_of("times_7")[:6]
    kim, newcomer = add_student(classroom, "Kim"), add_student(classroom, "Noor")
    for child in (ada, mei, kim):
        answers(child, [fact for fact in ALL_FACTS if fact not in hard], days_ago=2)
    answers(omar, facts_of("add_over_10") * 2, right=False, days_ago=2)
    answers(newcomer, ALL_FACTS[:3])
    for child in (ada, mei, kim, omar) * 3:
        answers(child, hard, right=False)
    later(hours=1)
    [glance] = classes_at_a_glance(head)
    assert sum(len(child.often_missed) >= 5 for child in glance.children) == 4
    assert [child.student_id for child in glance.far_behind] == [omar.pk]
    page = signed_in(head).get("/school/").text
    assert reverse("gameplay:student_report", args=[classroom.pk, omar.pk]) in page
    assert "Ada Lind" not in page


def test_classes_go_by_name_in_a_fixed_number_of_queries(head, teacher, ada, later):
    office = signed_in(head)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert office.get("/school/").status_code == 200
        return len(made)

    later(hours=1)
    with_one = queries()
    for name in ("Year 10", "year 2", "Year 1", "Old"):
        classroom = make_class(teacher, name)
        seven_eights(add_student(classroom, "Kim"))
    archive(classroom)
    later(hours=1)
    assert queries() == with_one <= 12
    names = [glance.classroom.name for glance in classes_at_a_glance(head)]
    assert names == ["4B", "Year 1", "year 2", "Year 10"]


def test_the_export_has_a_row_for_each_child_and_is_logged(head, classroom, ada, later):
    add_student(classroom, "=Zed")
    seven_eights(ada)
    later(hours=1)
    office, today = signed_in(head), timezone.localdate()
    rows = list(csv.reader(StringIO(office.get("/school/export.csv").text)))
    assert rows[1:] == [
        ["4B", "Owner", "'=Zed", "", "", "", "", ""],
        ["4B", "Owner", "Ada Lind", "", str(today), "0", "0", "0"],
    ]
    book = load_workbook(BytesIO(office.get("/school/export.xlsx").content))
    assert book.active["E3"].value.date() == today
    assert str(LogEntry.objects.last()) == "Exported the figures of the whole school."

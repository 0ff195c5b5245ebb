import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.classes import archive
from classroom.actions.students import add_student
from classroom.models import Classroom
from gameplay.actions import assignments
from gameplay.actions.checks import run_check
from gameplay.actions.games import start_assignment
from gameplay.engine.dice import STARTER
from gameplay.models import ClassSettings
from tests.cast import make_class, signed_in
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url, words
from tests.gameplay.playing import finish_turn

NEW_CLASS = {"name": "5C", "time_zone": "Europe/Paris", "sign_in": "words", "rules": "school"}
NEW_CLASS |= {"year": "year_5", "language": "en"}


def test_a_new_class_has_its_year_rules_and_goal_and_leads_to_adding_students(desk, teacher):
    clicks = [desk.post(url("class_create"), NEW_CLASS).url for _click in range(2)]
    made = teacher.classes_taught.get()
    assert clicks == [reverse("classroom:students", args=[made.pk])] * 2
    assert (made.time_zone, made.game_settings.rules) == ("Europe/Paris", "school")
    assert (made.game_settings.year, made.game_settings.days_a_week) == ("year_5", 3)


def test_a_new_class_is_asked_its_year_unless_it_is_made_for_a_game(desk, teacher):
    no_year = NEW_CLASS | {"year": ""}
    assert "Choose the class’s year or grade" in desk.post(url("class_create"), no_year).text
    assert not teacher.classes_taught.exists()
    desk.post(url("class_create") + "?game", no_year)
    assert teacher.classes_taught.get().game_settings.year == ""


@pytest.mark.parametrize("page", ["class_home", "assign", "class_trail"])
@pytest.mark.parametrize("year", ["grade_3", "mixed"])
def test_a_class_with_no_year_is_asked_once(desk, classroom, ada, page, year):
    signed_in(ada)
    question = "Which year or grade is the class?"
    refused = desk.post(url("class_year", classroom), {"year": "x", "asked_on": page}, follow=True)
    assert question in refused.text
    saved = desk.post(url("class_year", classroom), {"year": year, "asked_on": page}, follow=True)
    assert saved.redirect_chain[-1][0] == url(page, classroom)
    assert question not in saved.text
    assert ClassSettings.objects.get().year == year


def test_the_trails_page_says_which_stops_the_year_should_reach(desk, classroom):
    desk.post(url("class_year", classroom), {"year": "year_3"})
    assert (
        "by the end of Year 3 New this year: The 3 times table The 4 times table The 8 times table "
        "From earlier years: Adding up to 10"
    ) in words(desk.get(url("class_trail", classroom)))


def test_the_home_page_lists_a_teachers_own_classes_with_archived_ones_apart(
    desk, teacher, classroom, outsider
):
    archive(old := make_class(teacher, "Last year"))
    page = desk.get("/")
    assert (page.context["classes"], page.context["archived"]) == ([classroom], [old])


def test_settings_are_saved_together_or_not_at_all(desk, classroom):
    desk.post(url("class_settings", classroom), NEW_CLASS | {"dice": "none"})
    assert Classroom.objects.get().name == "4B"
    desk.post(url("class_settings", classroom), NEW_CLASS | {"dice": str(STARTER)})
    saved = ClassSettings.objects.values_list("classroom__name", "rules", "dice", "student_tables")
    assert saved.get() == ("5C", "school", str(STARTER), False)


def test_the_classs_home_opens_with_what_to_do_next(desk, classroom):
    def page():
        return desk.get(url("class_home", classroom)).text

    assert "Next: add your students" in page()
    ada = add_student(classroom, "Ada")
    assert "Next: get the children signed in" in page()
    signed_in(ada)
    desk.post(url("class_year", classroom), {"year": "year_4"})
    assert "Next: start the Trail" in page()
    assignment = assigned(classroom)
    finish_turn(start_assignment(assignment, ada))
    assert "Under way" in page()
    assignments.close(assignment)
    assert "Nothing stands out yet" in page()
    assert "Under way" not in page()


@pytest.mark.parametrize("page", ["class_trail", "live_board", "class_home", "assignments"])
def test_an_archived_class_says_so_on_every_page(desk, classroom, page):
    assert "4B Archived" not in words(desk.get(url(page, classroom)))
    archive(classroom)
    assert "4B Archived" in words(desk.get(url(page, classroom)))


def test_a_session_left_open_in_an_archived_class_leads_to_its_report(desk, classroom, ada):
    def offered():
        page = words(desk.get(url("assignments", classroom)))
        return "Friday Open" in page, "Watch live" in page, "finished Report" in page

    assigned(classroom, title="Friday")
    assert offered() == (True, True, False)
    archive(classroom)
    assert offered() == (False, False, True)


def test_an_archived_class_offers_no_live_board_on_a_report_and_no_paper(desk, classroom, ada):
    report = url("assignment_report", classroom, assigned(classroom))
    run_check(classroom, "tables")

    def offered():
        sessions = words(desk.get(url("assignments", classroom)))
        return "Watch live" in words(desk.get(report)), "Sit it on paper" in sessions

    assert offered() == (True, True)
    archive(classroom)
    assert offered() == (False, False)


@pytest.mark.parametrize(
    "route", ["classroom:supports", "gameplay:class_for_parents", "gameplay:class_trail"]
)
def test_a_page_about_children_says_when_there_are_none(desk, classroom, route):
    page = words(desk.get(reverse(route, args=[classroom.pk])))
    assert "No students yet Add students" in page
    assert "Print" not in page


def test_an_empty_class_is_not_offered_cards(desk, classroom):
    students = reverse("classroom:students", args=[classroom.pk])
    assert "Print cards" not in desk.get(students).text
    add_student(classroom, "Ada")
    assert "Print cards" in desk.get(students).text


def test_a_rule_sets_examples_are_never_split_over_two_lines(desk):
    page = desk.get(url("class_create")).text.replace("\N{NBSP}", "_")
    assert "so 5_+_2_×_0 is laid as (5_+_2)_×_0. Dividing" in page
    assert "come first, so" in page


@pytest.mark.parametrize(
    "page",
    ["class_home", "assignments", "assign", "live_board", "projector_mistakes", "projector_hands"],
)
def test_a_page_makes_as_many_queries_for_a_bigger_class(desk, classroom, page):
    assignment = assigned(classroom, same_dice=True)
    address = url(page, classroom, assignment) if "projector" in page else url(page, classroom)

    def queries_after_adding(*names):
        for name in names:
            student = add_student(classroom, name)
            finish_turn(start_assignment(assignment, student))
            assigned(classroom, student, title=name)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(address).status_code == 200
        return len(queries)

    assert queries_after_adding("Ada", "Ben") == queries_after_adding("Cy", "Di", "Ed")


def test_another_classs_assignment_is_not_found_under_ones_own(desk, classroom, outsider):
    theirs = assigned(outsider.classes_taught.get())
    assert desk.post(url("assignment_close", classroom, theirs)).status_code == 404
    assert desk.get(url("live_board", classroom), {"assignment": theirs.pk}).status_code == 404

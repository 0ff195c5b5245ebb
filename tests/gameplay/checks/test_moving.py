"""A child's marks go with them to a new class, and nowhere else."""

import pytest
from django.urls import reverse

from classroom.actions.students import add_student, enrol, move_student
from classroom.models import Classroom
from gameplay.actions.checks import run_check, type_in_marks
from gameplay.actions.erasing import erase_classes, erase_student, plan_erasure
from gameplay.reports.checks import latest_comparisons
from tests.cast import make_admin, make_class, make_teacher, signed_in
from tests.gameplay import playing
from tests.gameplay.new_year.moving_up import fate, start
from tests.gameplay.pages import words

from .sitting import sat


def page(teacher, route, *rows):
    return words(signed_in(teacher).get(reverse(f"gameplay:{route}", args=[it.pk for it in rows])))


def pairs(classroom):
    return latest_comparisons([classroom])[classroom.pk].pairs


@pytest.fixture
def june(clock, classroom, ada, omar):
    check = run_check(classroom, "tables")
    sat(check, ada, 10)
    type_in_marks(check, {omar: 14})
    clock.wait(days=7)
    return check


@pytest.fixture
def year_5(june, clock, teacher, mei):
    start(teacher, fate(june.classroom, "moves", "5B"))
    clock.wait(days=70)
    return Classroom.objects.get(name="5B")


def test_the_new_class_sees_last_years_marks_before_it_has_any(teacher, year_5, ada):
    home = page(teacher, "class_home", year_5)
    assert "Checks, of 25 In their old class Times tables check" in home
    assert "Checks, of 25 10" in home
    assert "Checks, of 25 14 on paper" in home
    assert "Checks, of 25 –" in home
    assert "Checks, of 25 Times tables check" in page(teacher, "student_report", year_5, ada)
    assert "· 4B 10" in page(teacher, "student_report", year_5, ada)


def test_marks_from_different_checks_each_name_theirs(teacher, june, ada, omar):
    type_in_marks(run_check(june.classroom, "year_4"), {ada: 21})
    start(teacher, fate(june.classroom, "moves", "5B"))
    home = page(teacher, "class_home", Classroom.objects.get(name="5B"))
    assert "21 Year 4 facts check" in home
    assert "14 Times tables check" in home


def test_the_first_check_of_a_year_is_compared_with_the_last_of_the_year_before(
    teacher, june, year_5, ada, omar, mei
):
    game = playing.solo_game(ada, classroom=year_5, rounds=1)
    playing.roll(game, "4 − 6 3 ÷")
    playing.answer(game, "6 ÷ 3", 2, 6)
    september = run_check(year_5, "tables")
    type_in_marks(september, {ada: 20, omar: 18, mei: 5})
    report = page(teacher, "check_report", year_5, september)
    day = f"{june.day.day} {june.day:%B}"
    assert "The 2 children who sat both 12.0 → 19.0" in report
    assert "in their old class" in report
    practised = ada.first_answers.filter(asked="hand", skill="").count()
    assert f"Ada 10 ({day}) 20 on paper +10 * 1 {practised} Mei – 5 on paper" in report
    school = page(make_admin(), "school")
    assert "against marks from their old class · 2 sat both" in school
    assert "Children who sat both: 2. 12.0 → 19.0" in school

    old_report = page(teacher, "check_report", june.classroom, june)
    assert "The 2 children who sat it 12.0" in old_report
    assert "5B" not in page(teacher, "student_report", june.classroom, ada)


def test_another_paper_is_not_compared(year_5, ada):
    type_in_marks(run_check(year_5, "year_5"), {ada: 20})
    assert pairs(year_5) == {}


def test_a_child_who_missed_the_new_baseline_is_not_compared_with_last_year(
    year_5, clock, ada, omar
):
    type_in_marks(run_check(year_5, "tables"), {omar: 15})
    clock.wait(days=42)
    type_in_marks(run_check(year_5, "tables"), {ada: 20, omar: 16})
    assert pairs(year_5) == {omar.pk: (15, 16)}


def test_marks_outlive_the_erasing_of_last_years_class(teacher, june, year_5, ada):
    erase_classes(plan_erasure([june.classroom], teacher))
    september = run_check(year_5, "tables")
    sat(september, ada, 20)
    assert pairs(year_5) == {ada.pk: (10, 20)}
    assert "10.0 → 20.0" in page(teacher, "check_report", year_5, september)
    assert page(teacher, "student_report", year_5, ada).count("Times tables check") == 2


def test_a_child_who_moves_between_two_checks_brings_their_baseline(june, clock, ada, omar):
    colleague = make_teacher("colleague")
    other = make_class(colleague, "4C")
    finn = add_student(other, "Finn", "Berg")
    type_in_marks(run_check(other, "tables"), {finn: 6})
    clock.wait(days=7)
    move_student(june.classroom, ada, other)
    clock.wait(days=35)
    later = run_check(other, "tables")
    type_in_marks(later, {finn: 8, ada: 20})
    report = page(colleague, "check_report", other, later)
    assert "The 2 children who sat both 8.0 → 14.0" in report
    assert "has their last mark from their old class" in report
    assert "Omar" not in report


def test_a_second_class_sees_no_mark_from_the_home_class(june, ada):
    colleague = make_teacher("colleague")
    club = make_class(colleague, "Club")
    enrol(club, ada)
    assert "Checks, of 25" not in page(colleague, "class_home", club)
    assert "Checks, of 25" not in page(colleague, "student_report", club, ada)
    type_in_marks(run_check(club, "tables"), {ada: 20})
    assert pairs(club) == {}


def test_a_move_brings_no_mark_from_a_second_class(teacher, june, clock, ada):
    club, other = make_class(make_teacher("colleague"), "Club"), make_class(teacher, "4C")
    enrol(club, ada)
    type_in_marks(run_check(club, "tables"), {ada: 3})
    clock.wait(days=7)
    move_student(june.classroom, ada, other)
    type_in_marks(run_check(other, "tables"), {ada: 20})
    assert pairs(other) == {ada.pk: (10, 20)}
    assert "Club" not in page(teacher, "student_report", other, ada)


def test_the_mark_of_a_child_who_has_moved_on_still_counts_in_an_open_check(teacher, june, ada):
    move_student(june.classroom, ada, make_class(teacher, "4C"))
    report = page(teacher, "check_report", june.classroom, june)
    assert "The 2 children who sat it 12.0" in report
    assert "left out" not in report


def test_an_erased_child_leaves_both_means(june, ada, omar):
    type_in_marks(run_check(june.classroom, "tables"), {ada: 20, omar: 15})
    erase_student(ada)
    assert pairs(june.classroom) == {omar.pk: (14, 15)}


def test_marks_that_were_brought_take_no_query_for_each_child(
    year_5, ada, omar, django_assert_num_queries
):
    type_in_marks(run_check(year_5, "tables"), {ada: 20, omar: 18})
    with django_assert_num_queries(6):
        assert len(pairs(year_5)) == 2

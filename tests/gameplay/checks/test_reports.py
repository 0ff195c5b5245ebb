from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils.formats import date_format

from classroom.actions.classes import archive
from classroom.actions.students import add_student, enrol, move_student, remove_student
from gameplay.actions import assignments
from gameplay.actions.checks import printed_questions, run_check, type_in_marks
from gameplay.actions.crediting import leave_out, move_game, put_back
from gameplay.actions.erasing import erase_student
from gameplay.actions.games import start_assignment
from gameplay.actions.learning import keep_everyone
from gameplay.actions.merging import merge_students
from gameplay.models import ClassSettings, FirstAnswer, Sitting
from gameplay.reports.checks import latest_comparisons
from gameplay.reports.learning import knowledge_of
from gameplay.reports.marks import marks_in
from gameplay.reports.school import classes_at_a_glance
from gameplay.reports.student_data import student_data
from tests.cast import make_admin, make_class, signed_in
from tests.gameplay.pages import words

from .sitting import Device, sat


@pytest.fixture
def desk(teacher):
    return signed_in(teacher)


@pytest.fixture
def check(clock, classroom):
    return run_check(classroom, "tables")


def address(route, check):
    return reverse(f"gameplay:{route}", args=[check.classroom_id, check.pk])


def marks(check):
    return {student: mark.value for student, mark in marks_in([check])[check.pk].items()}


def a_term_later(check, clock, paper="tables"):
    clock.wait(days=84)
    return run_check(check.classroom, paper)


def test_a_class_with_no_year_is_asked_once(desk, classroom):
    page = reverse("gameplay:run_check", args=[classroom.pk])
    assert "Choose the year" in words(desk.post(page, {"kind": "facts"}))
    assert not classroom.assignments.exists()
    desk.post(page, {"kind": "facts", "year": "grade_3"})
    assert ClassSettings.objects.get().year == classroom.assignments.get().skill == "grade_3"
    assert "year" not in desk.get(page).context["form"].fields


def test_a_new_check_closes_the_last_but_a_double_click_does_not(check, clock):
    assert run_check(check.classroom, "tables") == check
    assert list(check.classroom.assignments.open()) == [check]
    later = a_term_later(check, clock)
    assert list(check.classroom.assignments.open()) == [later]


def test_an_absent_or_unfinished_child_is_in_no_mean_and_can_sit_it_later(
    desk, check, ada, omar, mei
):
    sat(check, ada, 20)
    Device(check, mei).practise().answer()
    assignments.close(check)
    page = words(desk.get(address("assignment_report", check), follow=True))
    assert "The 1 child who sat it 20.0" in page
    assert "Ada 20 Mei not finished Omar did not sit" in page
    desk.post(address("assignment_reopen", check))
    sat(check, omar, 10)
    page = words(desk.get(address("check_report", check)))
    assert "The 2 children who sat it 15.0" in page
    assert "Who needs help Omar" in page


def test_only_sittings_of_the_same_paper_are_compared(check, clock, ada):
    type_in_marks(check, {ada: 5})
    type_in_marks(a_term_later(check, clock, "year_4"), {ada: 20})
    [comparison] = latest_comparisons([check.classroom]).values()
    assert (comparison.earlier, comparison.change) == (None, None)


def test_a_baseline_that_is_sat_last_is_no_baseline(check, clock, ada):
    assignments.close(later := a_term_later(check, clock))
    assignments.reopen(check)
    assignments.reopen(later)
    sat(later, ada, 20)
    sat(check, ada, 10)
    [comparison] = latest_comparisons([check.classroom]).values()
    assert (comparison.earlier, comparison.change) == (check, None)


def test_the_class_and_the_school_show_before_and_after(teacher, check, clock, ada, omar, mei):
    type_in_marks(check, {ada: 9, omar: 15, mei: 20})
    later = a_term_later(check, clock)
    type_in_marks(later, {ada: 11, mei: 21})
    assignments.close(later)
    home = words(signed_in(teacher).get(reverse("gameplay:class_home", args=[check.classroom_id])))
    assert all(cell in home for cell in ("9 → 11", "15 → did not sit", "20 → 21"))
    school = words(signed_in(make_admin()).get(reverse("gameplay:school")))
    assert "14.5 → 16.0" in school
    assert "2 sat both · could be chance" in school


def test_the_schools_figures_take_three_queries(teacher, clock, django_assert_num_queries):
    classes = [make_class(teacher, name) for name in ("4A", "4C", "4D")]
    for classroom in classes:
        type_in_marks(run_check(classroom, "tables"), {add_student(classroom, "Ada", ""): 12})
    with django_assert_num_queries(3):
        assert [each.mean for each in latest_comparisons(classes).values()] == [12] * 3


def test_the_printed_paper_is_always_the_same_and_has_its_key(desk, check):
    page = words(desk.get(address("check_on_paper", check)))
    assert all(f"{it} = {it.result}" in page for it in printed_questions(check)[3:])


def test_a_mark_from_paper_can_be_typed_in_corrected_and_taken_back(desk, check, ada, omar):
    def type_in(mark, was=""):
        form = {f"mark_{ada.pk}": mark, f"initial-mark_{ada.pk}": was, f"mark_{omar.pk}": ""}
        return words(desk.post(address("check_on_paper", check), form, follow=True))

    assert "a whole number from 0 to 25" in type_in(26)
    assert "Ada 0 on paper" in type_in(0)
    type_in(17, was=0)
    type_in("")  # From a page that was drawn before there was a mark.
    assert marks(check) == {ada.pk: 17}
    assert not FirstAnswer.objects.exists()
    type_in("", was=17)
    assert marks(check) == {}


def test_a_mark_from_paper_never_replaces_one_from_a_device(desk, check, ada):
    sat(check, ada, 20)
    page = desk.post(address("check_on_paper", check), {f"mark_{ada.pk}": 3})
    assert "Ada has sat it on a device meanwhile" in words(page)
    assert marks(check) == {ada.pk: 20}


def test_a_mark_follows_its_game(desk, check, ada, omar):
    game = sat(check, ada, 20)
    move_game(game, ada, omar)
    assert (marks(check), omar.first_answers.count()) == ({omar.pk: 20}, 25)
    leave_out(game, omar)
    assert marks(check) == {}
    assert "left out: Omar" in words(desk.get(address("check_report", check)))
    put_back(game, omar)
    merge_students(check.classroom, ada, omar)
    assert marks(check) == {ada.pk: 20}
    answers = reverse("gameplay:student_game", args=[check.classroom_id, ada.pk, game.pk])
    assert words(desk.get(answers)).count("✗") == 5


def test_a_sitting_is_in_the_childs_download_and_is_erased_with_them(check, ada):
    sat(check, ada, 20)
    [[sitting]] = (game["check"] for game in student_data(ada)["games"])
    assert (sitting["mark"], len(sitting["answers"])) == (20, 28)
    erase_student(ada)
    assert not Sitting.objects.exists()


def test_the_school_pools_its_classes_and_counts_a_child_once(teacher, check, clock, ada, omar):
    other = make_class(teacher, "4C")
    finn = add_student(other, "Finn", "Berg")
    enrol(other, ada)
    type_in_marks(check, {ada: 5, omar: 10})
    type_in_marks(run_check(other, "tables"), {finn: 6, ada: 5})
    type_in_marks(a_term_later(check, clock), {ada: 20, omar: 19})
    type_in_marks(run_check(other, "tables"), {finn: 15, ada: 20})
    assert (
        "Times tables check Classes: 2. Children who sat both: 3. 7.0 → 18.0 · larger than chance"
    ) in words(signed_in(make_admin()).get(reverse("gameplay:school")))


def test_a_mark_from_a_later_day_has_its_date(desk, check, clock, teacher, ada, omar):
    sat(check, ada, 20)
    clock.wait(days=9)
    sat(check, omar, 10)
    page = words(signed_in(teacher).get(address("check_report", check)))
    day = date_format(check.day + timedelta(days=9), "MONTH_DAY_FORMAT")
    assert f"Ada 20 Omar 10 ({day})" in page


def test_only_those_still_here_are_offered_the_check_and_only_until_the_next(
    teacher, check, clock, ada, omar, mei
):
    sat(check, ada, 20)
    assignments.close(check)
    clock.wait(days=1)
    remove_student(check.classroom, mei)
    assert "Still to sit it: Omar Let" in words(
        signed_in(teacher).get(address("check_report", check))
    )
    type_in_marks(a_term_later(check, clock), {ada: 21})
    assert "Still to sit" not in words(signed_in(teacher).get(address("check_report", check)))


def test_assigning_a_check_again_goes_by_the_page_that_closes_the_last(desk, check):
    page = desk.post(address("assign_again", check), follow=True)
    assert "The check that is still open will close." in words(page)
    assert check.classroom.assignments.count() == 1


def test_a_mixed_class_is_offered_the_year_that_it_sat_last(desk, classroom):
    ClassSettings.objects.update_or_create(classroom=classroom, defaults={"year": "mixed"})
    run_check(classroom, "year_3")
    page = desk.get(reverse("gameplay:run_check", args=[classroom.pk]))
    assert page.context["form"]["year"].value() == "year_3"


def test_no_page_makes_too_much_of_a_child_who_has_only_sat_a_check(desk, check, classroom, ada):
    device = Device(check, ada).practise()
    for _ in range(12):
        device.answer(typed="", ended="out_of_time")
    device.finish()

    def page(route, *child):
        return words(desk.get(reverse(f"gameplay:{route}", args=[classroom.pk, *child])))

    known = knowledge_of(ada).counts(check.day.toordinal()).known
    for shown in (page("class_home"), page("student_report", ada.pk)):
        assert "100%" not in shown
        assert f"{known} so far" in shown
    listed = f"Checks, of 25 Times tables check {date_format(check.day)} 13"
    assert listed in page("student_report", ada.pk)
    assert f"{known} number facts, and may know many more" in page("student_for_parents", ada.pk)
    keep_everyone(rest_seconds=0)
    [glance] = classes_at_a_glance(make_admin())
    assert (glance.played_lately, glance.players, glance.flags) == (1, [], [])


def test_a_check_that_was_closed_before_anyone_finished_offers_to_go_on(desk, check, ada):
    Device(check, ada).practise()
    assignments.close(check)
    page = words(desk.get(address("check_report", check)))
    assert "No marks yet Still to sit it: Ada Let them sit it now" in page
    assert "Ada not finished" in page


def test_joining_moving_and_merging_between_two_checks(teacher, check, clock, ada, omar, mei):
    classroom, other = check.classroom, make_class(teacher, "4C")
    for student, mark in [(ada, 10), (omar, 12), (mei, 14)]:
        sat(check, student, mark)
    assignments.close(check)
    clock.wait(days=7)
    move_student(classroom, mei, other)
    finn, omar_again = add_student(classroom, "Finn", "Berg"), add_student(classroom, "O", "Khan")
    later = a_term_later(check, clock)
    for student, mark in [(ada, 12), (omar_again, 20), (finn, 3)]:
        sat(later, student, mark)
    merge_students(classroom, omar, omar_again)
    desk = signed_in(teacher)
    page = words(desk.get(address("check_report", later)))
    assert "The 2 children who sat both 11.0 → 16.0" in page
    assert "Ada 10 12 +2 0 0 Finn – 3 Omar 12 20 +8 * 0 0 Each sitting" in page
    assert "Ada 10 Mei 14 Omar 12 Each sitting" in words(desk.get(address("check_report", check)))


def test_a_check_stays_closed_once_the_class_has_had_it_again(teacher, check, clock, ada):
    def reopen():
        return words(signed_in(teacher).post(address("assignment_reopen", check), follow=True))

    later = a_term_later(check, clock)
    assert "this one stays closed" in reopen()
    type_in_marks(later, {ada: 20})
    assignments.close(later)
    assert "this one stays closed" in reopen()
    type_in_marks(later, {ada: None})
    assert "is open again" in reopen()


def test_a_check_for_one_absent_child_does_not_replace_the_baseline(
    teacher, check, clock, ada, omar, mei
):
    type_in_marks(check, {ada: 10, omar: 12})
    clock.wait(days=2)
    type_in_marks(run_check(check.classroom, "tables"), {mei: 5})
    later = a_term_later(check, clock)
    type_in_marks(later, {ada: 20, omar: 20, mei: 20})
    [comparison] = latest_comparisons([check.classroom]).values()
    assert comparison.earlier == check
    assert "11.0 → 20.0" in words(signed_in(teacher).get(address("check_report", later)))


def test_a_fall_has_a_minus_sign_and_a_child_with_no_marks_has_one_result(
    teacher, check, clock, ada, omar
):
    type_in_marks(check, {ada: 9})
    type_in_marks(later := a_term_later(check, clock), {ada: 7})
    desk = signed_in(teacher)
    assert "7 on paper −2" in words(desk.get(address("check_report", later)))
    home = words(desk.get(reverse("gameplay:class_home", args=[check.classroom_id])))
    assert "not yet" in home
    assert "→ not yet" not in home


def test_the_classs_page_says_which_of_two_marks_was_on_paper(teacher, check, clock, ada, omar):
    type_in_marks(check, {ada: 9})
    sat(check, omar, 15)
    later = a_term_later(check, clock)
    sat(later, ada, 11)
    type_in_marks(later, {omar: 16})
    home = words(signed_in(teacher).get(reverse("gameplay:class_home", args=[check.classroom_id])))
    assert "9 → 11 before: on paper" in home
    assert "15 → 16 after: on paper" in home


def test_teacher_and_child_are_told_that_a_typed_mark_takes_the_place_of_a_device(desk, check, ada):
    begun = Device(check, ada).practise()
    begun.answer()
    assert "can’t sit this check on a device" in words(desk.get(address("check_on_paper", check)))
    type_in_marks(check, {ada: 12})
    told = words(signed_in(ada).get(start_assignment(check, ada).get_absolute_url()))
    assert "You got 12 of 25 on paper." in told
    assert "If you did not do it on paper, tell your teacher." in told
    type_in_marks(check, {ada: None})
    assert Device(check, ada).start()["heading"] == "Question 2 of 25"


def test_the_report_of_an_archived_class_does_not_say_that_children_can_start(
    desk, classroom, check, ada
):
    assert "Children start the check" in words(desk.get(address("check_report", check)))
    archive(classroom)
    assert "Children start the check" not in words(desk.get(address("check_report", check)))


def test_a_child_who_missed_the_check_of_an_archived_class_did_not_sit_it(
    desk, classroom, check, ada, omar
):
    sat(check, ada, 20)
    assert "Omar not yet" in words(desk.get(address("check_report", check)))
    archive(classroom)
    assert "Omar did not sit" in words(desk.get(address("check_report", check)))

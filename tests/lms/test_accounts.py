"""Whose account a launch signs in to, and which class it leads to."""

import pytest
from django.urls import reverse

from classroom.actions.classes import archive
from classroom.actions.second_classes import agree
from classroom.actions.students import add_student, enrol, remove_student
from classroom.actions.teachers import remove_teacher
from classroom.models import Classroom, User
from gameplay.actions.erasing import erase_student
from gameplay.models import Game
from gameplay.reports.student_data import student_data
from lms.actions.arrivals import clear_old_launches
from lms.models import Course, Launch, Person
from tests.cast import make_class, signed_in
from tests.gameplay.lesson.assigning import assigned

from .launching import Device, field, linked, words
from .pretend import INSTRUCTOR, LEARNER, MEMBERSHIP

NEW_CLASS = {"name": "Maths", "time_zone": "UTC", "sign_in": "pictures", "rules": "school"}
NEW_CLASS["year"] = "year_4"
ADMINISTRATORS = [
    "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator",
    "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor",
    MEMBERSHIP + "Administrator",
]


def prove(device, student):
    url = reverse("classroom:tapped_name", args=[student.home_class.code, student.pk])
    return device.client.post(
        url + "?next=/lti/welcome/",
        {"secret": " ".join(student.card.secrets.pictures)},
        follow=True,
    )


def test_a_teachers_first_launch_makes_an_account_and_a_class(device):
    page = device.answer(device.teach(roles=[INSTRUCTOR, *ADMINISTRATORS]), answer="new")
    assert field(page, "name") == "Year 4 maths"
    assert "Year 4 maths in Moodle" in words(device.answer(page, **NEW_CLASS))
    teacher = User.objects.get()
    assert (str(teacher), teacher.is_teacher, teacher.is_administrator) == (
        "Grace Berg",
        True,
        False,
    )
    assert (teacher.email, teacher.has_usable_password()) == ("", False)
    assert Course.objects.get().classroom == teacher.classes_taught.get()
    assert "Links in the course" in Device(device.platform).teach().text


def test_a_teacher_with_an_account_signs_in_once_and_picks_their_class(
    device, teacher, classroom, outsider
):
    device.client.force_login(teacher)
    page = device.teach(more={"email": teacher.email, "name": str(teacher)})
    assert device.user_id is None
    device.answer(page, answer="mine", account=teacher.pk)
    assert Person.objects.get().user is None

    device.client.force_login(teacher)
    page = device.answer(page, answer="mine", account=teacher.pk)
    device.answer(page, **{"class": outsider.classes_taught.get().pk})
    assert Course.objects.get().classroom is None
    device.answer(page, **{"class": classroom.pk})
    assert (Person.objects.get().user, Course.objects.get().classroom) == (teacher, classroom)


def test_a_second_teacher_joins_the_class_until_a_colleague_removes_them(device, course, outsider):
    linked(course, outsider, "t1")
    device.teach()
    assert outsider in course.classroom.teachers.all()
    remove_teacher(course.classroom, outsider, by_colleague=True)
    assert "You were removed" in device.teach().text
    assert outsider not in course.classroom.teachers.all()


def test_a_teacher_who_is_switched_off_is_not_signed_in(device, course, teacher):
    linked(course, teacher, "t1")
    User.objects.update(is_active=False)
    assert "switched off" in device.teach().text
    assert device.user_id is None


def test_a_child_who_comes_before_the_teacher_is_told_so_and_not_stored(device):
    assert "not ready yet" in device.launch().text
    assert (Person.objects.count(), Course.objects.count(), User.objects.count()) == (0, 0, 0)


def test_a_new_child_goes_straight_to_the_work_and_back_to_the_same_game(device, course, classroom):
    work = f"{assigned(classroom).pk}-accuracy"
    pages = [device.launch(work=work), device.launch(work=work)]
    child, game = classroom.students().get(), Game.objects.get()
    assert (child.first_name, child.last_name, device.user_id) == ("Ada", "Lind", child.pk)
    assert [page.request["PATH_INFO"] for page in pages] == [game.get_absolute_url()] * 2


def test_a_link_can_open_the_trail_or_a_childs_table(device, course, classroom):
    page = device.launch(work="trail")
    assert page.request["PATH_INFO"] == Game.objects.get(mode="trail").get_absolute_url()
    versus = assigned(classroom, mode="versus", limit=30)
    assert device.launch(work=f"{versus.pk}-none").resolver_match.url_name == "find_my_table"


def test_a_link_opens_no_work_that_is_not_the_childs(device, course, ada, omar, outsider):
    linked(course, ada, "s1")
    elsewhere, omars = assigned(outsider.classes_taught.get()), assigned(course.classroom, omar)
    for work in (f"{elsewhere.pk}-accuracy", "²-x", "9" * 40):
        assert device.launch(work=work).resolver_match.url_name == "home"
    assert "for other children" in device.launch(work=f"{omars.pk}-accuracy").text
    assert not Game.objects.exists()


def test_a_child_is_never_matched_by_name_but_proves_their_card_once(device, course, ada):
    assert "Do you have a No Dice! card?" in device.launch().text
    assert device.user_id is None
    page = prove(device, ada)
    assert "Moodle will sign you in as Ada" in words(page)
    assert Person.objects.get().user is None
    device.answer(page, answer="mine", account=ada.pk)
    next_day = Device(device.platform)
    next_day.launch()
    assert next_day.user_id == ada.pk


def test_a_namesake_in_another_class_is_asked_about_and_can_bring_their_account(
    device, course, outsider
):
    last_year = add_student(outsider.classes_taught.get(), "Ada", "Lind")
    assert "Do you have" in device.launch().text
    device.answer(prove(device, last_year), answer="mine", account=last_year.pk)
    agree(course.classroom, last_year)
    assert list(course.classroom.students()) == [last_year]


def test_one_card_cannot_be_linked_to_two_people(device, course, ada, omar):
    linked(course, ada, "s1")
    device.launch(sub="s2", name="Omar Khan")
    page = device.answer(prove(device, ada), answer="mine", account=ada.pk)
    assert "linked to someone else" in page.text


def test_a_child_who_has_lost_their_card_waits_for_the_teacher(device, course, teacher, ada):
    assert "Put your hand up" in device.answer(device.launch(), answer="new").text
    desk, url = signed_in(teacher), f"/classes/{course.classroom_id}/courses/{course.pk}/"
    assert [one.suggested for one in desk.get(url).context["strangers"]] == [ada]
    desk.post(url + "people/", {f"person_{Person.objects.get().pk}": ada.pk})
    device.client.get("/lti/welcome/?waiting")
    assert (device.user_id, course.classroom.students().count()) == (ada.pk, 1)


def test_a_child_with_no_card_and_no_namesake_gets_an_account(device, course, omar):
    device.answer(device.launch(), answer="new")
    assert User.objects.get(pk=device.user_id).first_name == "Ada"


def test_a_launch_waits_for_the_childs_own_teacher_to_agree(device, course, outsider):
    guest = add_student(outsider.classes_taught.get(), "Ada", "Lind")
    linked(course, guest, "s1")
    for _launch in range(2):
        assert "both your teachers have to say yes" in device.launch().text
    assert not course.classroom.students()
    form = {"other_class": course.classroom_id, "answer": "agree"}
    signed_in(outsider).post(f"/students/{guest.pk}/classes/", form)
    assert "have to say yes" not in device.launch().text
    assert list(course.classroom.students()) == [guest]


def test_a_teacher_links_only_children_whose_cards_they_hold(device, course, teacher, outsider):
    guest = add_student(outsider.classes_taught.get(), "Ada", "Lind")
    enrol(course.classroom, guest)
    device.launch()
    url = f"/classes/{course.classroom_id}/courses/{course.pk}/people/"
    for user in (guest, outsider):
        signed_in(teacher).post(url, {f"person_{Person.objects.get().pk}": user.pk})
    assert Person.objects.get().user is None


@pytest.mark.parametrize("roles", [[LEARNER, INSTRUCTOR], [LEARNER, *ADMINISTRATORS]])
def test_a_learner_is_a_student_whatever_else_they_are(device, course, roles):
    device.launch(roles=roles)
    assert User.objects.get(pk=device.user_id).is_student


@pytest.mark.parametrize("roles", [[], ADMINISTRATORS, [MEMBERSHIP + "Mentor"]])
def test_someone_with_no_part_in_the_course_is_refused(device, course, roles):
    assert "neither a student nor a teacher" in device.post(device.form(roles=roles)).text


def test_a_launch_never_changes_an_accounts_role(device, course, teacher, ada):
    linked(course, ada, "s1")
    linked(course, teacher, "t1")
    for page in (device.teach(sub="s1"), device.launch(sub="t1")):
        assert (page.status_code, device.user_id) == (403, None)
    assert list(course.classroom.teachers.all()) == [teacher]


def test_a_learner_cannot_link_to_a_teacher_who_signs_in_at_their_device(
    device, course, teacher, ada
):
    page = device.launch()
    device.client.force_login(teacher)
    device.answer(page, answer="mine", account=teacher.pk)
    assert Person.objects.get().user is None


def test_a_launch_replaces_whoever_was_signed_in(device, course, teacher, ada, omar):
    linked(course, ada, "s1")
    for before in (teacher, omar):
        device.client.force_login(before)
        device.launch()
        assert device.user_id == ada.pk
    device.launch(sub="s3", name="Mei Tan")
    assert device.user_id is None


def test_going_back_does_not_sign_the_next_child_in_as_the_last(device, course, omar):
    page = device.launch()
    device.answer(page, answer="new")
    cookie = device.client.cookies["lti-launch"].value
    device.client.logout()
    device.client.cookies["lti-launch"] = cookie
    assert device.answer(page, answer="new").status_code == 404
    assert device.user_id is None


def test_an_answer_on_an_earlier_childs_page_does_nothing(device, course, omar):
    adas_page = device.launch()
    device.launch(sub="s3", name="Mei Tan")
    assert "Hello, Mei Tan" in words(device.answer(adas_page, answer="new"))
    assert list(course.classroom.students()) == [omar]


def test_a_launch_undoes_neither_a_removal_nor_the_end_of_a_class(device, course, ada):
    linked(course, ada, "s1")
    remove_student(course.classroom, ada)
    assert "You are not in 4B now" in device.launch().text
    archive(course.classroom)
    assert "class has ended" in device.launch().text
    assert device.user_id is None


def test_a_platforms_words_stay_text(device, course):
    name = {"given_name": "<b>Ada\0\u202e", "family_name": "x" * 500}
    page = device.teach(more=name)
    assert "&lt;b&gt;Ada x" in page.text
    assert len(Person.objects.get().family) == 60


def test_what_is_held_on_a_child_is_exported_and_erased(device, course, teacher):
    device.launch()
    child = User.objects.get(pk=device.user_id)
    [held] = student_data(child)["learning_platforms"]
    assert (held["id_there"], held["name_there"]) == ("s1", "Ada Lind")
    assert student_data(child, make_class(teacher, "5C"))["learning_platforms"] == []
    erase_student(child)
    assert not Person.objects.exists()


def test_the_name_of_someone_with_no_account_is_not_kept_for_ever(device, course, omar, clock):
    linked(course, omar, "s2")
    device.launch(name=None)
    clock.wait(days=29)
    clear_old_launches()
    assert (Person.objects.count(), Launch.objects.count()) == (2, 0)
    clock.wait(days=2)
    clear_old_launches()
    assert Person.objects.get().user == omar


def test_a_disconnected_course_can_be_given_another_class(device, course, teacher):
    linked(course, teacher, "t1")
    signed_in(teacher).post(f"/classes/{course.classroom_id}/courses/{course.pk}/disconnect/")
    assert "Which class is" in device.teach().text
    assert Classroom.objects.count() == 1

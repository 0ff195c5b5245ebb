"""Where Moodle and Canvas do something of their own, as their sources show."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.models import User
from lms import checks
from lms.models import Person, Platform
from tests.cast import make_admin, signed_in

from .launching import linked, words
from .pretend import LEARNER
from .test_members import member, preview, save
from .test_registering import LEAST, PAGE

STUDENT_VIEW = [LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]


@pytest.fixture
def moodle(platform, pretend):
    platform.token_url = f"{pretend.url}/mod/lti/token.php"
    platform.save()
    pretend.instead["token.php"] = pretend.serve_token


def test_moodles_404_for_a_token_is_blamed_on_its_blocked_addresses(moodle, platform, pretend):
    pretend.instead["token.php"] = lambda _: (404, b"<html>Error</html>")
    found = {one.subject: one.fault for one in checks.check(platform, "https://dice.example/")}
    assert "refuses private addresses and ports" in found["Sending marks"]


def test_a_non_editing_teacher_listed_as_a_learner_comes_in_as_a_teacher(
    moodle, teacher, course, pretend, device
):
    desk, classroom = signed_in(teacher), course.classroom
    pretend.members = [member("s1", "Ada", "Lind"), member("t1", "Grace", "Berg")]
    page = preview(desk, course)
    assert "Moodle lists non-editing teachers as students" in page.text
    save(desk, course, page)
    assert classroom.students().count() == 2

    device.answer(device.teach(), answer="new")
    assert classroom.teachers.filter(pk=device.user_id).exists()
    assert [child.first_name for child in classroom.students()] == ["Ada"]
    assert preview(desk, course).context["new"] == 0
    assert [person.sub for person in course.learners.all()] == ["s1"]


def test_a_child_who_was_wrongly_linked_to_an_instructor_can_be_unlinked(
    moodle, course, ada, device
):
    person = linked(course, ada, "t1")
    assert "teacher can unlink" in words(device.teach())
    desk = signed_in(course.classroom.teachers.get())
    desk.post(reverse("lms:unlink", args=[course.classroom_id, course.pk, person.pk]))
    device.answer(device.teach(), answer="new")
    assert User.objects.get(pk=device.user_id).is_teacher
    assert list(course.classroom.students()) == [ada]


def test_a_child_who_has_signed_in_keeps_their_account_whatever_a_launch_says(
    moodle, course, device
):
    device.launch()
    child = User.objects.get(pk=device.user_id)
    assert "can’t sign you in" in words(device.teach(sub="s1", name="Ada Lind"))
    assert (Person.objects.get().user, list(course.classroom.students())) == (child, [child])


def test_student_view_becomes_no_child_by_a_launch_or_a_list(teacher, course, pretend, device):
    page = device.post(device.form(name="Test Student", roles=STUDENT_VIEW))
    assert "Student View, gets no account here" in words(page)
    pretend.members = [member("s2", "Omar", "Khan"), member("s1", "Test", "Student")]
    pretend.members[1]["roles"] = STUDENT_VIEW
    preview(signed_in(teacher), course)
    assert [person.sub for person in Person.objects.all()] == ["s2"]


def test_canvas_test_site_is_named_until_it_is_registered_with_its_own_issuer(pretend):
    office, asked = signed_in(make_admin()), {"login_hint": "7", "client_id": LEAST["client_id"]}
    office.post(PAGE, LEAST | {"kind": "canvas", "addresses": "https://hill.instructure.com"})
    for copy in ("test", "beta"):
        asked["iss"] = f"https://canvas.{copy}.instructure.com"
        assert "Canvas’s test or beta site" in Client().post("/lti/login/", asked).text
        site = f"https://hill.{copy}.instructure.com"
        office.post(PAGE, LEAST | {"kind": "canvas", "addresses": site})
        sent_to = Client().post("/lti/login/", asked).url
        assert sent_to.startswith(f"https://sso.{copy}.canvaslms.com/api/lti/authorize_redirect?")
    assert Platform.objects.count() == 3

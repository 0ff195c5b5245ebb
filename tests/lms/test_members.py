"""Names and Roles fills a class through the usual preview."""

import pytest
from django.urls import reverse

from classroom.actions.students import add_student
from lms.models import Person
from tests.cast import signed_in

from .launching import field, linked
from .pretend import INSTRUCTOR, LEARNER


def member(sub, given, family, role=LEARNER, **more):
    return {"user_id": sub, "given_name": given, "family_name": family, "roles": [role], **more}


@pytest.fixture
def desk(teacher):
    return signed_in(teacher)


def preview(desk, course):
    return desk.post(f"/classes/{course.classroom_id}/courses/{course.pk}/members/", follow=True)


def save(desk, course, page):
    ticked = [line.entry.row for line in page.context["found"].lines if line.is_new]
    form = {"preview": field(page, "preview"), "add": ticked, "save": ""}
    desk.post(reverse("classroom:add_students", args=[course.classroom_id]), form)


def test_every_page_is_read_with_its_cursor_as_it_was_given(desk, course, pretend):
    pretend.members = [
        member(f"s{n}", "Ada", f"Lind{'a' * (n // 26)}{chr(97 + n % 26)}") for n in range(120)
    ]
    assert preview(desk, course).context["new"] == 120
    cursors = [call.query.get("page") for call in pretend.calls_to("members")]
    assert cursors == [None, "At,Row50", "At,Row100"]
    assert not course.classroom.students().exists()


def test_only_active_learners_are_added_and_each_then_needs_no_card(desk, course, pretend, device):
    pretend.members = [
        member("s1", "Ada", "Lind", "Learner", email="ada@school.example"),
        member("s2", "Omar", "Khan", status="Inactive"),
        member("t1", "Grace", "Berg", INSTRUCTOR),
        "nonsense",
    ]
    save(desk, course, preview(desk, course))
    child = course.classroom.students().get()
    device.launch()
    assert (child.first_name, child.email, device.user_id) == ("Ada", "", child.pk)


def test_a_child_paired_by_name_keeps_their_id_and_is_not_linked(desk, course, pretend):
    ada = add_student(course.classroom, "Ada", "Lind", roster_id="4711")
    pretend.members = [member("s1", "Ada", "Lind"), member("s2", "Omar", "Khan")]
    save(desk, course, preview(desk, course))
    owners = dict(Person.objects.values_list("sub", "user__first_name"))
    assert (owners, ada.places.not_left().get().roster_id) == ({"s1": None, "s2": "Omar"}, "4711")


def test_a_linked_child_is_known_under_any_name_and_a_namesake_is_new(desk, course, pretend, ada):
    linked(course, ada, "s9")
    pretend.members = [member("s1", "Ada", "Lind"), member("s9", "Adelaide", "Berg")]
    save(desk, course, preview(desk, course))
    assert Person.objects.get(sub="s9").user == ada
    assert Person.objects.get(sub="s1").user == course.classroom.students().exclude(pk=ada.pk).get()


def test_half_a_list_is_never_shown(desk, course, pretend, foreign):
    next_page = ("Link", f'<{foreign.url}/members>; rel="next"')
    pretend.instead["members"] = lambda _: (200, {"members": [member("s1", "A", "B")]}, next_page)
    assert "not one of the platform’s registered addresses" in preview(desk, course).text
    assert (foreign.calls, Person.objects.count()) == ([], 0)


def test_pages_that_go_round_for_ever_are_given_up(desk, course, pretend):
    pretend.instead["members"] = lambda call: (
        200,
        {"members": []},
        ("Link", f"<{call.url}>;rel=next"),
    )
    assert "too long" in preview(desk, course).text


def test_a_platform_that_hides_names_is_said_to(desk, course, pretend):
    pretend.members = [{"user_id": "s1", "roles": [LEARNER]}]
    page = preview(desk, course)
    assert "not to share their names" in page.text
    assert "No name (ID s1)" in page.text

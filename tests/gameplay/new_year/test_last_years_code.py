"""Last year's code keeps printed cards working, until a teacher says that a code has got out."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.actions.students import add_student
from classroom.models import Classroom
from tests.cast import signed_in
from tests.classroom.sign_in.children import scan, tap, who_is_on
from tests.gameplay.pages import words

from .moving_up import fate, start


def behind_the_code(classroom):
    return words(Client().get(reverse("classroom:class_link", args=[classroom.code])))


def taps_in(classroom, child):
    tap(device := Client(), child, classroom=classroom)
    return who_is_on(device) == child


def test_it_tells_namesakes_apart_without_saying_where_they_went(teacher, classroom, ada):
    other = add_student(classroom, "Ada", "Moss")
    who = {f"child{ada.pk}": "name1", f"child{other.pk}": "name2"}
    start(teacher, fate(classroom, "splits", "Oak", "Elm", **who))
    page = behind_the_code(classroom)
    shown = [word for word in ("Ada L.", "Ada M.", "Oak", "Elm") if word in page]
    assert shown == ["Ada L.", "Ada M."]


@pytest.mark.parametrize("changed", ["4B", "5B"])
def test_a_new_code_in_either_class_stops_it(client, teacher, outsider, classroom, ada, changed):
    start(teacher, fate(classroom, "moves", "5B"))
    Classroom.objects.get(name="5B").teachers.set([outsider])
    assert taps_in(classroom, ada)
    its_class = Classroom.objects.get(name=changed)
    desk, change = (
        signed_in(its_class.teachers.get()),
        reverse("classroom:change_code", args=[its_class.pk]),
    )
    assert change in desk.get(reverse("classroom:students", args=[its_class.pk])).text
    assert "again" in str(*desk.post(change, follow=True).context["messages"])

    assert "Ada" not in behind_the_code(classroom)
    assert not taps_in(classroom, ada)
    five_b = Classroom.objects.get(name="5B")
    assert five_b.code in signed_in(outsider).get(reverse("classroom:cards", args=[five_b.pk])).text
    assert taps_in(five_b, ada)
    scan(client, ada)
    assert who_is_on(client) == ada

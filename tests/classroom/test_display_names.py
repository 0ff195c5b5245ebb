import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from classroom.actions.students import (
    add_student,
    enrol,
    make_student,
    remove_student,
    rename_student,
    tell_apart,
)
from tests.cast import make_class, make_teacher


def shown(classroom):
    return [student.display_name for student in classroom.students().order_by("pk")]


@pytest.mark.parametrize(
    ("children", "expected"),
    [
        ("Ada Lind, Sam Kim", "Ada, Sam"),
        ("Sam Kim, Sam Lee", "Sam K., Sam L."),
        ("Sam Kim, Sam Khan, Sam Lee", "Sam Ki., Sam Kh., Sam L."),
        ("Sam Li, Sam Lindqvist", "Sam Li, Sam Lin."),
        ("Sam Kim, Sam Kim, Sam Lee", "Sam K. (1), Sam K. (2), Sam L."),
        ("Sam, Sam Kim", "Sam, Sam K."),
        ("Sam, Sam", "Sam (1), Sam (2)"),
        ("Sam K., Sam L.", "Sam K., Sam L."),
        ("Zoë Moss, zoe Tan", "Zoë M., zoe T."),
        ("Ada van Dam, Ada van Eck", "Ada van D., Ada van E."),
        ("प्रिया सिंह, प्रिया शर्मा", "प्रिया सिं., प्रिया श."),
    ],
)
def test_a_name_shows_only_what_tells_classmates_apart(classroom, children, expected):
    for child in children.split(", "):
        add_student(classroom, *child.split(" ", 1))
    assert shown(classroom) == expected.split(", ")


def test_a_child_keeps_their_number_while_they_need_one(classroom):
    first, second, _third = (add_student(classroom, "Sam", "Kim") for _ in range(3))
    remove_student(classroom, first)
    assert shown(classroom) == ["Sam K. (2)", "Sam K. (3)"]
    remove_student(classroom, second)
    assert shown(classroom) == ["Sam"]


def test_classmates_in_every_class_count(teacher, classroom):
    club = make_class(teacher, "Club")
    kim = add_student(classroom, "Sam", "Kim")
    add_student(club, "Sam", "Lee")
    assert shown(classroom) == ["Sam"]
    enrol(club, kim)
    tell_apart(classroom)
    assert shown(club) == ["Sam K.", "Sam L."]
    rename_student(kim, "Sami", "Kim")
    assert shown(club) == ["Sami", "Sam"]


def test_asking_to_join_reveals_nothing_of_a_family_name(classroom, ada):
    make_student(classroom, "Ada", "Lin", "").places.update(started_at=None)
    tell_apart(classroom)
    assert shown(classroom) == ["Ada"]


class TestAnyNames(TestCase):
    @settings(max_examples=25)
    @given(
        st.lists(
            st.tuples(
                st.sampled_from(["Sam", "sam", "Sam K.", "Sam (1)", "Sam K. (2)"]),
                st.sampled_from(["", "K.", "Kim", "Khan"]),
                st.sampled_from([(0,), (1,), (0, 1), (1, 0)]),
            ),
            max_size=7,
        )
    )
    def test_no_two_classmates_look_alike(self, children):
        teacher = make_teacher("owner")
        classes = [make_class(teacher), make_class(teacher)]
        for given_name, family, (home, *others) in children:
            student = add_student(classes[home], given_name, family)
            for other in others:
                enrol(classes[other], student)
        for classroom in classes:
            names = [name.casefold() for name in shown(classroom)]
            assert len(set(names)) == len(names)

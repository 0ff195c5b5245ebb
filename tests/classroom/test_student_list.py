import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions import joining
from classroom.actions.classes import archive
from classroom.actions.students import add_student, enrol, remove_student
from tests.cast import make_class, signed_in


def post(teacher, route, classroom, student, **data):
    url = reverse(f"classroom:{route}_student", args=[classroom.pk, student.pk])
    response = signed_in(teacher).post(url, data, follow=True)
    student.refresh_from_db()
    return response


def students_page(teacher, classroom):
    return signed_in(teacher).get(reverse("classroom:students", args=[classroom.pk])).text


@pytest.fixture
def other_class(teacher):
    return make_class(teacher, "5C")


@pytest.fixture
def club(outsider, ada):
    """Another teacher's class, which Ada has joined."""
    club = outsider.classes_taught.get()
    enrol(club, ada)
    return club


def test_a_new_class_asks_for_its_students(teacher, classroom):
    assert "Type or paste names" in students_page(teacher, classroom)


def test_a_child_shows_once_with_this_classs_id(teacher, classroom, other_class):
    enrol(other_class, add_student(classroom, "Sam", "Kim", "s43"), "elsewhere")
    page = students_page(teacher, classroom)
    assert (page.count("Sam Kim"), "s43" in page, "elsewhere" in page) == (1, True, False)


def test_the_list_makes_no_query_per_student(teacher, classroom, ada):
    def queries():
        client = signed_in(teacher)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("classroom:students", args=[classroom.pk]))
        return len(made)

    remove_student(classroom, add_student(classroom, "Gone"))
    queries()
    few = queries()
    for n in range(6):
        add_student(classroom, f"Player {n}")
    remove_student(classroom, ada)
    assert queries() == few


def test_renaming(colleague, classroom, ada):
    post(colleague, "rename", classroom, ada, given=" Ada\u202e\n Mae ", family="Berg")
    assert (ada.display_name, ada.get_full_name()) == ("Ada Mae", "Ada Mae Berg")


@pytest.mark.parametrize("given", ["", "\u200b", "a" * 61])
def test_a_bad_name_changes_nothing(teacher, classroom, ada, given):
    response = post(teacher, "rename", classroom, ada, given=given)
    assert "given" in response.context["rename_form"].errors
    assert ada.first_name == "Ada"


def test_only_the_home_class_renames(outsider, club, ada):
    assert post(outsider, "rename", club, ada, given="Bo").status_code == 404
    assert ada.first_name == "Ada"


def test_moving_carries_the_account_and_id_along(teacher, classroom, other_class):
    sam = add_student(classroom, "Sam", "Kim", "s43")
    post(teacher, "move", classroom, sam, other_class=other_class.pk)
    place = sam.places.not_left().get()
    assert (sam.home_class, place.classroom) == (other_class, other_class)
    assert place.roster_id == "s43"
    assert not classroom.removed_students()


def test_a_child_can_be_in_both_classes(teacher, classroom, other_class, ada):
    post(teacher, "move", classroom, ada, other_class=other_class.pk, stay="")
    assert (ada.home_class, ada.places.not_left().count()) == (classroom, 2)


def test_a_child_moves_only_to_the_teachers_own_open_class(
    teacher, outsider, classroom, other_class, ada
):
    archive(other_class)
    for target in outsider.classes_taught.get().pk, other_class.pk, classroom.pk, "9" * 30, "\0":
        assert "Choose one of" in post(teacher, "move", classroom, ada, other_class=target).text
    assert ada.places.not_left().get().classroom == classroom


def test_a_removed_child_can_be_restored(teacher, classroom, ada):
    assert "Restore Ada" in post(teacher, "remove", classroom, ada).text
    assert not classroom.students()
    post(teacher, "restore", classroom, ada)
    assert list(classroom.students()) == [ada]


def test_a_removed_child_can_still_be_erased(teacher, classroom, ada):
    remove_student(classroom, ada)
    erase = reverse("gameplay:student_erase", args=[classroom.pk, ada.pk])
    assert erase in students_page(teacher, classroom)
    assert signed_in(teacher).get(erase).status_code == 200


def test_a_removed_guest_is_out_of_reach(outsider, club, ada):
    assert "Lind" not in post(outsider, "remove", club, ada).text
    assert post(outsider, "restore", club, ada).status_code == 404


def test_declining_a_removed_child_does_not_erase_them(classroom, ada):
    remove_student(classroom, ada)
    joining.set_joining(classroom, True)
    joining.join_as(classroom, ada)
    joining.decline(classroom, classroom.places.waiting())
    assert list(classroom.removed_students()) == [ada]


@pytest.mark.parametrize("route", ["rename", "move", "remove", "restore"])
def test_outsiders_and_students_change_nothing(outsider, classroom, ada, route):
    club = outsider.classes_taught.get()
    for asker, where in [(outsider, classroom), (outsider, club), (ada, classroom)]:
        assert post(asker, route, where, ada, given="Bo", other_class=club.pk).status_code == 404
    assert (ada.first_name, ada.places.not_left().get().classroom) == ("Ada", classroom)

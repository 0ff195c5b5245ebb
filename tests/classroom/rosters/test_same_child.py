"""Importing again gives nobody a second account, and takes no newcomer for someone else."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.actions.classes import archive
from classroom.actions.imports import import_students
from classroom.actions.students import add_student, enrol, move_student, remove_student
from classroom.models import Ending, User
from gameplay.actions import school_import
from gameplay.demo.people import demo_class, demo_teacher
from tests.cast import make_admin, make_class
from tests.gameplay.pages import words

from .importer import Teacher
from .lists import listed, students

QUESTION = "Is this the same child?"


@pytest.fixture
def owner(teacher, classroom):
    return Teacher(teacher, classroom)


@pytest.fixture
def office(db, monkeypatch):
    monkeypatch.setattr(school_import, "REST_SECONDS", 0)
    return Teacher(make_admin())


def accounts():
    return User.objects.filter(role="student").count()


def test_children_who_look_like_titles_need_ticking_only_once(owner, classroom):
    names = "Mei Tan\nWill Total\nYadiel Class"
    assert "2 left out" in owner.send(names=names)
    owner.save(add=[0, 1, 2])
    page = owner.send(names=names)
    assert "3 children are here already" in words(owner.response)
    assert "left out" not in page
    assert "not on this list" not in page
    owner.save()
    assert accounts() == 3


def test_a_child_who_is_listed_as_having_left_is_known_and_offered_for_removal(owner, ada, omar):
    page = owner.send(names="Name,Status\nAda Lind,Active\nOmar Khan,Withdrawn")
    assert "Remove <bdi>Omar Khan" in page
    assert "Listed as having left. Already here." in page


def test_fuller_names_are_asked_about_and_then_remembered(owner, classroom):
    import_students(classroom, students("Ada\nBen\nSam K"))
    fuller = ["Ada Lovelace", "Ben Taylor", "Sam Kim"]
    page = owner.send(names="\n".join(fuller))
    assert (page.count(QUESTION), "not on this list" in page) == (3, False)
    assert "Say whether Ada Lovelace on line 1 is the same child" in owner.save()
    assert listed(classroom) == ["Ada", "Ben", "Sam K"]

    owner.change(yes_to_all="")
    assert listed(classroom) == ["Ada", "Ben", "Sam K"]
    assert "3 students updated" in owner.save()
    assert (listed(classroom), accounts()) == (fuller, 3)
    assert "nobody new" in owner.send(names="\n".join(fuller))


@pytest.mark.parametrize(
    ("before", "after"),
    [("Mary-Jane", "Mary Jane"), ("Łukasz", "Lukasz"), ("Jo Müller", "Jo Mueller")],
)
def test_another_spelling_of_the_same_name_needs_no_question(owner, classroom, before, after):
    import_students(classroom, students(before))
    assert "nobody new" in owner.send(names=after)


@pytest.mark.parametrize(("before", "after"), [("Alex", "Alexander"), ("Alexander", "Alex")])
def test_a_paired_child_has_the_fuller_name_and_both_lists_find_them(
    owner, classroom, before, after
):
    alex = add_student(classroom, before)
    assert QUESTION in owner.send(names=after)
    owner.save(same_0=alex.pk)
    assert listed(classroom) == ["Alexander"]
    assert "nobody new" in owner.send(names=after)


def test_a_line_can_be_a_new_child_or_be_unticked(owner, classroom):
    import_students(classroom, students("Alex\nSam"))
    owner.send(names="Alexandra Moss\nSam Kim")
    owner.save(add=[0], same_0="no")
    assert listed(classroom) == ["Alex", "Sam", "Alexandra Moss"]


def test_one_child_is_never_two_lines(owner, classroom):
    sam = add_student(classroom, "Sam")
    assert "yes_to_all" not in owner.send(names="Sam Kim\nSam Lee")
    assert "Nothing is saved yet" in owner.save(same_0=sam.pk, same_1=sam.pk)
    owner.save()
    assert listed(classroom) == ["Sam Kim", "Sam Lee"]


def test_a_child_who_resembles_a_listed_classmate_is_simply_new(owner, classroom):
    add_student(classroom, "Daniel", "Kim")
    assert QUESTION not in owner.send(names="Daniela Kim\nDaniel Kim")


@pytest.mark.parametrize("ben", ["Ben", "Ben Taylor", "Will Total"])
@pytest.mark.parametrize(("old", "new"), [("3A", "3B"), ("3B", "3A")])
def test_a_schools_list_offers_to_move_a_child(office, teacher, ben, old, new):
    before, after = make_class(teacher, old), make_class(teacher, new)
    child = add_student(before, *ben.split())
    card = child.card.sealed
    names = f"Name,Class\nAda Lind,{old}\n{ben},{new}\nMei Tan,{new}"
    page = office.send(names=names)
    assert f"is in {old}." in page
    assert "Remove <bdi>" not in page
    assert "1 student came from another class" in office.save(same_1=child.pk)
    assert (listed(before), listed(after)) == (["Ada Lind"], [ben, "Mei Tan"])
    child = User.objects.get(pk=child.pk)
    assert (child.home_class, child.card.sealed) == (after, card)
    assert before.places.get(student=child).moved_to == after
    assert "nobody new" in office.send(names=names)


def test_a_child_who_is_listed_as_withdrawn_from_one_class_can_move_to_the_other(office, ada):
    page = office.send(names="Name,Class,Status\nAda Lind,4B,Withdrawn\nAda Lind,5C,Active")
    assert "is in 4B." in page
    office.save(same_1=ada.pk)
    assert [str(place.classroom) for place in ada.places.current()] == ["5C"]


def test_a_teachers_own_list_can_move_a_child_or_share_them(teacher, classroom, ada, omar):
    club = make_class(teacher, "Club")
    owner = Teacher(teacher, club)
    owner.send(names="Ada Lind\nOmar Khan")
    form = owner.preview_form() | {"same_0": ada.pk, "same_1": f"{omar.pk}-both", "save": ""}
    owner.send(**form)
    assert "are in the class" in owner.send(**form)
    assert (listed(classroom), listed(club)) == (["Omar Khan"], ["Ada Lind", "Omar Khan"])


def test_a_child_who_was_removed_from_another_class_comes_with_their_account(teacher, ada):
    remove_student(ada.home_class, ada)
    other_class = make_class(teacher, "5C")
    owner = Teacher(teacher, other_class)
    assert "was removed from 4B" in owner.send(names="Ada Lind")
    owner.save(same_0=ada.pk)
    assert list(other_class.students()) == list(other_class.home_students.all()) == [ada]


def test_a_real_child_is_not_taken_for_one_of_the_demos(office):
    demo = demo_class(demo_teacher())
    namesake = demo.students().first()
    page = office.send(names=f"Name,Class\n{namesake.get_full_name()},1A\nZed Quill,1A")
    assert QUESTION not in page
    office.save()
    assert accounts() == demo.students().count() + 2


def test_a_newcomer_is_not_taken_for_last_years_leaver(office, classroom):
    leaver = add_student(classroom, "Mohammed", "Ali")
    archive(classroom)
    classroom.places.update(ending=Ending.LEFT_SCHOOL)
    assert "left the school with 4B" in office.send(names="Name,Class\nMohammed Ali,1A")
    office.change(yes_to_all="")
    assert "Nothing is saved yet" in office.save()
    assert "1 student added" in office.save(same_0="no")
    assert (accounts(), leaver.places.count()) == (2, 1)


def test_another_long_id_or_only_a_given_name_is_another_child(teacher, classroom):
    add_student(classroom, "Mohammed", "Ali", roster_id="70012")
    add_student(classroom, "Ada")
    owner = Teacher(teacher, make_class(teacher, "5C"))
    assert QUESTION not in owner.send(names="Name,ID\nMohammed Ali,80455\nAda,")


def test_a_teacher_is_not_shown_or_given_a_child_of_a_colleagues_class(outsider, ada):
    theirs = make_class(outsider, "5C")
    owner = Teacher(outsider, theirs)
    assert QUESTION not in owner.send(names="Ada Lind")
    assert "Nothing is saved yet" in owner.save(same_0=ada.pk)
    assert listed(theirs) == []


def test_a_child_in_another_teachers_care_is_recognised_but_not_taken(outsider, ada):
    club, theirs = make_class(outsider, "Club"), make_class(outsider, "5C")
    enrol(club, ada)
    owner = Teacher(outsider, theirs)
    assert "another teacher looks after their account" in owner.send(names="Ada Lindberg")
    owner.save(same_0=ada.pk)
    assert (listed(theirs), listed(club), accounts()) == ([], ["Ada Lind"], 1)


def test_a_child_who_moved_to_a_colleague_is_not_added_again(owner, classroom, outsider, ada):
    move_student(classroom, ada, make_class(outsider, "Secret name"))
    page = owner.send(names="Ada Lind")
    assert QUESTION in page
    assert "Secret name" not in page


def test_the_command_adds_no_doubtful_line_and_says_why(teacher, classroom, tmp_path, capsys):
    import_students(classroom, students("Ada\nWill Total\nBo Ito"))
    add_student(classroom, "Will", "Total")
    add_student(make_class(teacher, "3A"), "Ben", "Taylor")
    (tmp_path / "list.txt").write_text("Ada Lovelace\nBen Taylor\nMei Tan\nWill Total\nBo Ito")
    call_command("import_roster", str(tmp_path / "list.txt"), "--class", classroom.code)
    said = capsys.readouterr()
    advice = "Give the list on the class's Students page to say who it is."
    assert said.out == "4B: 1 added, 2 already known, 2 in doubt.\n"
    assert said.err.splitlines() == [
        f"Not added: line 1 (Ada Lovelace) may be Ada, who is in this class. {advice}",
        f"Not added: line 2 (Ben Taylor) may be Ben Taylor, who is in 3A. {advice}",
    ]
    assert listed(classroom) == ["Ada", "Bo Ito", "Will Total", "Mei Tan"]


def test_a_preview_asks_about_many_children_in_as_many_queries_as_a_few(teacher, owner):
    def queries(numbers):
        names = "\n".join(f"Ada Lind {n}" for n in numbers)
        import_students(make_class(teacher, "3A"), students(names))
        with CaptureQueriesContext(connection) as made:
            assert owner.send(names=names).count(QUESTION) == len(numbers)
        return len(made)

    owner.send(names="Ada")
    assert queries(range(2)) == queries(range(2, 14))

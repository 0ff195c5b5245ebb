import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.actions.imports import Choices, Imported, import_students
from classroom.actions.students import move_student, remove_student, remove_students, rename_student
from classroom.comparison import Reply
from classroom.matching import compare
from classroom.rosters import Entry
from plumbing.refusals import Refusal
from tests.cast import make_class

from .lists import listed, register, students


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ("Sam Kim\nSam Kim\nAda", "Sam Kim\nSam Kim\nAda", 0),
        ("Sam Kim", "Sam Kim\nSam Kim", 1),
        ("Zoë O'Neil", "O’NEIL, ZOE", 0),
        ("Mary Ann Lee", "First,Last\nMary Ann,Lee", 0),
        ("Kovács Bence", "Bence Kovács", 0),
        ("Samuel Kim", "Name,Known as\nSamuel Kim,Sam", 0),
        ("Name,Known as\nSamuel Kim,Sam", "Samuel Kim", 0),
        ("ID,Name\n7001,Robert Kim", "ID,Name\n7001,Bob Kim", 0),
        ("ID,Name\n7001,Sam Kim\n7002,Bo Ito", "ID,Name\n7001,Sam Kim\n7002,Ada Lind", 0),
        ("राम", "रमा", 1),
        ("Mary-Jane Lee\nŁukasz Nowak", "Mary Jane Lee\nLukasz Nowak", 0),
        ("Ada Lind", "Ada Moss\nSam Lind", 2),
        ("Sam Kim", "ID,Name\n43,Sam Kim", 0),
        ("ID,Name\n43,Sam Kim", "Sam Kim", 0),
        ("ID,Name\n043,Sam Kim", "ID,Name\n43,Samuel Kim", 0),
        ("ID,Name\n43,Sam Kim", "ID,Name\n45,Sam Kim", 0),
        ("ID,Name\n1,Sam Kim", "ID,Name\n1,Ada Lind", 1),
        ("ID,Name\n1,Sam Kim\n2,Ada Lind", "ID,Name\ns8,Sam Kim\ns9,Ada Lind", 0),
        ("ID,Name\n1,Sam Kim\n2,Tom Ito", "ID,Name\n1,Ada Lind\n2,Sam Kim\n3,Tom Ito", 1),
    ],
)
def test_a_second_list_adds_only_who_is_clearly_new(classroom, first, second, added):
    import_students(classroom, students(first))
    assert import_students(classroom, students(second)).added == added


def test_the_same_list_still_finds_a_renamed_or_removed_child(classroom):
    entries = students("Samuel Kim\nAda Lind")
    import_students(classroom, entries)
    ada, sam = classroom.students()
    rename_student(sam, "Sami", "Park")
    remove_student(classroom, ada)
    assert import_students(classroom, entries).added == 0
    assert listed(classroom) == ["Sami Park"]

    import_students(classroom, entries, Choices({1}, {1: Reply(ada.pk)}))
    assert list(classroom.students()) == [ada, sam]


def test_the_same_list_does_not_bring_a_moved_child_back(teacher, classroom, ada):
    move_student(classroom, ada, make_class(teacher, "5C"))
    assert import_students(classroom, students("Ada Lind")).added == 0
    both = Choices({0, 1}, {0: Reply(), 1: Reply(ada.pk, in_both=True)})
    done = import_students(classroom, students("Ada Lind\nAda Lind"), both)
    assert done == Imported(added=1, brought=1)


def test_a_typed_child_gains_their_id_from_a_later_list(classroom, ada):
    import_students(classroom, students("ID,Name\n7,Ada Lind"))
    assert ada.places.not_left().get().roster_id == "7"


def test_a_class_has_a_limit(classroom, ada):
    with pytest.raises(Refusal, match="limit for a class is 500"):
        import_students(classroom, [Entry(n, f"Player {n}") for n in range(500)])
    assert listed(classroom) == ["Ada Lind"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ada Bo Cy Dee Eli Fay", "Ada Bo Cy Dee Eve Eli Fay"),
        ("Ada Bo Cy Dee Eli Fay", "Ada Bo Cy Dee Fay"),
        ("Ada Bo Cy Dee Eli Fay", "Ada Bo Cy Dee Eve Fay"),
        ("Ada Bo Cy Dee Sam Sam Wil Zed", "Ada Bo Cy Dee Nina Sam Sam Tariq Zed"),
        ("Ada Bo", "Abe Ada"),
    ],
)
def test_a_place_in_the_register_is_not_taken_for_an_id(classroom, before, after):
    before, after = ([f"{name} {name}son" for name in names.split()] for names in (before, after))
    import_students(classroom, students(register(*before)))
    entries = students(register(*after))
    leavers = [known.student.get_full_name() for known in compare(classroom, entries).unlisted]
    import_students(classroom, entries)
    assert listed(classroom) == before + [name for name in after if name not in before]
    assert leavers == [name for name in before if name not in after]
    assert import_students(classroom, entries) == Imported()


def test_namesakes_who_move_down_the_register_stay_in_order(classroom):
    import_students(classroom, students(register("Sam Kim", "Sam Kim")))
    import_students(classroom, students(register("Ada Lind", "Sam Kim", "Sam Kim")))
    assert [one.roster_id for one in classroom.places.not_left().order_by("student")] == [
        "2",
        "3",
        "1",
    ]


@pytest.mark.parametrize("roster_id", ["", "7001"])
def test_a_child_renamed_and_removed_or_moved_twice_is_not_new(teacher, classroom, roster_id):
    entries = students(f"Name,ID\nSamuel Kim,{roster_id}\nAda Lind")
    import_students(classroom, entries)
    ada, sam = classroom.students()
    rename_student(sam, "Sami", "Park")
    remove_student(classroom, sam)
    second = make_class(teacher, "5C")
    move_student(classroom, ada, second)
    move_student(second, ada, make_class(teacher, "6D"))
    lines = compare(classroom, entries).lines
    found = [[(one.student, one.whereabouts) for one in line.candidates] for line in lines]
    assert found == [[(sam, "gone")], [(ada, "elsewhere")]]


def test_a_list_restores_many_children_in_as_many_queries_as_a_few(teacher):
    def queries(size):
        classroom = make_class(teacher)
        entries = students("\n".join(f"Player {n}" for n in range(size)))
        import_students(classroom, entries)
        children = list(classroom.students().order_by("pk"))
        remove_students(classroom, children)
        choices = Choices(range(size), {n: Reply(child.pk) for n, child in enumerate(children)})
        with CaptureQueriesContext(connection) as made:
            assert import_students(classroom, entries, choices).restored == size
        return len(made)

    assert queries(12) == queries(2)

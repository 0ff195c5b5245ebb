import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.actions.classes import archive
from classroom.actions.imports import import_students
from tests.cast import make_class

from .importer import Teacher
from .lists import SAMPLES, listed, students

CLEVER = (SAMPLES / "clever-students.csv").read_bytes()


@pytest.fixture
def owner(teacher, classroom):
    return Teacher(teacher, classroom)


def test_nothing_is_saved_until_the_preview_is_accepted(owner, classroom):
    assert "3 new" in owner.upload(CLEVER)
    assert "no-store" in owner.response["Cache-Control"]
    assert listed(classroom) == []
    assert "3 students added" in owner.save()
    assert [str(student) for student in classroom.students()] == [
        "José",
        "Sam K. (1)",
        "Sam K. (2)",
    ]
    assert "nobody new" in owner.upload(CLEVER)


def test_only_names_and_an_id_reach_the_database(owner):
    assert "2017" not in owner.upload(CLEVER)
    owner.save()
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert "Peña" in stored
    assert not re.search(r"03/02/2017|home\.example|Mother|'9041'", stored)
    assert all(key.startswith("_auth") for key in owner.client.session.keys())  # noqa: SIM118


def test_a_corrected_column_is_previewed_before_it_is_saved(owner, classroom):
    owner.send(names="Lind;Tavi\nKhan;Ilka")
    assert "Check the list" in owner.save(column_0="family", column_1="given")
    assert listed(classroom) == []
    owner.save()
    assert listed(classroom) == ["Tavi Lind", "Ilka Khan"]


def test_unknown_headings_are_put_to_the_teacher(owner, classroom):
    assert "Line 1 was taken as headings" in owner.upload(b"Jina;Alama\nTavi Lind;7\nIlka Khan;9")
    owner.save()
    assert listed(classroom) == ["Tavi Lind", "Ilka Khan"]


def test_the_preview_shows_each_name_as_the_card_will(owner, classroom, ada):
    owner.send(names="Ada Moss\nSam Kim\nSam Kim\nMary Ann")
    shown = owner.card_names()
    owner.save()
    assert shown == ["Ada M.", "Sam K. (1)", "Sam K. (2)", "Mary Ann"]
    assert shown == [str(student) for student in classroom.students().order_by("pk")][1:]


def test_ticks_and_edits_outlast_a_change_of_columns(owner, classroom):
    owner.send(names="Lind;Tavi\nKhan;Ilka\nTan;Wren\nMr Moss;Bo")
    owner.change(
        add=["0", "2", "3"], given_2="Wrenna", family_2="Tan", column_0="ignore", column_1="ignore"
    )
    owner.change(column_0="family", column_1="given")
    assert owner.ticked("add") == ["0", "2", "3"]
    owner.save()
    assert listed(classroom) == ["Tavi Lind", "Wrenna Tan", "Bo Mr Moss"]


def test_the_same_list_finds_a_child_whose_name_was_corrected(owner, classroom):
    owner.send(names="Tavy Lindt")
    owner.save(given_0=" Tavi\u202e", family_0="Lind")
    assert listed(classroom) == ["Tavi Lind"]
    assert "nobody new" in owner.send(names="Tavy Lindt")


@pytest.mark.parametrize("given", ["Ada", "x" * 61])
def test_an_edit_that_changes_who_is_added_is_shown_first(owner, classroom, ada, given):
    owner.send(names="Edda Lind\nMei Tan")
    assert "Check the ticks" in owner.save(given_0=given)
    owner.save()
    assert listed(classroom) == ["Ada Lind", "Mei Tan"]


@pytest.mark.parametrize(
    ("names", "order", "given"),
    [
        ("Tavi Ilka Wren", "one_family", "Tavi Ilka"),
        ("Tavi Ilka Wren", "family_first", "Ilka Wren"),
        ("Tavi Ilka Wren", "two_family_first", "Wren"),
        ("Tavi Ilka Wren", "all_given", "Tavi Ilka Wren"),
        ("Tavi, Lind", "one_given", "Tavi"),
        ("Lind;Tavi", "family_first", "Tavi"),
    ],
)
def test_one_control_swaps_the_names_or_moves_the_split(owner, classroom, names, order, given):
    owner.send(names=names)
    owner.change(order=order)
    owner.save()
    assert classroom.students().get().first_name == given


def test_the_encoding_can_be_chosen(owner, classroom):
    assert "letters on line 2" in owner.upload("Bo Tan\nIlka Győri\nMei Tan".encode("cp1250"))
    owner.change(add=["0", "1"], encoding="cp1252")
    assert "Gyõri" in owner.page
    owner.change(encoding="cp1250")
    owner.save()
    assert listed(classroom) == ["Bo Tan", "Ilka Győri"]


def test_the_encoding_can_be_chosen_when_the_guess_finds_no_names(owner, classroom):
    children = ["Тимур Соколов", "Вера Кузнецова", "Глеб Орлов"]
    assert "is not Unicode" in owner.upload("\n".join(children).encode("cp866"))
    owner.change(encoding="cp866")
    owner.save()
    assert listed(classroom) == children


def test_a_leaver_is_removed_only_by_a_tick(owner, classroom, ada, omar, mei):
    assert "Remove <bdi>Omar Khan" in owner.send(names="Ada Lind\nBo Ito")
    assert owner.ticked("leaver") == []
    assert "1 student added. 1 student removed." in owner.save(leaver=[omar.pk, ada.pk])
    assert listed(classroom) == ["Ada Lind", "Mei Tan", "Bo Ito"]


def test_an_id_pairs_unlike_names_only_when_the_teacher_says_so(owner, classroom):
    import_students(classroom, students("ID,Name\n7001,Ada Lind\n7002,Bo Ito"))
    bo = classroom.students().get(first_name="Bo")
    assert "Is this the same child?" in owner.send(names="ID,Name\n7001,Ada Lind\n7002,Wren Moss")
    assert "1 student updated" in owner.save(same_1=bo.pk, leaver=bo.pk)
    assert listed(classroom) == ["Ada Lind", "Wren Moss"]
    assert str(classroom.students().get(pk=bo.pk)) == "Wren"


def test_the_largest_class_fits_in_the_form(owner):
    owner.send(names="\n".join(f"Player{n}" for n in range(500)))
    assert "500 new" in owner.change()


def test_ticks_overrule_the_reader(owner, classroom, ada):
    owner.send(names=f"Mei Tan\nIlka School\nAda Lind\n{'x' * 61}")
    assert owner.preview_form()["add"] == ["0"]
    owner.save(add=["1", "2", "3", "99", "-1", "x", "9" * 5000])
    assert listed(classroom) == ["Ada Lind", "Ilka School", "Ada Lind"]


def test_a_double_click_adds_nobody_twice(owner, classroom, ada):
    owner.send(names="Ada Lind\nMei Tan")
    form = owner.preview_form() | {"add": ["0", "1"], "save": ""}
    owner.send(**form)
    assert "are in the class" in owner.send(**form)
    assert listed(classroom) == ["Ada Lind", "Ada Lind", "Mei Tan"]


def test_a_colleagues_change_brings_the_preview_back(owner, classroom):
    owner.send(names="Ada Lind\nMei Tan")
    import_students(classroom, students("Ada Lind"))
    assert "class has changed" in owner.save()
    owner.save()
    assert listed(classroom) == ["Ada Lind", "Mei Tan"]


def test_a_preview_is_good_for_its_own_class_only(owner, teacher):
    owner.send(names="Ada Lind")
    other_class = make_class(teacher, "5C")
    page = Teacher(teacher, other_class).send(**owner.preview_form(), save="")
    assert "Give the list again" in page
    assert listed(other_class) == []


def test_an_archived_class_takes_nobody(owner, classroom):
    archive(classroom)
    owner.send(names="Ada Lind")
    assert "is archived" in owner.save()
    assert listed(classroom) == []


def test_a_refusal_keeps_what_was_typed(owner):
    page = owner.send(names="Ada Lind\n" * 20, file=SimpleUploadedFile("a.csv", b"Mei"))
    assert "one list at a time" in page
    assert page.count("Ada Lind") == 20
    assert "Type some names" in owner.send(names=" ")
    assert "Null characters" in owner.send(names="A\0da")
    assert "This is a PDF" in owner.upload(b"%PDF-1.4")
    assert "file is empty" in owner.upload(b"")
    assert "limit is 2 MB" in owner.upload(b"Ada\n" * 800_000)


def test_names_and_headings_stay_text(owner):
    assert "<i>" not in owner.upload(b"Name,<i>\n<i>Bo</i> X,Al\nAda Lind,<i>\nMei Tan,Jo\nSam,Cy")
    assert "<i>" not in owner.save()
    assert "&lt;i&gt;Bo" in owner.page

"""One list for every class, through the preview."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.actions.classes import archive
from classroom.actions.students import add_student
from classroom.models import Classroom, LogEntry, School, User
from classroom.rosters import read_entries, read_text
from gameplay.actions import school_import
from tests.cast import make_admin, make_class, signed_in

IMPORT = "/school/import/"


@pytest.fixture
def office(db, monkeypatch):
    monkeypatch.setattr(school_import, "REST_SECONDS", 0)
    return signed_in(make_admin())


def as_drawn(page):
    shown = [line for part in page.context["parts"] for line in part.lines]
    return {
        "preview": page.context["preview"],
        "add": [each.line.entry.row for each in shown if each.is_ticked],
        **{field.name: field.value() for field in page.context["reading"]},
    }


def save(office, page, **changes):
    return office.post(IMPORT, as_drawn(page) | {"save": "", **changes}, follow=True)


def preview(office, *lines):
    return office.post(IMPORT, {"names": "\n".join(lines)})


def school():
    return {one.name: [str(child) for child in one.students()] for one in Classroom.objects.all()}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class\nAda Lind,4B\nOmar Khan,Oak",
        "Name, Class\nAda Lind, 4B\nOmar Khan, Oak",
        "Class;Vorname;Nachname\n4B;Ada;Lind\nOak;Omar;Khan",
        "Year\tReg group\tSurname\tForename\tDOB\n4\t4B\tLind\tAda\t1/2\n5\tOak\tKhan\tOmar\t3/4",
        "First name,Last name,Grade,Homeroom\nAda,Lind,4,4B\nOmar,Khan,5,Oak",
        "Class name,Student name\n4B,Ada Lind\nOak,Omar Khan",
        "Ada Lind\t4B\nOmar Khan\tOak",
    ],
)
def test_the_class_column_is_found(text):
    sheet = read_text(text, has_classes=True)
    found = [(entry.name, entry.class_name) for entry in read_entries(sheet)]
    assert found == [("Ada Lind", "4B"), ("Omar Khan", "Oak")]
    assert "DOB" not in sheet.headings


@pytest.mark.parametrize(
    ("headings", "cells", "name"),
    [
        ("Class,Section", "3,A", "3 A"),
        ("Curso,Grupo", "3º,B", "3º B"),
        ("Grade,Class", "Year 3,B", "Year 3 B"),
        ("Class,Group", "3A,B", "3A"),
    ],
)
def test_a_year_and_a_letter_in_two_columns_make_one_class(headings, cells, name):
    [entry] = read_entries(read_text(f"Name,{headings}\nAda Lind,{cells}", has_classes=True))
    assert entry.class_name == name


def test_places_in_two_registers_are_two_children_and_one_long_id_is_one():
    text = "ID,Name,Class\n1,Sam Kim,4B\n1,Sam Lee,5A\n90210,Ada Lind,4B\n90210,Ada Lind,5A"
    left_out = [entry.left_out for entry in read_entries(read_text(text, has_classes=True))]
    assert left_out == [None, None, None, "repeat"]


def test_it_fills_known_classes_and_makes_the_rest_with_the_schools_defaults(office, ada):
    School.objects.create(time_zone="Europe/Oslo", sign_in="words", rules="school")
    file = SimpleUploadedFile("all.csv", b"Name,Class\nAda Lind,4 b\nMei Tan,4B\nOmar Khan,5A\n")
    page = office.post(IMPORT, {"file": file})
    assert (page.text.count("New class"), school()) == (1, {"4B": ["Ada"]})
    assert "2 students added." in save(office, page).text
    assert school() == {"4B": ["Ada", "Mei"], "5A": ["Omar"]}
    made = Classroom.objects.get(name="5A")
    assert (made.time_zone, made.sign_in) == ("Europe/Oslo", "words")
    assert (made.game_settings.rules, made.teachers.count()) == ("school", 0)
    assert "Made the class 5A." in map(str, LogEntry.objects.all())
    save(office, page)
    assert school() == {"4B": ["Ada", "Mei"], "5A": ["Omar"]}


def test_next_years_list_gives_nobody_a_second_account(office, classroom, ada):
    archive(classroom)
    page = preview(office, "Name,Class", "Ada Lind,5B", "Ada Berg,6B")
    assert "was in 4B, which has ended" in page.text
    save(office, page, same_0=ada.pk)
    assert school() == {"4B": [], "5B": ["Ada"], "6B": ["Ada"]}
    assert Classroom.objects.get(name="5B").students().get() == ada


def test_a_namesake_in_another_class_can_be_added(office, ada):
    save(office, preview(office, "Name,Class", "Ada Lind,5B"), same_0="no")
    assert User.objects.filter(last_name="Lind").count() == 2


def test_only_a_ticked_leaver_of_a_listed_class_is_removed(office, teacher, ada, omar, mei):
    add_student(make_class(teacher, "6A"), "Zed")
    save(office, preview(office, "Name,Class", "Ada Lind,4B"), leaver=[omar.pk])
    assert school() == {"4B": ["Ada", "Mei"], "6A": ["Zed"]}


def test_a_child_with_no_class_is_shown_and_cannot_be_added(office):
    page = preview(office, "Name,Class", "Ada Lind,4B", "Omar Khan,", f"Mei Tan,{'x' * 61}")
    assert page.text.count("Needs a class") == 2
    save(office, page, add=[0, 1, 2])
    assert school() == {"4B": ["Ada"]}


def test_the_administrator_can_say_which_columns_make_the_class(office):
    page = preview(office, "Name,Stage,Tree", "Ada Lind,4,Oak", "Omar Khan,4,Elm")
    assert "Choose which column holds the class" in page.text
    page = save(office, page, column_1="class", column_2="class")
    assert school() == {}
    save(office, page)
    assert school() == {"4 Elm": ["Omar"], "4 Oak": ["Ada"]}


def test_a_name_that_two_classes_share_is_refused(office, classroom, outsider):
    make_class(outsider, "4b")
    assert "More than one class is called 4B" in preview(office, "Name,Class", "Ada Lind,4B").text


def test_a_preview_that_has_gone_stale_saves_nothing(office, classroom):
    page = preview(office, "Name,Class", "Ada Lind,4B", "Omar Khan,5A")
    add_student(classroom, "Mei")
    assert "has changed since that preview" in save(office, page).text
    assert school() == {"4B": ["Mei"]}


@pytest.mark.parametrize(
    ("children", "classes", "reason"),
    [(2001, 100, "over 2000 students"), (201, 201, "over 200 classes"), (501, 1, "limit for a")],
)
def test_a_list_past_a_limit_is_refused(office, children, classes, reason):
    lines = (f"Ada Lind,C{n % classes}" for n in range(children))
    assert reason in preview(office, "Name,Class", *lines).text

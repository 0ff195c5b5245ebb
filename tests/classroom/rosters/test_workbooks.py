from datetime import date

from classroom.rosters import read_file

from .lists import names, students, workbook

CLASS = [["Name"], ["Ada Lind"], ["Omar Khan"]]


def test_a_sheet_with_a_title_margins_numbers_and_dates():
    rows = [
        [None, "Class 4B"],
        [],
        [None, "Student ID", "Nom", "Prénom", "Né le"],
        [None, 41.0, "Peña", "José", date(2017, 2, 3)],
        [None, 42, "李", "明", date(2017, 3, 3)],
    ]
    found = [(entry.line, entry.name, entry.roster_id) for entry in students(workbook(rows))]
    assert found == [(4, "José Peña", "41"), (5, "明 李", "42")]


def test_the_open_sheet_is_read_and_named():
    data = workbook(CLASS, [["Name"], ["Mei Tan"]], active=1)
    assert names(data) == ["Mei Tan"]
    assert "“Sheet1”" in read_file(data).notes[0]


def test_a_cover_sheet_is_passed_over():
    assert names(workbook([["Hillside"], ["Autumn"]], [], CLASS)) == ["Ada Lind", "Omar Khan"]


def test_csv_that_was_opened_into_one_column():
    assert names(workbook([["Nachname;Vorname"], ["Lind;Ada"]])) == ["Ada Lind"]

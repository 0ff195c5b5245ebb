from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from classroom.rosters import read_entries, read_file

from .lists import SAMPLES, names, ods, ods_row, students, workbook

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


def test_an_old_excel_workbook_is_read_without_its_hidden_sheet():
    data = (SAMPLES / "excel-97.xls").read_bytes()
    found = [(entry.line, entry.name, entry.roster_id) for entry in students(data)]
    assert found == [(4, "José Peña", "41"), (5, "Łucja Wójcik", "20270000042")]


def test_a_libreoffice_workbook_is_read_and_says_what_it_cannot_tell():
    empty_to_the_end = ods_row("", times=1_048_000).replace(' office:value-type="string"', "")
    rows = ods_row("First name", "Last name") + ods_row("Zoë", "Moss") + empty_to_the_end
    sheet = read_file(ods(rows, ods_row("Name") + ods_row("Mei Tan")))
    assert [entry.name for entry in read_entries(sheet)] == ["Zoë Moss"]
    assert sheet.notes == [
        "Only the sheet “Sheet0” was read. For another, move it to the front.",
        "If this workbook has hidden or filtered rows, they were read too.",
    ]


@pytest.mark.parametrize(
    ("number_format", "shown"), [("m-d", "3-1"), ("d/m;@", "1/3"), ("[$-409]d\\-mmm", "1-Mar")]
)
def test_a_class_that_excel_took_for_a_date_is_named_as_its_cell_shows(number_format, shown):
    book = load_workbook(BytesIO(workbook([["Name", "Class"], ["Ada Lind", date(2026, 3, 1)]])))
    book.active["B2"].number_format = number_format
    book.save(file := BytesIO())
    [entry] = read_entries(read_file(file.getvalue(), has_classes=True))
    assert entry.class_name == shown


@pytest.mark.parametrize("cell", ['="{}"', '"=""{}"""'])
def test_cells_written_as_formulas_lose_their_quotes(cell):
    rows = [["ID", "First name", "Last name"], ["0041", "Maren", "Holt"]]
    [entry] = students("\n".join(",".join(map(cell.format, row)) for row in rows))
    assert (entry.given, entry.family, entry.roster_id) == ("Maren", "Holt", "0041")


def test_a_comma_inside_a_formula_does_not_split_its_cell():
    [entry] = students('="Name",="ID"\n="Holt, Maren",="0041"')
    assert (entry.given, entry.family, entry.roster_id) == ("Maren", "Holt", "0041")


def test_csv_that_was_opened_into_one_column():
    assert names(workbook([["Nachname;Vorname"], ["Lind;Ada"]])) == ["Ada Lind"]

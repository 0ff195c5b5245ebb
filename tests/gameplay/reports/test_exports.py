import csv
import io
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from classroom.actions.students import add_student
from gameplay.actions.games import start_assignment
from gameplay.models import Attempt
from plumbing.spreadsheets import FILE_TYPES, write_csv, write_xlsx
from tests.cast import signed_in
from tests.gameplay.playing import solo_game

from .turns import DIVIDING, ONE_SIGN, divide, play_turn

WOULD_CHANGE = [
    *("=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "＝1", "#N/A", "TRUE"),
    *("3/2", "7-9", "1.5.26", "May 2", "2 Sept", "9:30 am", "007", "1E5", "12345678901234567"),
]


def read_csv(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def read_xlsx(content):
    return list(load_workbook(io.BytesIO(content)).active.values)


@pytest.fixture
def export(classroom, teacher):
    def export(kind, extension="xlsx", subject="class", *ids, **query):
        url = reverse(f"gameplay:{subject}_export", args=[classroom.pk, *ids, kind, extension])
        response = signed_in(teacher).get(url, query, follow=True)
        if "Content-Disposition" not in response:
            return response.text
        headings, *rows = {"csv": read_csv, "xlsx": read_xlsx}[extension](response.content)
        return [dict(zip(headings, row, strict=True)) for row in rows]

    return export


def filled(row):
    return {heading: value for heading, value in row.items() if value not in (None, "")}


def test_the_summary_has_the_figures_and_blanks_for_the_absent(export, ada, omar):
    game = solo_game(ada)
    play_turn(game, DIVIDING, ("4 - (6 / 2)", 0, None, 4))
    play_turn(game, ONE_SIGN, ("4 x 3", 12, 14))
    play_turn(game, DIVIDING, hints=2)
    played, absent = export("summary")
    assert filled(absent) == {"Student": "Omar", "Given name": "Omar", "Family name": "Khan"}
    expected = {
        "Turns finished": 3,
        "Accuracy: count": 1,
        "Accuracy: out of": 2,
        "Accuracy: percent": 50,
        "Turns kept out by hints": 1,
        "Dividing: count": 0,
        "Dividing: percent": 0,
        "Adding: count": None,
        "Adding: percent": None,
        "Points above best": 3,
        "Hint use: percent": 33,
        "Highest hint level": 2,
        "Score checks: count": None,
    }
    assert {heading: played[heading] for heading in expected} == expected
    as_csv = filled(export("summary", "csv")[0])
    assert as_csv.keys() == filled(played).keys()
    assert (as_csv["Accuracy: percent"], as_csv["Points above best"]) == ("50", "3.0")


def test_every_attempt_is_listed_on_the_classs_clock(export, classroom, ada, omar):
    classroom.time_zone = "Asia/Tokyo"
    classroom.save()
    play_turn(solo_game(ada), DIVIDING, ("4 - (6 / 2)", "3/2"), ("4 - (6 / 2)", -1))
    Attempt.objects.update(created_at=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
    first, second, third, absent = export("attempts")
    assert first["Time"].isoformat() == "2026-03-02T08:30:00"
    assert (first["Typed value"], first["Counts for accuracy"]) == ("3/2", "yes")
    assert (second["Typed value"], second["Looks like"]) == (-1, "Did the other step first")
    assert (third["Outcome"], third["Dice"], third["Turn points"]) == ("Right", "[4 6 − ÷ 2]", 1)
    assert list(filled(absent).values()) == ["Omar", "Omar", "Khan"]
    assert export("attempts", "csv")[0]["Typed value"] == "'3/2"


def test_an_export_covers_what_its_page_does(export, classroom, ada, omar):
    assignment = classroom.assignments.create(title="Warm-up", rounds=1)
    play_turn(start_assignment(assignment, ada), DIVIDING)
    divide(omar, right=2)
    rows = export("summary", "xlsx", "assignment", assignment.pk)
    assert [(row["Progress"], row["Late"], row["Turns finished"]) for row in rows] == [
        ("Finished", "no", 1),
        ("Not started", None, None),
    ]
    assert [row["Student"] for row in export("attempts", "csv", "student", omar.pk)] == ["Omar"] * 2
    assert [row["Turns finished"] for row in export("summary", start="2099-01-01")] == [None] * 2
    assert not export("summary", end="2001-01-01")  # Nobody was in the class yet.


def test_names_survive_both_kinds_of_file(export, classroom):
    add_student(classroom, "=1+1")
    add_student(classroom, "Zoë", "Nguyễn")
    assert [row["Student"] for row in export("summary")] == ["=1+1", "Zoë"]
    assert [row["Student"] for row in export("summary", "csv")] == ["'=1+1", "Zoë"]


@pytest.mark.parametrize("text", WOULD_CHANGE)
def test_text_that_a_spreadsheet_would_change_stays_text(text):
    assert read_csv(write_csv([[text]], "Sheet")) == [["'" + text]]
    cell = load_workbook(io.BytesIO(write_xlsx([["Name"], [text]], "Sheet"))).active["A2"]
    assert (cell.value, cell.data_type) == (text, "s")


@pytest.mark.parametrize("text", ["May", "Anne-Marie", "Sam 2", "40213", "(4 − 6) ÷ 2", "李明"])
def test_ordinary_text_is_left_alone(text):
    assert read_csv(write_csv([[text]], "Sheet")) == [[text]]


def test_a_workbook_is_never_written_to_the_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    row = ("Ada", "<r>markup</r>", 0.5, datetime.fromisoformat("2026-03-02 09:30"))
    assert read_xlsx(write_xlsx([["Name", "Note", "Share", "Time"], list(row)], "Sheet"))[1] == row


def test_control_characters_and_semicolons_cannot_start_a_cell():
    assert read_csv(write_csv([["a\r=1", "a;=1"]], "Sheet")) == [["a =1", "a;'=1"]]
    assert read_xlsx(write_xlsx([["Name"], ["a\x0bb"]], "Sheet"))[1] == ("a b",)


def test_too_many_attempts_or_bad_dates_are_refused_with_the_cause(export, ada, monkeypatch):
    divide(ada, right=3)
    monkeypatch.setitem(FILE_TYPES, "xlsx", replace(FILE_TYPES["xlsx"], most_rows=2))
    assert "There are 3 attempts, and the limit for this kind of file is 2" in export("attempts")
    assert "Nothing was exported" in export("summary", start="soon")

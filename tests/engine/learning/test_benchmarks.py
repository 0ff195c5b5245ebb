"""Keeps the model's two benchmarks running. Their figures need many more children than this."""

import json
import sys

import pytest

from benchmarks import answers
from benchmarks.learners import measures
from benchmarks.learners.__main__ import ROWS, main

HEADING = "child,day,fact,right,seconds\n"


def test_the_benchmark_prints_a_row_for_every_measure(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["learners", "--children", "1", "--seed", "test"])
    monkeypatch.setattr(measures, "TEN_WEEKS_OF_VISITS", 2)
    monkeypatch.setattr(measures, "MOST_VISITS_TO_LEARN", 2)
    monkeypatch.setattr(measures.Playing, "visits", lambda playing, count: playing.visit())
    main()
    _heading, *rows, _warning = capsys.readouterr().out.splitlines()
    assert [row[:42].strip() for row in rows] == [row.words for row in ROWS.values()]


@pytest.fixture
def try_file(tmp_path, monkeypatch, capsys):
    def run(text, encoding="utf-8"):
        file = tmp_path / "answers.csv"
        file.write_text(text, encoding=encoding)
        monkeypatch.setattr(sys, "argv", ["answers", str(file)])
        answers.main()
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return run


def test_each_line_comes_from_that_childs_earlier_rows_only(try_file):
    rows = "".join(f"ann,1,{number} + 2,1,2.0\nben,1,{number} + 2,0,\n" for number in range(1, 9))
    lines, err = try_file(HEADING + rows)
    assert lines[0] == lines[1] == {"chance": lines[0]["chance"], "known": 0, "by_heart": 0}
    ann, ben = lines[-2:]
    assert ann["chance"] > 0.9 > 0.5 > ben["chance"]
    assert ann["known"] >= ann["by_heart"] > 8 > ben["known"]
    assert 0.9 < float(err.removeprefix("AUC")) < 1


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_lines(try_file):
    saved = "\ufeffChild, Day, Fact, Right, Seconds\r\nann, 1, 7 x 8, 1,\r\n,,,,\r\n"
    assert try_file(saved) == try_file(HEADING + "ann,1,7 × 8,1,\n")


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_so_does_one_with_another_separator_and_encoding(try_file, separator, encoding):
    clean = HEADING + "José,1,7 × 8,1,2.5\n" * 5
    saved = clean.replace(",", separator).replace(".", ",")
    assert try_file(saved, encoding) == try_file(clean)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("child,day,fact,right\n", "no column called 'seconds'"),
        (HEADING + "ann,Monday,7 x 8,1,2\n", "line 2: day must be a whole number"),
        (HEADING + "ann,1,7 x 80,1,2\n", "line 2: 7 × 80 is not one of the facts"),
        (HEADING + "ann,1,7 x 8,yes,2\n", "line 2: right must be 1 or 0"),
        (HEADING + "ann,1,7 x 8,1,nan\n", "line 2: seconds must be blank"),
        (HEADING + "ann,1,7 x 8,1,2,5\n", "line 2: there are more cells than headings"),
        (HEADING + "\n,1,7 x 8,1,2\n", "line 3: child is blank"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(try_file, capsys, text, words):
    with pytest.raises(SystemExit):
        try_file(text)
    assert words in capsys.readouterr().err

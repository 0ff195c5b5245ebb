"""Keeps `python -m benchmarks.learners` running. Its figures need many more children than this."""

import sys

from benchmarks.learners import measures
from benchmarks.learners.__main__ import ROWS, main


def test_the_benchmark_prints_a_row_for_every_measure(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["learners", "--children", "1", "--seed", "test"])
    monkeypatch.setattr(measures, "TEN_WEEKS_OF_VISITS", 2)
    monkeypatch.setattr(measures, "MOST_VISITS_TO_LEARN", 2)
    monkeypatch.setattr(measures.Playing, "visits", lambda playing, count: playing.visit())
    main()
    _heading, *rows, _warning = capsys.readouterr().out.splitlines()
    assert [row[:42].strip() for row in rows] == [row.words for row in ROWS.values()]
